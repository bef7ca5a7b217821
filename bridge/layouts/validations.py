"""A workbook's data validations. A drop-down list gives its column's allowed values."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..extract.sources.formats import ZIP
from ..extract.sources.source import Source
from ..extract.tables.areas import read_area
from ..extract.tables.sheet import Sheet
from ..extract.tables.workbooks.xlsx import Package

_RANGE = re.compile(r"(?:'?(.+?)'?!)?([$A-Z0-9]+(?::[$A-Z0-9]+)?)")


class Validation(NamedTuple):
    """What a workbook asks of the cells of one column, under its header."""

    column: int
    choices: Sequence[str]
    """Empty if it asks something else, or computes its list."""


def validations(
    source: Source, sheets: Sequence[Sheet], sheet: Sheet, header: int
) -> list[Validation]:
    """Those of an xlsx file's sheet that reach below the header's row."""
    if not source.data.startswith(ZIP):
        return []
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if "mimetype" in archive.namelist():
            return []
        return list(_ValidatedPackage(archive, source.name).of(sheet, sheets, header))


class _ValidatedPackage(Package):
    def of(self, sheet: Sheet, sheets: Sequence[Sheet], header: int) -> Iterator[Validation]:
        part = self._sheets.get(sheet.name, "")
        if not part.endswith(".xml"):
            return
        book = next(self._related("", "officeDocument"), "xl/workbook.xml")
        names = {each.get("name"): each.text for each in self._elements(book, "definedName")}
        for each in self._elements(part, "dataValidation"):
            if each.get("type", "none") == "none" or each.get("errorStyle", "stop") != "stop":
                continue
            formula = "".join(
                str(t) for f in each.iter("{*}formula1") for t in f.itertext()
            ).strip()
            formula = (names.get(formula) or formula).removeprefix("=")
            choices = _choices(formula, sheet, sheets) if each.get("type") == "list" else []
            for area in map(
                read_area, (each.get("sqref") or each.findtext("{*}sqref") or "").split()
            ):
                if area.rows.stop > header + 1:
                    yield from (Validation(n, choices) for n in sheet.places if n in area.columns)


def _choices(formula: str, own: Sheet, sheets: Sequence[Sheet]) -> list[str]:
    if formula.startswith('"'):
        return list(filter(None, map(str.strip, formula[1:-1].replace('""', '"').split(","))))
    if not (found := _RANGE.fullmatch(formula)):
        return []
    area, name = read_area(found[2]), (found[1] or own.name).replace("''", "'")
    return [
        text
        for sheet in sheets
        if sheet.name == name
        for place, texts in zip(sheet.places, sheet.columns, strict=True)
        for number, text in zip(sheet.numbers, texts, strict=True)
        if text and place in area.columns and number in area.rows
    ]
