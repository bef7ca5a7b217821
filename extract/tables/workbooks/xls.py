"""The details of an Excel 97-2003 workbook, through xlrd."""

import io
import re
from contextlib import suppress
from typing import Any

from .details import Area, SheetDetails, changes_digits

_ERROR_CELL = 5
_FILTER_IS_ON = re.compile(rb"\x9b\0\0\0\x9d\0\x02\0")
"""The records FILTERMODE and AUTOFILTERINFO, which xlrd passes over."""


def xls_details(data: bytes) -> dict[str, SheetDetails]:
    """The details of each sheet, by its name. There are none if xlrd cannot read the file."""
    import xlrd  # Only the old format needs it.

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            logfile=io.StringIO(),
            ignore_workbook_corruption=True,
        )
        formats = [
            getattr(book.format_map.get(style.format_key), "format_str", None) or ""
            for style in book.xf_list
        ]
        sheets = {sheet.name: _details(sheet, book, formats) for sheet in book.sheets()}
    except MemoryError:
        raise
    except Exception:  # It is stricter than calamine, which decides whether the file is damaged.
        return {}
    for name in book.name_map.get("_filterdatabase", ()) if _FILTER_IS_ON.search(data) else ():
        with suppress(xlrd.XLRDError):
            sheet, top, bottom, _, _ = name.area2d(clipped=False)
            sheets[sheet.name].filtered.append(range(top + 2, bottom + 1))
    return sheets


def _details(sheet: Any, book: Any, formats: list[str]) -> SheetDetails:
    details = SheetDetails()
    struck = {number for number, font in enumerate(book.font_list) if font.struck_out}
    details.merged = [_area(*bounds) for bounds in sheet.merged_cells]
    details.hidden_rows = sorted(n + 1 for n, row in sheet.rowinfo_map.items() if row.hidden)
    details.hidden_columns = [
        range(n + 1, n + 2) for n, c in sheet.colinfo_map.items() if c.hidden or not c.width
    ]
    for link in sheet.hyperlink_list:
        if link.type == "url":
            target = f"{link.url_or_path}#{link.textmark}" if link.textmark else link.url_or_path
            details.links.append(
                (_area(link.frowx, link.lrowx + 1, link.fcolx, link.lcolx + 1), target)
            )
    for row, cells in enumerate(sheet.get_rows(), 1):
        for column, cell in enumerate(cells, 1):
            details.errors += cell.ctype == _ERROR_CELL
            if cell.value != "" and 0 <= cell.xf_index < len(formats):
                if changes_digits(formats[cell.xf_index]):
                    details.formats.setdefault(row, {})[column] = formats[cell.xf_index]
                if struck:
                    runs = sheet.rich_text_runlist_map.get((row - 1, column - 1), [])
                    runs = [(0, book.xf_list[cell.xf_index].font_index), *runs]
                    if any(font in struck for _, font in runs):
                        details.struck[row, column] = _unstruck(str(cell.value), runs, struck)
    return details


def _unstruck(text: str, runs: list[tuple[int, int]], struck: set[int]) -> str:
    """Each run is where it starts and its font."""
    ends = [*(start for start, _ in runs[1:]), len(text)]
    pieces = zip(runs, ends, strict=True)
    return "".join(text[start:end] for (start, font), end in pieces if font not in struck)


def _area(top: int, bottom: int, left: int, right: int) -> Area:
    """xlrd counts from 0, and its bottom and right are past the end."""
    return Area(range(top + 1, bottom + 1), range(left + 1, right + 1))
