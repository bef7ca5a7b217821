"""Broader and narrower matches, for the source terms that have no equivalent."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..data import knowledge
from ..lexicon import Lexicon
from ..mapping.labels.phrases import SenseGuess
from ..names.glossary import KIND_OF
from ..names.overlap import MATCHED
from .matcher import Matcher
from .model import Correspondence, Relation, TermPair
from .side import Side

_MOST_NARROWER = 3
_LIKELY_SENSE = 0.15
_FARTHEST = 6
"""How many steps of WordNet's hierarchy are followed."""


class SubsumptionFeatures(NamedTuple):
    """What says that one term lies below another."""

    constant: float
    are_properties: float
    name_extends: float
    """The narrower name is the broader one with a modifier before it."""
    property_name_extends: float
    wordnet_above: float
    """The chance that the narrower name's head means a kind of what the broader name means."""
    wordnet_near: float
    inherited: float
    """The chance that the broader term is the equivalent of one of the narrower's ancestors."""
    surely_inherited: float
    """A high power of that, since a doubtful match makes a much more doubtful ancestor."""
    matched_elsewhere: float
    """The chance that it is the equivalent of some other term."""
    placed_elsewhere: float
    """The narrower term's ancestors have equivalents, and the broader one lies under none."""


class SubsumptionPair(NamedTuple):
    """A pair of which one term may lie below the other."""

    pair: TermPair
    relation: Relation
    features: SubsumptionFeatures
    evidence: tuple[str, ...]


class Subsumptions:
    """Proposes and scores them, given the equivalences."""

    def __init__(
        self, matcher: Matcher, lexicon: Lexicon, equivalences: Mapping[TermPair, float]
    ) -> None:
        self._matcher = matcher
        source, target = matcher.source, matcher.target
        turned = {(b, a): chance for (a, b), chance in equivalences.items()}
        self._directions: dict[Relation, _Direction] = {
            "<": _Direction(source, target, equivalences, lexicon),
            ">": _Direction(target, source, turned, lexicon),
        }

    def proposals(self) -> Iterator[SubsumptionPair]:
        up, down = self._directions.values()
        pairs = {"<": set(up.candidates()), ">": {(a, b) for b, a in down.candidates()}}
        for relation, direction in self._directions.items():
            extending = {
                pair: strength
                for pair in self._matcher.candidates
                if pair[0] not in up.matches and (strength := self._extends(pair, relation))
            }
            for a, b in sorted(pairs[relation] | extending.keys()):
                if a not in up.matches and (relation == "<" or b not in down.matches):
                    below, above = (a, b) if relation == "<" else (b, a)
                    yield SubsumptionPair(
                        (a, b), relation, *direction.read(below, above, extending.get((a, b), 0))
                    )

    def chosen(
        self,
        threshold: float,
        refused: Container[tuple[TermPair, Relation]],
        settled: Container[int],
    ) -> Iterator[Correspondence]:
        """For each source term but the `settled`, its nearest broader term and some narrower."""
        weights = [
            knowledge("alignment-weights")["subsumption"][n] for n in SubsumptionFeatures._fields
        ]
        likely: dict[tuple[int, Relation], dict[int, tuple[float, SubsumptionPair]]] = defaultdict(
            dict
        )
        for each in self.proposals():
            chance = float(1 / (1 + np.exp(-np.dot(each.features, weights))))
            if chance >= threshold and (each.pair, each.relation) not in refused:
                likely[each.pair[0], each.relation][each.pair[1]] = chance, each
        source, target = self._matcher.source, self._matcher.target
        for (a, relation), found in likely.items():
            ranked = sorted(found, key=lambda b: -found[b][0])
            if relation == "<":
                nearest = [b for b in ranked if not any(b in target.ancestors[o] for o in found)][
                    :1
                ]
                # It need not be said again of every term below.
                said = [likely.get((above, "<"), {}) for above in source.ancestors[a]]
                picked = [b for b in nearest if not any(b in each for each in said)]
            else:
                # What lies below the term must lie below the term's broader matches too.
                broader = likely.get((a, "<"), {}).keys()
                highest = [b for b in ranked if found.keys().isdisjoint(target.ancestors[b])]
                picked = [b for b in highest if broader <= {*target.ancestors[b]}][:_MOST_NARROWER]
            for b in () if a in settled else picked:
                chance, proposal = found[b]
                terms = source.entities[a], relation, target.entities[b]
                yield Correspondence(*terms, round(chance, 3), proposal.evidence)

    def _extends(self, pair: TermPair, relation: Relation) -> float:
        found = self._matcher.names.likeness(pair)
        if found is None or found.ours.backwards != found.theirs.backwards:
            return 0
        sides = [(found.ours, found.our_matches), (found.theirs, found.their_matches)]
        (narrow, narrow_matches), (broad, broad_matches) = sides[:: 1 if relation == "<" else -1]
        heads = broad.words[-1], narrow.words[-1]
        how = self._matcher.ties.how
        if min(narrow_matches[:-1], default=1) > MATCHED or KIND_OF in map(
            how.get, (heads, heads[::-1])
        ):
            return 0
        return min(*broad_matches, narrow_matches[-1]) * narrow.weight * broad.weight


class _Direction:
    """Looks for the terms of one side that lie below those of the other."""

    def __init__(
        self, lower: Side, upper: Side, equivalences: Mapping[TermPair, float], lexicon: Lexicon
    ) -> None:
        self._lower, self._upper, self._lexicon = lower, upper, lexicon
        self.matches = {below: (above, chance) for (below, above), chance in equivalences.items()}
        self._matched = {above: chance for (_, above), chance in equivalences.items()}
        self._meaning: dict[str, dict[int, float]] = defaultdict(dict)
        for place, wordings in enumerate(upper.wordings):
            for wording in (each for each in wordings if len(each.words) == 1):
                for sense in _likely(wording.words[0].senses):
                    known = self._meaning[sense.synset]
                    known[place] = max(known.get(place, 0), sense.chance * wording.weight)
        self._hypernyms: dict[TermPair, tuple[float, int, str]] = {}

    def candidates(self) -> Iterator[TermPair]:
        for place in (each for each in range(len(self._lower)) if each not in self.matches):
            self._note_hypernyms(place)
            yield from ((place, above) for _, above, _ in self._inherited(place)[:1])
        kinds = self._lower.entities, self._upper.entities
        yield from (
            p for p in self._hypernyms if kinds[0][p[0]].is_property == kinds[1][p[1]].is_property
        )

    def read(
        self, below: int, above: int, extends: float
    ) -> tuple[SubsumptionFeatures, tuple[str, ...]]:
        narrow, broad = self._lower.entities[below], self._upper.entities[above]
        in_wordnet, steps, head = self._hypernyms.get((below, above), (0, _FARTHEST, ""))
        inherited = self._inherited(below)
        parent, chance = next(((x, p) for x, image, p in inherited if image == above), (below, 0.0))
        lineage = {above, *self._upper.ancestors[above]}
        features = SubsumptionFeatures(
            constant=1,
            are_properties=narrow.is_property,
            name_extends=extends,
            property_name_extends=extends * narrow.is_property,
            wordnet_above=in_wordnet**0.5,
            wordnet_near=in_wordnet**0.5 / steps,
            inherited=chance,
            surely_inherited=chance**8,
            matched_elsewhere=0 if chance else self._matched.get(above, 0),
            placed_elsewhere=bool(inherited) and not chance and inherited[0][1] not in lineage,
        )
        reasons = {
            f"“{narrow.label}” is “{broad.label}” with a modifier": extends,
            f"in WordNet, {head} is a kind of “{broad.label}”": in_wordnet,
            f"“{narrow.label}” is under “{self._lower.entities[parent].label}”, "
            f"which matches “{broad.label}”": chance,
        }
        return features, tuple(reason for reason, strength in reasons.items() if strength)

    def _inherited(self, place: int) -> list[tuple[int, int, float]]:
        """Each ancestor that has an equivalent, nearest first, with that and its chance."""
        return [(x, *self.matches[x]) for x in self._lower.ancestors[place] if x in self.matches]

    def _note_hypernyms(self, place: int) -> None:
        for wording in self._lower.wordings[place][:4]:
            head = wording.words[-1]
            for sense in _likely(head.senses):
                for synset, steps in self._lexicon.ancestors(sense.synset).items():
                    for above, share in (
                        self._meaning.get(synset, {}).items() if 0 < steps <= _FARTHEST else ()
                    ):
                        found = sense.chance * share * wording.weight, steps, head.text
                        self._hypernyms[place, above] = max(
                            found, self._hypernyms.get((place, above), found)
                        )


def _likely(senses: Iterable[SenseGuess]) -> Iterator[SenseGuess]:
    return (sense for sense in senses if sense.chance >= _LIKELY_SENSE)
