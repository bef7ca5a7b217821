"""Typed literals for a column that reads, as a whole, in exactly one way."""

import re
from collections.abc import Sequence

from pyoxigraph import Literal

from ..rdf.names import local_name
from ..rdf.terms import XSD
from .dates import YEAR_LAST, AmbiguousError, Date, in_one_order, read_date
from .numbers import DECIMAL_COMMA, EXPONENT, doubt_about, read_number
from .spelling import is_missing, narrowed

__all__ = ["AmbiguousError", "heads_identifiers", "typed_column"]

_INTEGER, _DECIMAL, _DOUBLE = XSD("integer"), XSD("decimal"), XSD("double")

_IDENTIFIER = re.compile(
    r"(?:^|_)(?:id|identifier|code|isbn|issn|jan|ean|upc|sku|zip|postcode|phone|telephone|tel|fax"
    r"|version)(?:_?1[03])?$|^(?:isbn|phone|telephone|serial|zip)|(?:コード|番号|電話|型番|品番|id)$(?<![a-z]id)"
)


def typed_column(label: str, texts: Sequence[str]) -> dict[str, Literal]:
    """The literal for each text, or nothing if the column is not all numbers or all dates.

    A dash or NA, which stands for no value, neither counts nor gets a type.

    >>> [str(each.value) for each in typed_column("price", ["1,200", "3万5千"]).values()]
    ['1200', '35000']
    """
    if heads_identifiers(label):
        return {}
    forms = {text: narrowed(text) for text in texts}
    forms = {text: form for text, form in forms.items() if not is_missing(form)}
    written = list(forms.values())
    literals = _numbers(written) or _dates(written)
    return dict(zip(forms, literals, strict=True)) if literals else {}


def heads_identifiers(label: str) -> bool:
    """Whether the digits under a label are codes, and so no numbers: ISBN, 郵便番号."""
    return bool(_IDENTIFIER.search(local_name(label)))


def _numbers(texts: list[str]) -> list[Literal]:
    numbers = []
    for text in texts:
        if (number := read_number(text)) is not None:
            numbers.append(number)
        elif not DECIMAL_COMMA.fullmatch(text):
            return []
    if doubt := doubt_about(texts):
        raise AmbiguousError(doubt)
    if any(map(EXPONENT.fullmatch, texts)):
        return [Literal(f"{number:E}", datatype=_DOUBLE) for number in numbers]
    if any("." in t and t[-1].isdigit() for t in texts) or any(n != int(n) for n in numbers):
        return [Literal(f"{number:f}", datatype=_DECIMAL) for number in numbers]
    return [Literal(str(int(number)), datatype=_INTEGER) for number in numbers]


def _dates(texts: list[str]) -> list[Literal]:
    dates = {text: date for text in texts if (date := read_date(text)) and not date.is_lunar}
    if not all(text in dates or YEAR_LAST.fullmatch(text) for text in texts):
        return []
    dates |= in_one_order(texts)
    return [_literal(dates[text]) for text in texts]


def _literal(date: Date) -> Literal:
    """A date in the XSD type that is as exact as it is."""
    kinds = {"dateTime": date.time, "date": date.day, "gYearMonth": date.month, "gYear": True}
    return Literal(str(date), datatype=XSD(next(kind for kind, has in kinds.items() if has)))
