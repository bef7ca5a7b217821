"""Marks that mean "the same as above"."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ..rdf.names import local_name
from .grid import Cell
from .roles.signs import is_figure, words
from .sheet import PlainColumn, texts_of

_PADDINGS = ("", " ", "\u3000", "\u3000" * 2, "\u3000" * 3)
_SAMPLE = 50


def without_dittos(column: Sequence[Cell], heading: str, *, is_first: bool) -> Sequence[Cell]:
    """Put the value above in place of each 〃 or 同上."""
    texts = texts_of(column)
    present = _spellings("dittos", "doubtful-dittos", "ditto-words").intersection(texts)
    if not present:
        return column
    marks = {each for each in present if _is_mark(each, texts, heading, is_first)}
    sources = list(range(len(texts)))
    for index, text in enumerate(texts):
        if index and text in marks and texts[sources[index - 1]]:
            sources[index] = sources[index - 1]
    if isinstance(column, PlainColumn):
        return replace(column, texts=[texts[source] for source in sources])
    return [
        cell if column[n] is cell else replace(cell, text=column[n].text, items=column[n].items)
        for n, cell in zip(sources, column, strict=True)
    ]


def _is_mark(text: str, texts: Sequence[str], heading: str, is_first: bool) -> bool:
    if text in _spellings("dittos"):
        return True
    others = [each for each in texts[:_SAMPLE] if each and each != text]
    if others and all(map(is_figure, others)):
        return True
    # "Ditto" is a song and a creature too, and a column of names may well have it twice.
    is_naming = is_first or local_name(heading).rpartition("_")[2] in words("naming-headings")
    if is_naming and text in words("ditto-words"):
        return False
    return text == "ditto" or texts.count(text) > 1


@cache
def _spellings(*lists: str) -> frozenset[str]:
    """Japanese words are often spaced out to the width of their column: 同　上."""
    return frozenset(
        word if word.isascii() else padding.join(word)
        for word in words(*lists)
        for padding in _PADDINGS
    )
