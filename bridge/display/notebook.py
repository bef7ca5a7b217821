"""Results in a notebook. There is no script and no style sheet, so nothing reaches the page."""

from collections.abc import Iterable

from ..lexicon import Lexicon
from ..mapping import Mapping, Mappings
from ..pipeline.enrichment import Enrichment
from .picture import Picture
from .rendering import render
from .wording import linked

_MOST_LABELS = 50
_MOST_TABLES = 20


def enrichment_html(result: Enrichment) -> str:
    """A document's counts and warnings, what its rows are, and its labels with their readings."""
    return _html(result.mappings, result)


def mappings_html(mappings: Mappings) -> str:
    """Labels with their readings. Each unfolds to its picture, evidence and alternatives."""
    return _html(mappings, None)


def _html(mappings: Mappings, result: Enrichment | None) -> str:
    distinct = _distinct(mappings)
    shown = distinct[:_MOST_LABELS]
    return render(
        "notebook.html",
        result=result,
        mappings=shown,
        row_types=result.row_types[:_MOST_TABLES] if result else (),
        tables=[t for t in result.extraction.tables if t.asides][:_MOST_TABLES] if result else (),
        left_out=len(distinct) - len(shown),
        unfolded=max(shown, key=_interest, default=None),
        sources=Lexicon.open().header["sources"].values(),
    )


def _distinct(mappings: Iterable[Mapping]) -> list[Mapping]:
    """A label once for each way in which it was read."""
    firsts: dict[object, Mapping] = {}
    for mapping in mappings:
        links = tuple((r.iri, r.link, r.via) for r in linked(mapping.terms + mapping.synsets))
        firsts.setdefault((mapping.label, mapping.question.role, links), mapping)
    return list(firsts.values())


def _interest(mapping: Mapping) -> tuple[bool, int]:
    """The picture to open with is the longest path that reaches a term."""
    return any(each.asserted for each in mapping.terms), len(Picture.of(mapping).trunk)
