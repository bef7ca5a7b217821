"""The details of a binary Excel workbook, from the records that [MS-XLSB] describes."""

from collections.abc import Iterator
from struct import unpack_from

from ..grid import Allowance
from .details import BUILT_IN_FORMATS, Area, SheetDetails, changes_digits
from .parts import Parts

_ROW, _FONT, _FORMAT, _STYLE, _COLUMNS, _SHEET = 0, 43, 44, 47, 60, 156
_FILTER, _FILTER_COLUMN, _MERGED, _CELL_STYLES = 161, 163, 176, 617
_VALUES, _ERRORS = range(2, 12), (3, 11)
_IS_HIDDEN_ROW, _IS_HIDDEN_COLUMN, _IS_STRUCK = 0x10, 0x01, 0x08


class BinaryPackage(Parts):
    def details(self, allowance: Allowance) -> dict[str, SheetDetails]:
        """The details of each sheet, by its name."""
        formats, struck = _styles(b"".join(map(self._read, self._related(self._book, "styles"))))
        sheets = {}
        for kind, record in _records(self._read(self._book)):
            if kind == _SHEET:
                id, end = _string(record, 8)
                part = self._parts_of_book.get(id, "")
                data = b"".join(map(self._read, (part, *self._related(part, "table"))))
                sheets[_string(record, end)[0]] = _details(data, formats, struck, allowance)
        return sheets


def _styles(data: bytes) -> tuple[dict[int, str], set[int]]:
    """The format of each cell style that `changes_digits`, and the styles that strike out."""
    codes, fonts = dict(BUILT_IN_FORMATS), []
    styles: list[tuple[int, ...]] = []
    for kind, record in _records(data):
        if kind == _FORMAT:
            codes[str(unpack_from("<H", record)[0])] = _string(record, 2)[0]
        elif kind == _FONT:
            fonts.append(record[2] & _IS_STRUCK)
        elif kind == _CELL_STYLES:  # Those before it are the named styles.
            styles.clear()
        elif kind == _STYLE:
            styles.append(unpack_from("<HH", record, 2))
    formats = {number: codes.get(str(format), "") for number, (format, _) in enumerate(styles)}
    struck = {number for number, (_, font) in enumerate(styles) if any(fonts[font : font + 1])}
    return {number: each for number, each in formats.items() if changes_digits(each)}, struck


def _details(
    data: bytes, formats: dict[int, str], struck: set[int], allowance: Allowance
) -> SheetDetails:
    details, row, height, width, filtered = SheetDetails(), 0, 0, 0, range(0)
    for kind, record in _records(data):
        if kind in _VALUES:
            column, style = unpack_from("<IH", record)
            height, width = row, max(width, column + 1)
            details.errors += kind in _ERRORS
            if style in formats:
                details.formats.setdefault(row, {})[column + 1] = formats[style]
            if style in struck:
                details.struck[row, column + 1] = ""
        elif kind == _ROW:
            row = unpack_from("<I", record)[0] + 1
            details.hidden_rows += [row] * bool(record[11] & _IS_HIDDEN_ROW)
        elif kind == _COLUMNS and record[16] & _IS_HIDDEN_COLUMN:
            first, last = unpack_from("<II", record)
            details.hidden_columns.append(range(first + 1, last + 2))
        elif kind == _MERGED:
            details.merged.append(_area(record))
        elif kind == _FILTER:
            filtered = _area(record).rows[1:]
        elif kind == _FILTER_COLUMN:
            details.filtered.append(filtered)
    allowance.check(height * width)
    return details


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each record's kind and content."""
    place = 0
    while place < len(data):
        kind, place = _number(data, place)
        size, place = _number(data, place)
        yield kind, data[place : (place := place + size)]


def _number(data: bytes, start: int) -> tuple[int, int]:
    """A number of seven bits a byte, and where it ends."""
    number = 0
    for place in range(start, start + 4):
        number |= (data[place] & 0x7F) << 7 * (place - start)
        if data[place] < 0x80:
            break
    return number, place + 1


def _string(record: bytes, start: int) -> tuple[str, int]:
    """A counted string, and where it ends. One that is absent has the length -1."""
    end = start + 4 + 2 * max(0, unpack_from("<i", record, start)[0])
    return record[start + 4 : end].decode("utf-16-le", "replace"), end


def _area(record: bytes) -> Area:
    top, bottom, left, right = unpack_from("<4I", record)
    return Area(range(top + 1, bottom + 2), range(left + 1, right + 2))
