"""A template: a CSV file or a workbook that has the headings, and perhaps some example rows.

The examples show how values are spelt. They are too few to show which are wrong.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..data import knowledge
from ..extract.errors import InputError
from ..extract.options import DEFAULTS
from ..extract.sources.decoding import decode
from ..extract.sources.formats import WORKBOOK_SIGNATURES, declared_format
from ..extract.sources.source import Source
from ..extract.tables.delimited import delimited_sheet
from ..extract.tables.grid import Allowance
from ..extract.tables.records import are_counts_of_days
from ..extract.tables.sheet import Sheet
from ..extract.tables.workbooks import workbook_sheets
from ..extract.values.conventions import heads_identifiers
from ..extract.values.spelling import narrowed
from . import types
from .model import Layout, LayoutField
from .types import FieldType, Scalar
from .validations import validations

_MOST_ROWS = 200
"""How many rows are looked at, for the header and the examples."""
_MOST_EXAMPLES = 20
_LEAST_OF_WIDEST = 0.8
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:[.,][0-9]+)*(?:E[+-]?[0-9]+)?", re.I)


class _TemplateTable(NamedTuple):
    sheet: Sheet
    header_row: int
    header: list[str]
    examples: list[list[str]]


def read_template(source: Source) -> Layout:
    """The layout of the widest table. Other sheets that have its headings add their examples."""
    sheets = _sheets(source)
    tables = [_table(each) for each in sheets if each.height and not each.is_hidden]
    if not tables:
        raise InputError(source.name, "the template has no headings")
    sheet, row, header, _ = max(tables, key=lambda each: len(set(each.header) - {""}))
    examples = [texts for each in tables if each.header == header for texts in each.examples]
    asked = validations(source, sheets, sheet, row)
    fields: list[LayoutField] = []
    unchecked = []
    for index, (place, name) in enumerate(zip(sheet.places, header, strict=True)):
        texts = list(dict.fromkeys(filter(None, (each[index] for each in examples))))
        if not name and texts and fields:
            raise InputError(source.name, f"the column after {fields[-1].name!r} has no heading")
        lists = [each.choices for each in asked if each.column == place]
        if name and not all(lists):
            unchecked.append(f"field {name!r}: its data validation")
        allowed: dict[Scalar, str] = {text: "" for each in lists if all(lists) for text in each}
        type = types.TextType() if allowed else _type(name, texts)
        fields += [
            LayoutField(name=name, examples=texts[:_MOST_EXAMPLES], type=type, allowed=allowed)
        ] * bool(name)
    return Layout.of(source.name, "template", fields, unchecked=unchecked)


def _sheets(source: Source) -> list[Sheet]:
    allowance = Allowance(source.name, DEFAULTS.max_cells)
    if source.data.startswith(WORKBOOK_SIGNATURES):
        return workbook_sheets(
            source.data, source.name, source.iri(), DEFAULTS.max_bytes, allowance
        )
    text = decode(source.data, source.charset, markup=False).text
    if text.lstrip().startswith("<"):
        raise InputError(source.name, "a page, not a template")
    usual = "\t" if declared_format(source) == "tsv" else ","
    return [delimited_sheet(text, usual, allowance, source.name)]


def _table(sheet: Sheet) -> _TemplateTable:
    """Titles and notes have fewer cells than the header."""
    indices = range(min(sheet.height, _MOST_ROWS))
    widths = [len(sheet.filled(index)) for index in indices]
    widest = max(widths)
    start = next(n for n in indices if widths[n] >= _LEAST_OF_WIDEST * widest)
    examples = [sheet.texts(n) for n in indices[start + 1 :] if widths[n] > 1 or widest < 3]
    return _TemplateTable(sheet, sheet.numbers[start], sheet.texts(start), examples)


def _type(name: str, examples: Sequence[str]) -> FieldType:
    """The type whose spelling the examples have."""
    if not examples:
        return types.TextType() if heads_identifiers(name) else FieldType()
    spellings = knowledge("layouts")["examples"]
    for yes, no in spellings["flags"]:
        if set(examples) <= {yes, no}:
            return types.BooleanType((yes,), (no,))
    moments = {"dates": types.DateType, "times": types.TimeType, "both": types.DateTimeType}
    for type in (kind(each) for key, kind in moments.items() for each in spellings[key]):
        if all(map(type.read, examples)):
            return type
    if are_counts_of_days(name, examples):
        return types.DateType(spellings["dates"][0])
    forms = list(map(narrowed, examples))
    if 2 * sum(map(bool, map(_NUMBER.fullmatch, forms))) > len(
        forms
    ):  # One may be a unit or a note.
        is_code = heads_identifiers(name) or any(re.match(r"0\d", each) for each in forms)
        return types.TextType() if is_code else types.NumberType()
    return types.TextType()
