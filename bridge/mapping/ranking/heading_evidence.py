"""Measuring a column's candidates against its heading, its precedents and its values."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...extract.rdf.terms import XSD
from ..context.table import ColumnContext
from ..labels.kinds import Kinds
from ..labels.phrases import DIRECTIONS
from ..precedents.index import Array
from ..precedents.library import Precedents
from .candidates import CandidateFinder, CandidateSet
from .features import HeadingFeatures, NameFeatures, TermFeatures
from .name_matching import NameMatch
from .network import stacked
from .precedent_votes import PrecedentVotes, TermPath
from .row_classes import class_words
from .targets import TermIndex

_NO_MATCH = NameFeatures()
_ALSO_SUITS = {
    "event": {"date": 0.6, "place": 0.3},
    "name": {"agent": 0.6, "place": 0.6},
    "number": {"code": 0.5, "date": 0.3},
    "date": {"number": 0.4},
    "code": {"number": 0.5},
    "image": {"url": 0.6},
    "agent": {"name": 0.5},
    "place": {"name": 0.3, "agent": 0.3},
}
"""How well a word of one kind suits a term of another: an event's column holds its date."""


@dataclass(frozen=True, eq=False)
class Measured:
    """A column's candidates, with the features that do not depend on its table."""

    candidates: CandidateSet
    votes: Array
    """`votes[candidate, neighbour]` is 1 if the neighbour is a precedent for the candidate."""
    features: Array


class HeadingEvidence:
    """Measures each column once, however many tables have it."""

    def __init__(
        self,
        target: TermIndex,
        borrowing: PrecedentVotes,
        finder: CandidateFinder,
        precedents: Precedents,
        kinds: Kinds,
    ) -> None:
        self._target = target
        self._borrowing = borrowing
        self._finder = finder
        self._precedents = precedents
        self._kinds = kinds
        self.measure = lru_cache(2_000)(self._measure)
        self._term = lru_cache(None)(self._of_term)
        self._hints = lru_cache(None)(self._words_around)
        self._usual = lru_cache(None)(self._kinds_under)

    def _measure(self, column: ColumnContext) -> Measured:
        found = self._finder.find(column)
        paths, poll = found.paths, found.poll
        places = {path: place for place, path in enumerate(paths)}
        said = np.zeros((2, len(paths), len(poll.meanings)))
        for number, vote in enumerate(map(self._borrowing.vote, poll.meanings)):
            for path, strength in vote.paths.items():
                if path in places:
                    said[0, places[path], number] = strength
            for path in vote.loose:
                if path in places:
                    said[1, places[path], number] = 1
        directness, loose = said[:, :, poll.places]
        names = {iri: self._of_name(match, found) for iri, match in found.matches.items()}
        named = [_NO_MATCH if path.via else names.get(path.iri, _NO_MATCH) for path in paths]
        heading = self._of_heading(found, directness, loose, np.array([n.fit for n in named]))
        own = [(*name, *self._term(path)) for name, path in zip(named, paths, strict=True)]
        width = len(NameFeatures._fields) + len(TermFeatures._fields)
        features = [np.array(own, np.float32).reshape(-1, width), stacked(heading, (len(paths),))]
        return Measured(found, (directness > 0) * 1.0, np.concatenate(features, axis=1))

    def passed_over(self, column: ColumnContext) -> Measured:
        """A column as if it had no candidates."""
        return Measured(self._finder.nothing(column), np.zeros((0, 0)), np.zeros((0, 0)))

    def _of_heading(
        self, found: CandidateSet, directness: Array, loose: Array, fits: Array
    ) -> HeadingFeatures:
        target, paths, poll, label = self._target, found.paths, found.poll, found.label
        values, key, near = found.column.values, found.form.key, poll.neighbours.near
        votes, total = directness > 0, poll.weights.sum() + 1e-9
        exact = (near.likeness == 1) & poll.speaks
        closeness = votes * near.likeness
        nearest = closeness.max(axis=1, initial=0)
        exact_count, best_fit = np.count_nonzero(exact), fits.max(initial=0)
        # The nearest voter for each candidate. One that has no voter gets a last place of zeros.
        voter = np.concatenate([closeness, np.full((len(paths), 1), 1e-6)], axis=1).argmax(axis=1)
        details = np.zeros((5, len(near.likeness) + 1))
        details[:, :-1] = near[2:]
        spelling, meaning, label_covered, precedent_covered, same_head = details[:, voter]
        kind = self._precedents.kinds.get(values.kind)
        alike = poll.weights * (poll.neighbours.kinds == kind)
        suggested = self._borrowing.suggested(values.kind) if kind is not None else {}
        ranges = [target.value_kinds(path.iri) for path in paths]
        word_kinds = self._kinds.of_label(label)
        suits = {each: _suits(word_kinds, each) for each in set(ranges)}
        defies = {each: values.rules_out(each) for each in suits}
        leaves = [TermPath(path.iri) if path.via else path for path in paths]
        usual = list(map(self._usual, leaves))
        has_via = np.array([bool(path.via) for path in paths])
        return HeadingFeatures(
            nearest=nearest,
            behind_nearest=(near.likeness * poll.speaks).max(initial=0) - nearest,
            vote=votes @ poll.weights / total,
            exact_share=votes @ (exact * 1.0) / max(1, exact_count),
            exact_count=math.log1p(exact_count) / 2,
            well_known=self._precedents.is_well_known(self._precedents.usual(found.form).key),
            spelling=spelling,
            meaning=meaning,
            precedent_covers_label=label_covered,
            label_covers_precedent=precedent_covered,
            same_head=same_head,
            directness=directness.max(axis=1, initial=0),
            loose_vote=loose @ poll.weights / total,
            none_vote=poll.none @ poll.weights / total,
            nearest_none=(poll.none * near.likeness).max(initial=0),
            leaf_vote=np.array([poll.shares.get(leaf, 0) for leaf in leaves]) * has_via,
            tail_share=np.array([found.tail.shares.get(leaf, 0) for leaf in leaves]),
            tail_none=1 - min(1, sum(found.tail.shares.values())) if found.tail.key else 0,
            last_level_alone=bool(found.column.form.levels and not found.form.levels),
            tail_length=len(found.tail.key) / max(1, len(key)),
            front_share=np.array([found.front.shares.get(p, 0) for p in paths]),
            front_length=len(found.front.key) / max(1, len(key)),
            heading_names_link=np.array([p.via in found.leads for p in paths]),
            heading_starts_with_link=bool(found.leads),
            anchored_sense=np.array([found.inherited.get(p.iri, ("", 0))[1] for p in paths]),
            behind_best_fit=best_fit - fits,
            best_fit=best_fit,
            another_is_spelt_so=np.array([bool(found.spelt - {p.iri}) for p in paths]),
            word_suits_range=np.array([suits[each] for each in ranges]),
            unit_suits_range=np.array([label.measured and "number" in each for each in ranges]),
            has_values=kind is not None,
            values_usual=0 if kind is None else np.array([odds[kind] for odds, _ in usual]),
            values_known=np.array([known for _, known in usual]),
            values_suggest=np.array([suggested.get(leaf, 0) for leaf in leaves]),
            vote_with_like_values=votes @ alike / (alike.sum() + 0.1 * total),
            values_suit_range=np.array([values.sort in each for each in ranges]),
            values_defy_range=np.array([defies[each] for each in ranges]),
            values_numeric=values.sort == "number",
            values_flags=values.kind == "flag",
            values_names=bool(values.kind) and values.may_be_names,
            values_text=values.kind == "text",
            values_repeat=values.repeats,
            is_japanese=not key.isascii(),
            label_words=math.log(max(1, len(label.parts))),
            label_senses=math.log1p(len(label.whole.senses)) / 2 if label.whole else 0,
            short_label=key.isascii() and len(key) < 4,
            dublin_core=target.prefix == "dcterms",
            own_vocabulary=not target.prefix,
            named_by_precedents=self._borrowing.is_named,
            vocabulary_size=math.log10(len(target.names) + 60) / 3,
        )

    def _kinds_under(self, path: TermPath) -> tuple[list[float], float]:
        """The log of the odds of each kind of value under a term, and how well that is known."""
        counts, shares = self._borrowing.usage(path)[1], self._precedents.kind_shares
        odds = np.log((counts + 2 * shares) / (counts.sum() + 2) / shares) / 3
        return odds.tolist(), math.log1p(counts.sum()) / 4

    def _of_term(self, path: TermPath) -> TermFeatures:
        target = self._target
        term = target.vocabulary.terms[path.iri]
        return TermFeatures(
            is_name=path.iri in self._finder.name_terms,
            is_related_thing=bool(path.via),
            used=math.log1p(self._borrowing.usage(path)[0].sum()) / 4,
            takes_only_strings=term.ranges == [XSD + "string"],
            in_hierarchy=term.iri in target.related,
            superseded=term.status == "superseded",
            extension=term.status == "extension",
            breadth=target.breadth(term.iri),
            no_domain=not term.domains,
        )

    def _words_around(self, iri: str) -> tuple[frozenset[str], frozenset[str]]:
        """The words of a term's comment, and those with the words of its domains and ranges."""
        term = self._target.vocabulary.terms[iri]
        keywords = frozenset((*term.keywords, *(w.removesuffix("s") for w in term.keywords)))
        return keywords, keywords | class_words((*term.domains, *term.ranges))

    def _of_name(self, match: NameMatch, found: CandidateSet) -> NameFeatures:
        phrase, term = match.phrase, match.name.term
        keywords, hints = self._hints(term.iri)
        missed = [slot for slot, met in zip(phrase.slots, match.slots, strict=True) if not met]
        explained = sum(not hints.isdisjoint(slot.words) for slot in missed)
        commented = sum(not keywords.isdisjoint(slot.words) for slot in phrase.content)
        return NameFeatures(
            spelt_the_same=term.iri in found.spelt,
            fit=match.fit,
            perfect_fit=match.fit > 0.89,
            label_covered=match.label_cover,
            name_covered=match.name_cover,
            head_matched=match.head,
            partly_translated=bool(phrase.source and missed),
            rarity_matched=sum(t.strength * self._target.rarity(w) for _, w, t in match.ties),
            label_words_missed=min(2, sum(slot.weight for slot in missed if slot.weight > 0.5)),
            name_words_missed=min(2, len(match.unsaid - DIRECTIONS)),
            direction_differs=bool(DIRECTIONS & {*match.unsaid, *(s.word for s in missed)}),
            missed_words_in_comment=explained / len(missed) if missed else 0,
            label_in_comment=commented / len(phrase.content),
            odd_label=match.name.is_odd,
        )


def _suits(word_kinds: dict[str, float], takes: frozenset[str]) -> float:
    return sum(
        share * max(1 if each == kind else _ALSO_SUITS.get(kind, {}).get(each, 0) for each in takes)
        for kind, share in (word_kinds.items() if takes else ())
    )
