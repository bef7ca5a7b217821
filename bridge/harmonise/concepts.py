"""The columns that `--values` adds to the records, beside a column's own text."""

from collections.abc import Iterator, Sequence

from ..extract.rdf.terms import SCHEMA
from ..mapping.documents import ValueLink
from .model import SourceColumn, Typed

CONCEPT_IRI, CONCEPT_LABEL = SCHEMA + "sameAs", SCHEMA + "alternateName"


def concept_columns(
    text: SourceColumn, links: Sequence[tuple[ValueLink, ...]]
) -> Iterator[SourceColumn]:
    """Each value's concept and its label, in step with the values: "" stands for no concept."""
    for term, part in ((CONCEPT_IRI, "iri"), (CONCEPT_LABEL, "label")):
        cells = {each: _cell([getattr(link, part) for link in each]) for each in set(links)}
        texts = list(map(cells.__getitem__, links))
        yield SourceColumn(text.heading, text.column.under(term), texts, is_concept=True)


def _cell(texts: list[str]) -> Typed:
    return "" if not any(texts) else tuple(texts) if texts[1:] else texts[0]
