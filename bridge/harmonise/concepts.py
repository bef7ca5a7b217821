"""The columns that `--values` adds to the records, beside a column's own text."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ..extract.rdf.terms import SCHEMA, SKOS
from ..mapping.documents import ReconciledColumn, ValueLink
from .model import SourceColumn, Typed

CONCEPT_IRI, CONCEPT_LABEL = SCHEMA + "sameAs", SCHEMA + "alternateName"
CONCEPT_CODE = SKOS + "notation"


def concept_columns(
    text: SourceColumn, column: ReconciledColumn, *, with_codes: bool
) -> Iterator[SourceColumn]:
    """Each value's concept and its label, in step with the values: "" stands for no concept.

    A scheme may have several kinds of code, such as JP and JPN, and each gets a column.
    """

    def beside(term: str, part: Callable[[ValueLink], str]) -> SourceColumn:
        cells = {each: _cell(list(map(part, each))) for each in set(column.links)}
        texts = list(map(cells.__getitem__, column.links))
        return SourceColumn(text.heading, text.column.under(term), texts, is_concept=True)

    yield beside(CONCEPT_IRI, lambda link: link.iri)
    yield beside(CONCEPT_LABEL, lambda link: link.label)
    kinds: dict[int, dict[str, str]] = defaultdict(dict)
    for concept, predicate, code in column.scheme if with_codes else ():
        if predicate.value == CONCEPT_CODE:
            place = sum(concept.value in each for each in kinds.values())
            kinds[place][concept.value] = code.value
    for codes in kinds.values():
        yield beside(CONCEPT_CODE, lambda link: codes.get(link.iri, ""))  # noqa: B023


def _cell(texts: list[str]) -> Typed:
    return "" if not any(texts) else tuple(texts) if texts[1:] else texts[0]
