"""Results in a notebook. There is no script and no style sheet, so nothing reaches the page."""

from collections.abc import Iterable, Sequence

from ..extract.model import Table
from ..lexicon import Lexicon
from .picture import Picture
from .readings import DrawnMapping
from .rendering import render
from .wording import linked

_MOST_LABELS = 50
_MOST_TABLES = 20


def mappings_html(
    mappings: Iterable[DrawnMapping],
    result: object = None,
    row_types: Sequence[object] = (),
    tables: Iterable[Table] = (),
) -> str:
    """Labels with their readings. Each unfolds to its picture, evidence and alternatives.

    With an `Enrichment` as the `result`, its counts, warnings and tables come first.
    """
    distinct = _distinct(mappings)
    shown = distinct[:_MOST_LABELS]
    return render(
        __package__,
        "notebook.html",
        result=result,
        mappings=shown,
        row_types=row_types[:_MOST_TABLES],
        tables=[table for table in tables if table.asides][:_MOST_TABLES],
        left_out=len(distinct) - len(shown),
        unfolded=max(shown, key=_interest, default=None),
        sources=Lexicon.open().header["sources"].values(),
    )


def _distinct(mappings: Iterable[DrawnMapping]) -> list[DrawnMapping]:
    """A label once for each way in which it was read."""
    firsts: dict[object, DrawnMapping] = {}
    for mapping in mappings:
        links = tuple((r.iri, r.link, r.via) for r in linked([*mapping.terms, *mapping.synsets]))
        firsts.setdefault((mapping.label, mapping.role, links), mapping)
    return list(firsts.values())


def _interest(mapping: DrawnMapping) -> tuple[bool, int]:
    """The picture to open with is the longest path that reaches a term."""
    return any(each.asserted for each in mapping.terms), len(Picture.of(mapping).trunk)
