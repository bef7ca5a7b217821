"""Mappings in words, for a terminal."""

from collections.abc import Iterable, Iterator

from ..lexicon import Lexicon
from ..lexicon.definitions import definition
from ..mapping import Mapping, Reading
from ..output.columns import aligned, printable

_MOST_ROWS = 60
_LEAST_SCORE = 0.01


def summary(mappings: Iterable[Mapping], lexicon: Lexicon) -> str:
    """Each label once with what it was read as, then the labels that were left unmapped."""
    rows: dict[tuple[str, ...], None] = {}
    unmapped: dict[str, None] = {}
    for mapping in mappings:
        if terms := [_term(reading) for reading in mapping.terms if reading.link != "none"]:
            synsets = [lexicon.name(each.id) for each in mapping.synsets if each.link != "none"]
            rows[_one_line(mapping.label), " ".join(synsets), ", ".join(terms)] = None
        else:
            unmapped[_one_line(mapping.label)] = None
    lines = []
    if rows:
        lines.append(aligned(("Label", "WordNet", "Terms (~ only related)"), [*rows][:_MOST_ROWS]))
    if len(rows) > _MOST_ROWS:
        lines.append(f"and {len(rows) - _MOST_ROWS} more: --report shows them all")
    if unmapped:
        more = f" and {len(unmapped) - _MOST_ROWS} more" if len(unmapped) > _MOST_ROWS else ""
        lines.append(f"Unmapped: {printable(', '.join([*unmapped][:_MOST_ROWS]))}{more}")
    return "\n".join(lines)


def described(mapping: Mapping, lexicon: Lexicon) -> str:
    """A label's readings with their scores, and the evidence for those that would be asserted."""
    return "\n".join(map(printable, _description(mapping, lexicon)))


def _description(mapping: Mapping, lexicon: Lexicon) -> Iterator[str]:
    yield _one_line(mapping.label)
    terms, synsets = (
        [r for place, r in enumerate(readings) if r.score >= _LEAST_SCORE or not place]
        for readings in (mapping.terms, mapping.synsets)
    )
    if all(reading.link == "none" for reading in terms):
        yield "  No term is likely enough to link to."
    for reading in terms:
        link = "" if reading.link == "none" else f"  {reading.link}"
        yield f"  {reading.score:.2f}  {reading.name}{link}"
        yield from (f"          {reason}" for reason in reading.evidence if link)
    for place, reading in enumerate(synsets):
        path = " < ".join([reading.name, *lexicon.broader(reading.id)])
        yield f"  {reading.score:.2f}  {lexicon.name(reading.id)}: {path}"
        if not place:
            meaning = definition(reading.id)
            yield from (f"          {line}" for line in (meaning, *reading.evidence) if line)


def _term(reading: Reading) -> str:
    return reading.name if reading.asserted else f"~{reading.name}"


def _one_line(label: str) -> str:
    return " ".join(label.split())
