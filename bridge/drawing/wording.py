"""How readings, scores and counts are put for people."""

from collections.abc import Iterable
from typing import TypeVar

from wcwidth import wcwidth

from ..extract.rdf.terms import term_name
from ..lexicon.vocabulary import split_iri
from .readings import DrawnReading

R = TypeVar("R", bound=DrawnReading)


def linked(readings: Iterable[R]) -> list[R]:
    """The readings that `enrich` writes an axiom for, with the vocabularies always in one order."""
    found = (reading for reading in readings if reading.link != "none")
    return sorted(found, key=lambda reading: (not reading.asserted, reading.iri))


def short_name(reading: DrawnReading) -> str:
    """A reading's name, after that of the property which leads to the thing that it is about.

    >>> from kakehashi import Reading
    >>> short_name(Reading("urn:x:born", "urn:x:born", 1, via="https://schema.org/author"))
    'schema:author › born'
    """
    name = _short(reading.iri, reading.name)
    return f"{_short(reading.via, term_name(reading.via))} › {name}" if reading.via else name


def _short(iri: str, name: str) -> str:
    return split_iri(iri)[1] if name == iri else name


def percent(score: float) -> str:
    """A score, never rounded to certain or to impossible.

    >>> [percent(score) for score in (0.002, 0.5, 0.998, 1)]
    ['<1%', '50%', '99%', '100%']
    """
    return "<1%" if score < 0.01 else f"{score if score >= 1 else min(score, 0.99):.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, columns: int) -> str:
    """Text that ends in an ellipsis if it is wider than this. A kanji takes two columns.

    >>> clipped("書籍コード", 10), clipped("書籍コード", 9)
    ('書籍コード', '書籍コー…')
    """
    width = fitting = 0
    for character in text:
        width += max(wcwidth(character), 0)
        if width > columns:
            return text[:fitting].rstrip() + "…"
        fitting += width < columns
    return text
