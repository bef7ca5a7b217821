"""What shows that two names, however alike, are of different things."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from .conventions import are_opposed, listed
from .parsing import ParsedName


class Conflict(NamedTuple):
    """A difference between two names, and the share of their likeness that it leaves."""

    factor: float
    what: str


_NUMBERS = Conflict(0.4, "their numbers differ")
_ONE_NUMBER = Conflict(0.85, "only one has a number")
_QUALIFIERS = Conflict(0.5, "their qualifiers differ")
_ONE_QUALIFIER = Conflict(0.95, "only one has a qualifier")
_FORMS = Conflict(0.7, "their legal forms differ")
_ONE_FORM = Conflict(0.98, "only one has a legal form")
_LETTERS = Conflict(0.6, "their letters or initials differ")
OTHER_THING = Conflict(0.4, "they are known names of different things")
_NEGATED = Conflict(0.5, "only one is negated")
_CONTRASTED = 0.5
_MOST_PAIRS = 30
"""Names with more strays than make this many pairs are unlike in any case."""
_SAME_QUALIFIER = 0.8


def conflicts(
    ours: ParsedName, theirs: ParsedName, our_strays: Collection[str], their_strays: Collection[str]
) -> Iterator[Conflict]:
    """The strays are the words and kanji that the other name lacks."""
    numbers = ours.numbers, theirs.numbers
    if numbers[0] != numbers[1] and "".join(numbers[0]) != "".join(numbers[1]):
        is_part = {*numbers[0]} < {*numbers[1]} or {*numbers[1]} < {*numbers[0]}
        # 第一生命 is Dai-ichi Life, so a number may hide in the other language's words.
        if not is_part or ours.is_japanese == theirs.is_japanese:
            yield _ONE_NUMBER if is_part else _NUMBERS
    if ours.qualifier != theirs.qualifier:
        yield from _qualifier_conflict(ours, theirs)
    if bool(ours.form) != bool(theirs.form):
        yield _ONE_FORM
    elif ours.form != theirs.form and not (ours.form.isascii() or theirs.form.isascii()):
        yield _FORMS
    if our_strays or their_strays:
        yield from _stray_conflicts(our_strays, their_strays)


def _qualifier_conflict(ours: ParsedName, theirs: ParsedName) -> Iterator[Conflict]:
    """Mercury (planet) is not Mercury (metal)."""
    one, other = sorted((ours.qualifier, theirs.qualifier), key=len)
    if not one or one.isascii() != other.isascii():
        yield _ONE_QUALIFIER
    elif not {*one.split()} <= {*other.split()} and (
        any(map(str.isdecimal, one.split()))
        or Indel.normalized_similarity(one, other) < _SAME_QUALIFIER
    ):
        yield _QUALIFIERS


def _stray_conflicts(ours: Collection[str], theirs: Collection[str]) -> Iterator[Conflict]:
    if _is_one_negated(ours, theirs):
        yield _NEGATED
    if any(map(_is_letter, ours)) and any(map(_is_letter, theirs)):
        yield _LETTERS
    for word, other in product(ours, theirs) if len(ours) * len(theirs) <= _MOST_PAIRS else ():
        if are_opposed(word, other):
            yield Conflict(_CONTRASTED, f"{word} is not {other}")
            return


def marks_differ(ours: Collection[str], theirs: Collection[str], *, in_one_language: bool) -> bool:
    """Whether each name has a stray number or letter, or only one is negated."""
    if in_one_language and _is_one_negated(ours, theirs):
        return True
    return all(any(w.isdecimal() or _is_letter(w) for w in strays) for strays in (ours, theirs))


def _is_one_negated(ours: Collection[str], theirs: Collection[str]) -> bool:
    return listed("negations").isdisjoint(ours) != listed("negations").isdisjoint(theirs)


def _is_letter(word: str) -> bool:
    return len(word) == 1 and "a" <= word <= "z"
