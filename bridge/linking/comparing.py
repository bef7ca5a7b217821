"""How far two records agree in one facet, as a level on one scale."""

import re
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from ..names.matcher import NameMatcher
from .bags import Bags, Floats, Ints
from .facets import Facet, spelling_of

MISSING = -1
NEAREST = 10
"""Levels run from 0, wholly different, to this, the nearest miss."""
COMMONNESS = (1000, 100, 12, 2)
"""Above those are the same value, from one that this many records have to a rare one."""
LEVELS = NEAREST + 1 + len(COMMONNESS)

_SHORT = 24
"""Up to this length, a slip of the keys matters more than the words."""
_CLOSE = 0.5
_MOST_CLOSE = 150_000
"""The matcher is far slower than counting letters, so it gets only the closest pairs."""
_DIGITS = re.compile(r"\d+")
_EARTH = 6_371_000
_METRES = (10, 3000)
"""Two points are in one place at the first distance, and apart at the second."""


def levels(facet: Facet, left: Ints, right: Ints, matcher: NameMatcher, *, across: bool) -> Floats:
    """For some pairs of records. With several names each, the best pair of them counts.

    `across` says that the sources write their names in different scripts.
    """
    values = facet.values.reshape(len(facet.values), -1)
    columns = list(product(values.T, repeat=2))
    ours = np.concatenate([one[left] for one, _ in columns])
    theirs = np.concatenate([other[right] for _, other in columns])
    found = np.full(len(ours), float(MISSING))
    is_same, size = (ours == theirs) & (ours > 0), len(facet.texts)
    found[is_same] = level_of_same(facet)[ours[is_same]]
    differ = (ours != theirs) & (ours > 0) & (theirs > 0)
    pairs, places = np.unique(ours[differ] * size + theirs[differ], return_inverse=True)
    if len(pairs):
        one, other = pairs // size, pairs % size
        if facet.comparison == "name":
            likeness = _names(facet, one, other, matcher, across)
        else:
            likeness = _LIKENESS[facet.comparison](facet.texts, one, other)
        found[differ] = NEAREST * likeness.clip(0, 1)[places]
    # フジヤ and 不二家 have one reading, but their own names differ.
    by_column = found.reshape(len(columns), -1)
    by_column[1:] = by_column[1:].clip(max=NEAREST)
    best: Floats = by_column.max(axis=0)
    return best


def level_of_same(facet: Facet) -> Floats:
    """For each value, the level of two records that both have it."""
    counts = np.bincount(facet.values.ravel(), minlength=len(facet.texts)).clip(1)
    found: Floats = np.interp(-np.log(counts), -np.log(COMMONNESS), range(NEAREST + 1, LEVELS))
    return found


def _cosine(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    ours, theirs = Bags.of_runs(texts).shares(one, other)
    return np.sqrt(ours * theirs)


def _slips(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    """Near 1 for one slip in a long value, and 0 once half of it differs."""
    held = np.array(texts, object)
    alike = cpdist(held[one], held[other], scorer=OSA.normalized_similarity, dtype=np.float64)
    return np.asarray(2 * alike - 1, float)


def _text(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    found = _cosine(texts, one, other)
    is_short = np.array([len(text) <= _SHORT and text.isascii() for text in texts])
    short = is_short[one] & is_short[other]
    found[short] = np.maximum(found[short], _slips(texts, one[short], other[short]))
    return found


def _names(facet: Facet, one: Ints, other: Ints, matcher: NameMatcher, across: bool) -> Floats:
    """The letters that they share, and the matcher's score where those are many or cannot be."""
    found = _text(list(map(spelling_of, facet.names)), one, other)
    is_japanese = np.array([name.is_japanese for name in facet.names])
    is_foreign = (is_japanese[one] != is_japanese[other]) & across
    close = np.argsort(-found, kind="stable")[: min(np.count_nonzero(found > _CLOSE), _MOST_CLOSE)]
    for place in sorted({*close.tolist(), *np.flatnonzero(is_foreign).tolist()}):
        score = matcher.compare(facet.names[one[place]], facet.names[other[place]]).score
        found[place] = max(found[place], score) if is_foreign[place] else (found[place] + score) / 2
    return found


def _address(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    """One may leave out the town or the building. Their numbers count as much as their words."""
    ours, theirs = Bags.of_runs(texts).shares(one, other)
    words = (np.maximum(ours, theirs) + np.sqrt(ours * theirs)) / 2
    numbers = [" ".join(_DIGITS.findall(text)) for text in texts]
    same = np.maximum(*Bags.of_words(numbers).shares(one, other))
    has = np.array(list(map(bool, numbers)))
    return np.asarray(words * np.where(has[one] & has[other], 0.6 + 0.4 * same, 0.85), float)


def _any_word(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    return (Bags.of_words(texts).shares(one, other)[0] > 0).astype(float)


def _code(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    return np.fmax(_any_word(texts, one, other), 0.8 * _slips(texts, one, other)).astype(float)


def _numerals(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    words = np.maximum(*Bags.of_words(texts).shares(one, other))
    runs = np.maximum(*Bags.of_runs(texts).shares(one, other))
    return np.asarray((words + runs) / 2, float)


def _date(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    """1914 does not differ from 1914-09-20. It only says less."""
    held = np.array([text[:10] for text in texts])
    within = np.char.startswith(held[one], held[other]) | np.char.startswith(held[other], held[one])
    return np.where(within, 1, 0.8 * _slips([text.replace("-", "") for text in texts], one, other))


def _number(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    numbers = np.array([_as_float(text) for text in texts])
    ours, theirs = numbers[one], numbers[other]
    apart = np.abs(ours - theirs) / np.maximum(np.abs(ours), np.abs(theirs)).clip(1e-300)
    return np.asarray(np.nan_to_num(1 - np.sqrt(apart.clip(0, 1))), float)


def _as_float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan


def _point(texts: Sequence[str], one: Ints, other: Ints) -> Floats:
    north, east = np.radians([list(map(float, (text or "0 0").split())) for text in texts]).T
    across = (east[one] - east[other]) * np.cos(north[one])
    metres = _EARTH * np.hypot(north[one] - north[other], across)
    return np.asarray(np.interp(np.log1p(metres), np.log(_METRES), (1, 0)), float)


_LIKENESS: dict[str, Callable[[Sequence[str], Ints, Ints], Floats]] = {
    "key": _any_word,
    "part": lambda _, one, __: np.zeros(len(one)),
    "code": _code,
    "telephone": _code,
    "address": _address,
    "people": _cosine,
    "date": _date,
    "number": _number,
    "point": _point,
    "numerals": _numerals,
    "text": _text,
}
