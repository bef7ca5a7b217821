"""Typed literals for a column that reads, as a whole, in exactly one way."""

import re
from collections.abc import Sequence
from decimal import Decimal

from pyoxigraph import Literal

from ..rdf.terms import XSD
from .conventions import Conventions, Evidence, heads_identifiers
from .dates import YEAR_LAST, read_date, with_year_first
from .numbers import (
    EXPONENT,
    FIGURE,
    DecimalMark,
    figure_readings,
    read_number,
    read_quantity,
    with_point,
)
from .spelling import AmbiguousError, entries, is_missing, narrowed

__all__ = ["AmbiguousError", "typed_column"]

_INTEGER, _DECIMAL, _DOUBLE = XSD("integer"), XSD("decimal"), XSD("double")
_SHOWN = re.compile(r"(-?)[^\d.-]*([0-9]+(?:\.[0-9]+)?)\D*")


def typed_column(
    label: str,
    texts: Sequence[str],
    conventions: Conventions | None = None,
    *,
    is_numeric: bool = False,
) -> dict[str, Literal]:
    """The literal for each text, or nothing if the column is not all numbers or all dates.

    A dash, NA or the x of a withheld figure neither counts nor gets a type. Raises
    `AmbiguousError` if a value can be read in two ways. Where a file `is_numeric`, a unit that all
    the numbers share is how it shows them, and they are typed without it.

    >>> [str(each.value) for each in typed_column("price", ["1,200", "3万5千"]).values()]
    ['1200', '35000']
    """
    if heads_identifiers(label):
        return {}
    forms = {text: narrowed(text) for text in dict.fromkeys(texts)}
    forms = {text: form for text, form in forms.items() if not is_missing(form)}
    if is_numeric:
        forms = _without_shared_unit(forms)
    withheld = entries("values", "withheld")
    shown = {text: form for text, form in forms.items() if form.lower() not in withheld}
    forms = shown if all(map(_is_number, shown.values())) else forms
    written = list(forms.values())
    conventions = conventions or Conventions([Evidence(label, written)])
    if all(map(_is_number, written)):
        literals = _numbers(
            written, conventions.decimal_mark_unasked(written, is_numeric=is_numeric)
        )
    else:
        literals = _dates(written, conventions)
    return dict(zip(forms, literals, strict=True)) if literals else {}


def _without_shared_unit(forms: dict[str, str]) -> dict[str, str]:
    units, bare = set(), {}
    for text, form in forms.items():
        shown = _SHOWN.fullmatch(form)
        if not shown or not (amount := read_quantity(form)):
            return forms
        units.add(amount.unit)
        bare[text] = shown[1] + shown[2]
        if amount.number != Decimal(bare[text]):  # 3万円 was typed, and not formatted.
            return forms
    return bare if len(units) == 1 and units != {"%"} else forms


def _is_number(form: str) -> bool:
    if read_number(form) is not None:
        return True
    figure = form.lstrip("-+−")
    return bool("," in figure and FIGURE.fullmatch(figure) and figure_readings(figure))


def _numbers(texts: list[str], mark: DecimalMark) -> list[Literal]:
    texts = [with_point(text, mark) for text in texts]
    numbers = [number for number in map(read_number, texts) if number is not None]
    if len(numbers) < len(texts):
        return []
    if any(map(EXPONENT.fullmatch, texts)):
        return [Literal(f"{number:E}", datatype=_DOUBLE) for number in numbers]
    if any("." in t and t[-1].isdigit() for t in texts) or any(n != int(n) for n in numbers):
        return [Literal(f"{number:f}", datatype=_DECIMAL) for number in numbers]
    return [Literal(str(int(number)), datatype=_INTEGER) for number in numbers]


def _dates(texts: list[str], conventions: Conventions) -> list[Literal]:
    if not all(YEAR_LAST.match(text) or read_date(text) for text in texts):
        return []
    order = conventions.is_day_first(texts) if any(map(YEAR_LAST.match, texts)) else None
    dates = [read_date(with_year_first(text, order)) for text in texts]
    clean = [date.iso for date in dates if date and not date.is_lunar]
    is_whole = len(clean) == len(texts)
    return [Literal(each, datatype=XSD(each.datatype)) for each in clean] if is_whole else []
