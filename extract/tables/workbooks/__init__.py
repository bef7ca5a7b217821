"""Workbooks: xlsx, xlsb, xls and ods.

python-calamine reads the values of them all. It shows no links, number formats or hidden rows, so
a module for each format adds those as `SheetDetails`.
"""

import io
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

import python_calamine

from ...errors import InputError, KakehashiError, LimitError
from ...sources.formats import ZIP
from ..areas import area
from ..grid import Allowance
from ..sheet import Sheet
from .cells import make_sheet
from .details import SheetDetails
from .ods import ods_details
from .parts import is_binary
from .xls import xls_details
from .xlsb import BinaryPackage
from .xlsx import Package

_UNPACKED = 4
"""How many times the limit on an input's size a workbook may unpack to."""

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def workbook_sheets(
    data: bytes,
    name: str,
    base: str,
    max_bytes: int,
    allowance: Allowance,
    *,
    with_hidden: bool = True,
) -> list[Sheet]:
    """Each sheet of a workbook, with each formula's last computed value."""
    is_xls = not data.startswith(ZIP)
    try:
        details_of = _details_reader(data, name, max_bytes, allowance)
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for number, about in enumerate(book.sheets_metadata):
            if about.typ == python_calamine.SheetTypeEnum.WorkSheet:
                details = details_of(number, about.name)
                values = book.get_sheet_by_name(about.name, load_merged_cells=is_xls)
                if is_xls:
                    details.merged = [
                        area(top + 1, left + 1, bottom - top + 1, right - left + 1)
                        for (top, left), (bottom, right) in values.merged_cell_ranges
                    ]
                rows = _rows(values)
                sheets.append(
                    make_sheet(about.name, rows, details, allowance, base, with_hidden=with_hidden)
                )
                sheets[-1].is_hidden = about.visible != python_calamine.SheetVisibleEnum.Visible
    except (KakehashiError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A damaged part causes any error, even a panic in Rust.
        is_locked = "password" in str(error).lower() or "encrypted" in str(error).lower()
        if is_locked or (is_xls and _ENCRYPTED in data):
            raise InputError(name, "the workbook has a password: save it without one") from None
        raise InputError(name, f"not a readable workbook: {error}") from None
    return sheets


def _details_reader(
    data: bytes, name: str, max_bytes: int, allowance: Allowance
) -> Callable[[int, str], SheetDetails]:
    """What gives the details of a sheet, from its place and its name."""
    if not data.startswith(ZIP):
        in_order = xls_details(data, allowance)
        return lambda number, _: in_order[number]
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.namelist()
    if sum(part.file_size for part in archive.infolist()) > _UNPACKED * max_bytes:
        raise LimitError(
            f"{name}: unpacks to more than the limit of {_UNPACKED * max_bytes:,} bytes; "
            "--max-bytes raises it"
        )
    if "mimetype" in parts and b"spreadsheet" in archive.read("mimetype"):
        by_name = ods_details(archive, allowance)
    elif not any("workbook" in part.lower() or part.startswith("xl/") for part in parts):
        raise InputError(name, "a binary file: a zip archive, but not an xlsx or ods workbook")
    elif is_binary(archive):
        by_name = BinaryPackage(archive, name).details(allowance)
    else:
        package = Package(archive, name)
        return lambda _, sheet: package.details(sheet, allowance)
    return lambda _, sheet: by_name[sheet]


def _rows(values: Any) -> Iterator[list[Any]]:
    """The rows from A1 on. calamine gives the empty ones on top, but not the empty columns."""
    if values.start is not None:
        margin = [""] * values.start[1]
        yield from (margin + row if len(row) == values.width else row for row in values.iter_rows())
