"""Excel workbooks, through openpyxl. Each visible sheet is a table."""

import datetime
import io
import re
import warnings
import zipfile
from decimal import Decimal
from typing import Any

from ..errors import InputError, KakehashiError, LimitError, import_extra
from ..model import Extraction
from .grid import EMPTY, Allowance, Grid, GridRow
from .sheets import find_table, sheet_cell

_UNPACKED = 4
"""How many times the limit on an input's size a workbook may unpack to."""

_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_UNCOMPUTED = re.compile(rb"</(?:\w+:)?f>\s*(?:<(?:\w+:)?v\s*/>|<v></v>)?\s*</(?:\w+:)?c>")


def workbook_grids(
    data: bytes, max_bytes: int, allowance: Allowance, found: Extraction
) -> list[Grid]:
    """A grid for each sheet, with each formula's last computed value."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check(archive, max_bytes, found.name)
            openpyxl = import_extra("openpyxl", "xlsx")
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # They are about styles and extensions.
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                grids = [_grid(sheet, archive, allowance, found) for sheet in book.worksheets]
    except (KakehashiError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes.
        raise InputError(found.name, f"not a readable xlsx workbook: {error}") from None
    return [find_table(grid, found) for grid in grids]


def _check(archive: zipfile.ZipFile, max_bytes: int, name: str) -> None:
    if not any(part.startswith("xl/") for part in archive.namelist()):
        raise InputError(name, "a binary file: a zip archive, but not an xlsx workbook")
    if sum(part.file_size for part in archive.infolist()) > _UNPACKED * max_bytes:
        raise LimitError(
            f"{name}: unpacks to more than the limit of {_UNPACKED * max_bytes:,} bytes; "
            "--max-bytes raises it"
        )


def _grid(sheet: Any, archive: zipfile.ZipFile, allowance: Allowance, found: Extraction) -> Grid:
    sheet.reset_dimensions()  # Other programs record a wrong size.
    rows = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        allowance.spend(max(1, len(cells)))
        slots = [sheet_cell(_shown(cell), number, n) for n, cell in enumerate(cells, 1)]
        while slots and slots[-1] is EMPTY:
            slots.pop()
        rows.append(GridRow(slots))
    # openpyxl's streaming reader knows nothing of merged cells, and its other holds every cell.
    xml = archive.read(sheet._worksheet_path)
    _merge(rows, [area.decode() for area in _MERGE.findall(xml)], allowance)
    if _UNCOMPUTED.search(xml):
        found.warn(
            f"sheet {sheet.title} has formulas with no stored value, which read as empty: "
            "open and save it in a spreadsheet"
        )
    widths = [len(row.cells) for row in rows if row.cells]
    allowance.spend(max(widths, default=0) * len(widths) - sum(widths))
    return Grid(rows, id=sheet.title, is_hidden=sheet.sheet_state != "visible")


def _merge(rows: list[GridRow], areas: list[str], allowance: Allowance) -> None:
    boundaries = import_extra("openpyxl.utils", "xlsx").range_boundaries
    for left, top, right, bottom in map(boundaries, areas):
        if top > len(rows) or left > len(rows[top - 1].cells):
            continue
        cell = rows[top - 1].cells[left - 1]
        covered = rows[top - 1 : bottom]
        allowance.spend_on_spans(len(covered) * (right - left + 1) - 1)
        for row in covered:
            row.cells += [EMPTY] * (right - len(row.cells))
            row.cells[left - 1 : right] = [cell] * (right - left + 1)


def _shown(cell: Any) -> str:
    """A value as text: dates in ISO form, and numbers in full, without separators."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value).replace("_x000D_", "")


def _number(value: float, format: str) -> str:
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # Excel's precision.
    if format.endswith("%"):
        return f"{(number * 100).normalize():f}%"
    text = f"{number:f}"
    # Codes are often numbers that a format such as 000-0000 pads with zeros.
    pattern = format.replace("\\", "")
    if text.isdigit() and re.fullmatch(r"0[-0]*0", pattern) and len(text) <= pattern.count("0"):
        digits = iter(text.zfill(pattern.count("0")))
        return "".join(next(digits) if each == "0" else each for each in pattern)
    return text
