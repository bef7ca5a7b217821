"""Finding and ranking a vocabulary's properties for a label."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from ...data import knowledge
from ...lexicon import Definition
from ..context.surroundings import Surroundings
from ..labels.analyser import Analyser
from ..labels.anchors import Anchor, Anchors
from ..labels.kinds import Kinds
from ..labels.phrases import Analysis, SenseGuess
from .domains import Domains
from .features import NAMED_SHAPES, CandidateSet, Features, features
from .name_matching import NameMatch, align, identical, match_name
from .targets import Target, squeezed


@dataclass(frozen=True)
class Inheritance:
    """An anchor's synset that some of the label's senses lie under."""

    synset: str
    distance: int
    strength: float = 0


@dataclass(frozen=True)
class Candidate:
    """A term that a label may mean, with the evidence for and against it."""

    match: NameMatch
    anchor: Anchor | None
    """The meaning in which the term was matched."""
    inherited: Inheritance | None
    features: Features

    @property
    def term(self) -> Definition:
        return self.match.name.term

    def odds(self, weights: Mapping[str, float]) -> float:
        return math.exp(sum(weights.get(name, 0) * x for name, x in self.features.items() if x))


class Ranker:
    """Finds and scores the candidates in one vocabulary."""

    def __init__(self, target: Target, analyser: Analyser, anchors: Anchors, kinds: Kinds) -> None:
        self.target = target
        self._anchors = anchors
        self._kinds = kinds
        self._weights = knowledge("weights")["terms" if target.curated else "own_terms"]
        self._aligned = lru_cache(2_000)(partial(align, target=target))
        self._domains = lru_cache(100)(self._domains_of_siblings)
        self._classes = lru_cache(2_000)(Domains(target, analyser).of_rows)

    def rank(
        self, label: Analysis, senses: Sequence[SenseGuess], around: Surroundings
    ) -> list[tuple[Candidate, float]]:
        """Each candidate with its chance of being right, best first."""
        scored = [
            (each, each.odds(self._weights)) for each in self.candidates(label, senses, around)
        ]
        total = 1 + sum(odds for _, odds in scored)  # The 1 stands for "none of these".
        return sorted(((each, odds / total) for each, odds in scored), key=lambda pair: -pair[1])

    def candidates(
        self, label: Analysis, senses: Sequence[SenseGuess], around: Surroundings
    ) -> list[Candidate]:
        if not label.phrases:
            return []
        target, inherited = self.target, self._inherited(senses)
        spelt = self._spelt(label.text)
        shaped = self._spelt(around.look.shape) if around.look.shape in NAMED_SHAPES else []
        matches = dict(self._aligned(label.phrases + around.rewordings))
        matches |= {iri: identical(label.phrases[0], target.names[iri][0]) for iri in spelt}
        for iri in (*inherited, *shaped):
            if iri not in matches:
                matches[iri] = match_name(label.phrases[0], target.names[iri][0], target)
        plain = (m for m in matches.values() if m.name.standing in ("own", "same"))
        contest = CandidateSet(
            target,
            label,
            around,
            kinds=self._kinds.of_label(label),
            spelt=set(spelt),
            taken={iri for sibling in around.siblings for iri in self._spelt(sibling.text)},
            meant=self._anchors_meant(label, senses),
            classes=self._classes(around.topic, around.rows),
            domains=self._domains(around.siblings),
            best_fit=max((match.fit for match in matches.values()), default=0),
            best_anchored_fit=max(
                (match.fit for match in plain if match.name.term.iri in target.anchors), default=0
            ),
        )
        found = []
        for iri, match in matches.items():
            sense = inherited.get(iri)
            evidence = features(match, contest) | {"anchored sense": sense.strength if sense else 0}
            found.append(Candidate(match, target.anchor_of(match.name), sense, evidence))
        return found

    def _spelt(self, text: str) -> list[str]:
        return [term.iri for term in self.target.spelt.get(squeezed(text), ())]

    def _anchors_meant(self, label: Analysis, senses: Sequence[SenseGuess]) -> set[Anchor]:
        names = (phrase.words for phrase in label.phrases if phrase.weight > 0.9)
        found = {anchor for words in names for anchor in self._anchors.by_name.get(words, ())}
        above = self._anchors.above(senses[0].synset) if senses and label.whole else None
        if above and not above.distance and senses[0].chance > 0.6:
            found.add(above.anchor)
        return found

    def _inherited(self, senses: Sequence[SenseGuess]) -> dict[str, Inheritance]:
        found: dict[str, Inheritance] = {}
        for sense in senses[:8]:
            if sense.chance > 0.04 and (above := self._anchors.above(sense.synset)):
                distance = above.distance + (sense.source in ("gloss head", "compound head"))
                for term in self.target.anchored.get(above.anchor, ()):
                    before = found.get(term.iri, Inheritance(above.synset, distance))
                    strength = before.strength + sense.chance * 0.85**distance
                    found[term.iri] = replace(before, strength=strength)
        return found

    def _domains_of_siblings(self, siblings: tuple[Analysis, ...]) -> Counter[str]:
        found: Counter[str] = Counter()
        for sibling in siblings:
            named = (self.target.by_words.get(phrase.words, ()) for phrase in sibling.phrases)
            found.update({domain for terms in named for term in terms for domain in term.domains})
        return found
