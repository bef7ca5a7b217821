"""Which form of value a column holds, and so which reader cleans it."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import cast

from ..data import knowledge
from ..extract.values import column_kind
from ..extract.values.typed_columns import heads_identifiers
from ..lexicon.vocabulary import split_iri
from .model import SourceColumn, pieces
from .target import Target, listed

_BY_RANGE = {
    "moment": "Date DateTime Time date dateTime time gYear gYearMonth",
    "duration": "Duration duration",
    "flag": "Boolean boolean",
    "amount": "Number Integer Float QuantitativeValue MonetaryAmount Distance Mass Energy "
    "integer nonNegativeInteger positiveInteger int decimal double float",
    "names": "Person Organization Agent",
    "links": "URL",
}
_BY_KIND = {
    "moment": "date time year",
    "amount": "integer decimal price quantity percent latitude longitude",
    "telephone": "telephone",
    "duration": "duration",
}


@cache
def _forms_by_term() -> dict[str, str]:
    forms = {
        term: f for f, terms in knowledge("records")["forms"].items() for term in terms.split()
    }
    return dict.fromkeys(listed("lists"), "words") | forms


def form_of_values(source: SourceColumn, target: Target) -> str:
    """Which reader a column needs: by its term, else by the term's range, else by its values."""
    column = source.column
    if form := _forms_by_term().get(column.term):
        return form if form != "coordinates" or target.is_schema else "text"
    term = target.definition(column.path[-1]) if column.path else None
    ranges = {split_iri(each)[1] for each in term.ranges} if term else set()
    by_range = next((f for f, names in _BY_RANGE.items() if ranges & set(names.split())), None)
    if by_range and ("Text" not in ranges or by_range in ("names", "links")):
        return by_range
    texts = cast(Sequence[str], source.texts)
    if tuple in map(type, texts):
        texts = list(chain(*map(pieces, texts)))
    kind = column_kind(texts)
    by_kind = next((form for form, kinds in _BY_KIND.items() if kind in kinds.split()), "text")
    if "Text" in ranges:
        return by_kind if by_kind == by_range or kind in ("date", "time") else "text"
    if kind == "year" and all(text.isdigit() for text in texts if text):
        by_kind = "amount"
    if by_kind == "amount" and heads_identifiers(source.heading):
        return "code"
    return "names" if term and kind == "person" else by_kind
