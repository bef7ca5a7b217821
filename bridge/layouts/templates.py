"""A template: a CSV file or a workbook that has the headings, and perhaps some example rows.

The examples show how values are spelt. They are too few to show which are wrong.
"""

import re
from collections.abc import Sequence

from ..data import knowledge
from ..extract.errors import InputError
from ..extract.options import DEFAULTS
from ..extract.sources.decoding import decode
from ..extract.sources.formats import WORKBOOK_SIGNATURES, declared_format
from ..extract.sources.source import Source
from ..extract.tables.delimited import delimited_sheet
from ..extract.tables.grid import Allowance
from ..extract.tables.sheet import Sheet
from ..extract.tables.workbooks import workbook_sheets
from ..extract.values.conventions import heads_identifiers
from . import types
from .model import Layout, LayoutField
from .types import FieldType

_MOST_ROWS = 200
"""How many rows are looked at, for the header and the examples."""
_MOST_EXAMPLES = 20
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]+)?")


def read_template(source: Source) -> Layout:
    """The layout of the widest table. Other sheets that have its headings add their examples."""
    tables = [_table(each) for each in _sheets(source) if each.height and not each.is_hidden]
    if not tables:
        raise InputError(source.name, "the template has no headings")
    header = max((rows[0] for rows in tables), key=lambda row: len(set(row) - {""}))
    examples = [row for rows in tables if rows[0] == header for row in rows[1:]]
    fields = []
    for place, name in enumerate(header):
        texts = list(dict.fromkeys(filter(None, (row[place] for row in examples))))
        if name:
            fields.append(
                LayoutField(name=name, examples=texts[:_MOST_EXAMPLES], type=_type(name, texts))
            )
        elif texts and fields:
            raise InputError(source.name, f"the column after {fields[-1].name!r} has no heading")
    return Layout.of(source.name, "template", fields)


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


def _table(sheet: Sheet) -> list[list[str]]:
    """The header and the rows under it. Titles and notes have fewer cells than the header."""
    indices = range(min(sheet.height, _MOST_ROWS))
    widths = [len(sheet.filled(index)) for index in indices]
    start = next(n for n in indices if widths[n] > 0.75 * max(widths) or not any(widths))
    return [sheet.texts(n) for n in indices[start:] if n == start or widths[n] > (max(widths) > 2)]


def _type(name: str, examples: Sequence[str]) -> FieldType:
    """The type whose spelling all the examples have."""
    if not examples:
        return types.TextType() if heads_identifiers(name) else FieldType()
    spellings = knowledge("layouts")["examples"]
    for yes, no in spellings["flags"]:
        if set(examples) <= {yes, no}:
            return types.BooleanType((yes,), (no,))
    if all(map(_NUMBER.fullmatch, examples)):
        return types.TextType() if heads_identifiers(name) else types.NumberType()
    moments = {"dates": types.DateType, "times": types.TimeType, "both": types.DateTimeType}
    for type in (kind(each) for key, kind in moments.items() for each in spellings[key]):
        if all(map(type.read, examples)):
            return type
    return types.TextType()
