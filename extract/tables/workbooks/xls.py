"""The details of an Excel 97-2003 workbook, through xlrd."""

import io
from typing import Any

from .details import Area, SheetDetails, changes_digits

_ERROR_CELL = 5


def xls_details(data: bytes) -> dict[str, SheetDetails]:
    """The details of each sheet, by its name."""
    import xlrd  # Only the old format needs it.

    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    formats = [
        book.format_map[style.format_key].format_str or ""
        if style.format_key in book.format_map
        else ""
        for style in book.xf_list
    ]
    struck = [book.font_list[style.font_index].struck_out for style in book.xf_list]
    return {sheet.name: _details(sheet, formats, struck) for sheet in book.sheets()}


def _details(sheet: Any, formats: list[str], struck: list[bool]) -> SheetDetails:
    details = SheetDetails()
    details.merged = [_area(*bounds) for bounds in sheet.merged_cells]
    details.hidden_rows = sorted(n + 1 for n, row in sheet.rowinfo_map.items() if row.hidden)
    details.hidden_columns = [range(n + 1, n + 2) for n, c in sheet.colinfo_map.items() if c.hidden]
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
                if struck[cell.xf_index]:
                    details.struck_rows.append(row)
    return details


def _area(top: int, bottom: int, left: int, right: int) -> Area:
    """xlrd counts from 0, and its bottom and right are past the end."""
    return Area(range(top + 1, bottom + 1), range(left + 1, right + 1))
