"""The pairs that are worth scoring, found through indexes and never by comparing all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..mapping.labels.phrases import Slot
from ..names.index import Index, NameIndex
from ..names.matcher import NameMatcher
from .model import TermPair
from .near_words import NearWords
from .side import Side
from .wordings import Wording, without_asides

_NEAREST = 8
_NEAREST_IF_NAMED = 2
"""How many are enough where a name stands letter for letter on the other side."""
_LEAST = 0.25


def by_names(source: Side, target: Side, ties: NearWords) -> Iterator[TermPair]:
    """For each name on either side, the terms of the other side whose words are nearest."""
    yield from _nearest(source, target, ties.forward)
    yield from ((a, b) for b, a in _nearest(target, source, ties.backward))
    yield from _sharing(_keys(source), _keys(target))


def by_other_names(source: Side, target: Side, matcher: NameMatcher) -> Iterator[TermPair]:
    """The terms whose labels may be aliases, or one name in two scripts."""
    listed = [(place, name) for place, names in enumerate(target.labels) for name in names]
    index = NameIndex([name for _, name in listed], matcher)
    for place, names in enumerate(source.labels):
        for name in () if source.entities[place].is_property else names:
            yield from ((place, listed[n][0]) for n in index.other_names(name, _NEAREST_IF_NAMED))


def by_words(source: Side, target: Side, words: Iterable[tuple[Slot, Slot]]) -> Iterator[TermPair]:
    """The terms whose whole names are these pairs of words."""
    ours, theirs = (
        {
            x.words[0]: place
            for place, each in enumerate(side.wordings)
            for x in each
            if not x.words[1:]
        }
        for side in (source, target)
    )
    return ((ours[a], theirs[b]) for a, b in words if a in ours and b in theirs)


def _nearest(
    side: Side, other: Side, ties: Mapping[Slot, Mapping[Slot, float]]
) -> Iterator[TermPair]:
    for is_property in (False, True):
        listed = [
            (place, wording)
            for place, wordings in enumerate(other.wordings)
            for wording in wordings
            if other.entities[place].is_property == is_property
        ]
        index = Index(_unit(wording, other) for _, wording in listed)
        spellings = {wording.spelling for _, wording in listed}
        for place, entity in enumerate(side.entities):
            is_named = any(each.spelling in spellings for each in side.wordings[place][:1])
            most = _NEAREST_IF_NAMED if is_named else _NEAREST
            for wording in side.wordings[place] if entity.is_property == is_property else ():
                query: dict[Slot, float] = {}
                for word, weight in _unit(wording, side).items():
                    for tied, strength in ties[word].items():
                        query[tied] = max(query.get(tied, 0), weight * strength)
                yield from ((place, listed[n][0]) for n in index.nearest(query, most, _LEAST))


def _unit(wording: Wording, side: Side) -> dict[Slot, float]:
    total = sum(map(side.weights.__getitem__, wording.words))
    return {word: wording.weight * (side.weights[word] / total) ** 0.5 for word in wording.words}


def _keys(side: Side) -> list[set[str]]:
    """What two terms can have in common outright: a spelling in any language, or an IRI."""
    return [
        {entity.iri, *entity.same_as}
        | {wording.spelling for wording in wordings}
        | {key for wording in wordings[:1] for key in _abridged(wording)}
        | {without_asides(name.text) for name in entity.names} - {""}
        for entity, wordings in zip(side.entities, side.wordings, strict=True)
    ]


def _abridged(wording: Wording) -> Iterator[str]:
    """The same for "Second World War" and "SWW"."""
    if len(wording.words) > 2:
        yield "".join(word.text[0] for word in wording.words)


def _sharing(ours: Sequence[set[str]], theirs: Sequence[set[str]]) -> Iterator[TermPair]:
    index = Index(dict.fromkeys(keys, 1) for keys in theirs)
    for place, keys in enumerate(ours):
        yield from ((place, n) for n in index.nearest(dict.fromkeys(keys, 1), 2 * _NEAREST, 1))
