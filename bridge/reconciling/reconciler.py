"""The way in: the concept that a value names, with its chance."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..data import knowledge
from ..extract.errors import UsageError
from ..lexicon import Lexicon
from ..mapping.labels.analyser import Analyser
from ..names.folding import fold, letters
from ..settings import Settings
from .candidates import ConceptCandidate, ConceptFinder
from .decisions import ValueDecisions
from .model import ConceptMatch, ReconciledValue, Scheme
from .rivalry import adjusted_odds

THRESHOLD = 0.4
"""As for `align`: with calibrated scores, F1 is highest where the threshold is about half of it."""
LIMIT = 5

_CERTAIN = 0.999
_LEAD = 1.5
"""How many times likelier than the next concept an asserted one must be."""
_LEAST = 0.01
_BEST_IN_CONFLICT = 2.0
_IN_CONFLICT = -4.0
"""What it adds to the log odds that numbers, qualifiers or opposite words tell two names apart."""
_IN_CONTEXT = 4.0
"""What it adds to a namesake's log odds that the record also names what it is under."""


class Reconciler:
    """Reconciles any number of values against one scheme.

    >>> from kakehashi.reconciling.model import Concept
    >>> shelves = Scheme("shelves", [Concept("urn:x:1", ["絵本"]), Concept("urn:x:2", ["小説"])])
    >>> [Reconciler(shelves).reconcile(value) for value in ("ＥＨＯＮ", "tax return")]
    [<'ＥＨＯＮ': 絵本, ...>, <'tax return': none>]
    """

    def __init__(
        self, scheme: Scheme, settings: Settings | None = None, threshold: float = THRESHOLD
    ) -> None:
        if not 0 < threshold <= 1:
            raise UsageError(f"the threshold is a chance above 0 and at most 1, not {threshold}")
        settings = settings or Settings()
        analyser = Analyser(Lexicon.open(settings.lexicon), wnja="wnja" not in settings.without)
        self.scheme, self.threshold = scheme, threshold
        self.decisions = ValueDecisions(scheme, settings.mapping_files)
        self._finder = ConceptFinder(scheme, analyser)
        self._certain = lru_cache(100_000)(self._finder.certain)
        self._scored = lru_cache(100_000)(self._with_log_odds)

    def reconcile(
        self,
        value: str,
        *,
        context: Collection[str] = (),
        types: Collection[str] = (),
        limit: int = LIMIT,
    ) -> ReconciledValue:
        """The concepts that a value may name, of which at most one is asserted.

        Args:
            value: The text of a cell.
            context: The record's other values. They tell namesakes apart, by what each is under.
            types: If any are given, only concepts of one of these classes or schemes count.
            limit: The most concepts to give.
        """
        around = set(map(letters, context))
        odds = [
            self._in_context(candidate, log_odds, around)
            for candidate, log_odds in self._scored(value)
            if not types or not set(types).isdisjoint(candidate.concept.types)
        ]
        return self._answer(value, odds, limit)

    def reconcile_all(self, values: Sequence[str], *, limit: int = LIMIT) -> list[ReconciledValue]:
        """The same for the values of one column, which are evidence about one another.

        Args:
            values: The column's texts, with or without repeats.
            limit: The most concepts to give for one value.
        """
        distinct = dict.fromkeys(values)
        factors = self._factors([value for value in distinct if not self._certain(value)])

        def answer(value: str) -> ReconciledValue:
            key = letters(value)
            odds = [
                (each, math.exp(log_odds) * factors.get((key, each.concept.iri), 1))
                for each, log_odds in self._scored(value)
            ]
            return self._answer(value, odds, limit)

        return list(map({value: answer(value) for value in distinct}.__getitem__, values))

    def knows(self, value: str) -> bool:
        """Whether a text is a concept's own name or code, or someone has decided it."""
        return bool(self._certain(value)) or fold(value) in self.decisions.chosen

    def are_a_list(self, parts: Sequence[str]) -> bool:
        """Whether each text is known, and none only places another, as in "Paris, France"."""
        concepts = [each.concept for part in parts for each in self._certain(part)]
        above = {broader.iri for each in concepts for broader in self.scheme.above(each)}
        return all(map(self.knows, parts)) and above.isdisjoint(each.iri for each in concepts)

    def _factors(self, values: Sequence[str]) -> dict[tuple[str, str], float]:
        """What the other values do to the odds of each one's concepts, by its `letters`."""
        spelt = {letters(value): value for value in values}  # Two spellings are no rivals.
        log_odds = {
            (key, candidate.concept.iri): each
            for key, value in spelt.items()
            for candidate, each in self._scored(value)
        }
        if not log_odds:
            return {}
        keys, iris = (np.unique(x, return_inverse=True)[1] for x in zip(*log_odds, strict=True))
        odds = np.exp(list(log_odds.values()))
        adjusted = adjusted_odds(keys, iris, odds, len(self.scheme.concepts))
        return dict(zip(log_odds, (adjusted / odds).tolist(), strict=True))

    def _answer(
        self, value: str, odds: Sequence[tuple[ConceptCandidate, float]], limit: int
    ) -> ReconciledValue:
        total = 1 + sum(each for _, each in odds)
        ranked = [
            ConceptMatch(
                candidate.concept, min(_CERTAIN, round(each / total, 3)), candidate.evidence
            )
            for candidate, each in sorted(odds, key=lambda pair: -pair[1])
        ]
        ranked = [each for each in ranked if each.score >= min(_LEAST, ranked[0].score) > 0]
        first, second, *_ = [*(each.score for each in ranked), 0, 0]
        if first >= min(self.threshold, _CERTAIN) and first >= _LEAD * second:
            ranked[0] = replace(ranked[0], match=True)
        found = self.decisions.applied(ReconciledValue(value, tuple(ranked)))
        return replace(found, concepts=found.concepts[:limit])

    def _with_log_odds(self, value: str) -> Sequence[tuple[ConceptCandidate, float]]:
        refused = self.decisions.refused(value)
        if same := [c for c in self._certain(value) if c.concept.iri not in refused]:
            return [(each, math.log(_CERTAIN / (1 - _CERTAIN))) for each in same]
        return [
            (each, _log_odds(each))
            for each in self._finder.possible(value)
            if each.concept.iri not in refused
        ]

    def _in_context(
        self, candidate: ConceptCandidate, log_odds: float, around: set[str]
    ) -> tuple[ConceptCandidate, float]:
        """A candidate with its odds. Context decides between likely ones, and makes none likely."""
        for above in self.scheme.above(candidate.concept) if around and log_odds > 0 else ():
            keys = list(filter(None, map(letters, above.labels)))
            if any(text.startswith(key) for key in keys for text in around):
                evidence = (*candidate.evidence, f"the record also names “{above.label}”")
                return candidate._replace(evidence=evidence), math.exp(log_odds + _IN_CONTEXT)
        return candidate, math.exp(log_odds)


def _log_odds(candidate: ConceptCandidate) -> float:
    weights = knowledge("reconcile-weights")
    fitted: float = sum(weights.get(name, 0) * size for name, size in candidate.features.items())
    return min(fitted, _BEST_IN_CONFLICT) + _IN_CONFLICT if candidate.is_in_conflict else fitted
