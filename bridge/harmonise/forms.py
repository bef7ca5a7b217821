"""Which form of value a column holds, and so which reader cleans it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import cast
from urllib.parse import unquote

from ..data import knowledge
from ..extract.rdf.names import local_name
from ..extract.rdf.terms import DCTERMS, SCHEMA
from ..extract.values import column_kind
from ..extract.values.conventions import heads_identifiers
from ..layouts import LayoutField, types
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
_BY_TYPE: dict[type[types.FieldType], str] = {
    types.NumberType: "amount",
    types.BooleanType: "flag",
    types.MomentType: "moment",
    types.YearType: "moment",
    types.DurationType: "duration",
    types.PointType: "coordinates",
    types.ObjectType: "text",
}
_NUMERIC = ("latitude", "longitude", "year")
"""The meanings that say more of a number than that it is one."""
_TEXTUAL = (
    *("name", "text", "code", "emails", "isbn", "telephone", "postal_code", "currency", "moment"),
)
_BUILT_IN = (SCHEMA, DCTERMS)


@cache
def _forms_by_term() -> dict[str, str]:
    forms = {
        term: f for f, terms in knowledge("records")["forms"].items() for term in terms.split()
    }
    return dict.fromkeys(listed("lists"), "words") | forms


@cache
def _forms_by_word(table: str) -> dict[str, str]:
    return {word: f for f, words in knowledge("layouts")[table].items() for word in words.split()}


@cache
def _form_named(name: str) -> str:
    """By the longest ending of a name that is known, without any note in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[(（\[].*[)）\]]$", " ", name)
    words, known = local_name(spaced), _forms_by_word("meanings")
    starts = (n for n in range(len(words)) if not re.match("[a-z]{2}", words[n - 1 : n + 1]))
    found = next(filter(None, (known.get(words[n:]) for n in starts)), "")
    return _forms_by_word("whole-meanings").get(words, found)


def meaning_of(iri: str, target: Target) -> str:
    """The form that a term's meaning gives: by a built-in term that it implies, or by its names."""
    built_in = (split_iri(each)[1] for each in target.above(iri) if each.startswith(_BUILT_IN))
    if iri.startswith(_BUILT_IN) and not target.field(iri):
        return _forms_by_term().get(split_iri(iri)[1], "")
    term = target.definition(iri)
    names: Iterable[str] = (unquote(split_iri(iri)[1]), *(term.labels if term else ()))
    forms = chain(map(_forms_by_term().get, built_in), map(_form_named, names))
    return next(filter(None, forms), "")


def form_of_values(source: SourceColumn, target: Target) -> str:
    """Which reader a column needs: by its term's type and meaning, else by its values."""
    if not source.column.path:
        return _by_values(source, set(), has_term=False)
    iri = source.column.path[-1]
    meaning, term = meaning_of(iri, target), target.definition(iri)
    if field := target.field(iri):
        return _form_of_field(field, meaning, source)
    ranges = {split_iri(each)[1] for each in term.ranges} if term else set()
    by_range = next((f for f, names in _BY_RANGE.items() if ranges & set(names.split())), None)
    if not iri.startswith(_BUILT_IN):
        meaning = meaning or _forms_by_term().get(source.column.term, "")
        if by_range and not (by_range == "amount" and meaning in _NUMERIC):
            return by_range
    if meaning:
        return meaning if meaning != "coordinates" or target.is_schema else "text"
    if by_range and ("Text" not in ranges or by_range in ("names", "links")):
        return by_range
    return _by_values(source, ranges, has_term=bool(term), by_range=by_range)


def _form_of_field(field: LayoutField, meaning: str, source: SourceColumn) -> str:
    by_type = next((form for kind, form in _BY_TYPE.items() if isinstance(field.type, kind)), "")
    if field.repetition:
        return by_type or "words"
    if by_type:
        return meaning if by_type == "amount" and meaning in _NUMERIC else by_type
    if meaning in (*_NUMERIC, *_TEXTUAL):
        return meaning
    if isinstance(field.type, types.TextType):
        return "code" if field.type.format in ("email", "uuid") else "text"
    return _by_values(source, set(), has_term=False)


def _by_values(
    source: SourceColumn, ranges: set[str], *, has_term: bool, by_range: str | None = None
) -> str:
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
    return "names" if has_term and kind == "person" else by_kind
