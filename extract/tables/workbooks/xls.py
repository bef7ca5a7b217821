"""The details of an Excel 5 to 2003 workbook, from the records that [MS-XLS] describes.

It looks at no record that it does not need, so that it reads whatever calamine does.
"""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from struct import unpack_from

from ..areas import Area
from ..grid import Allowance
from .binary import CellStyles, RichText, wide
from .details import RowFilter, SheetDetails

_BEGIN, _END, _CONTINUE, _PASSWORD = 0x809, 0x0A, 0x3C, 0x2F
_FONT, _FORMAT, _STYLE, _SHEET, _STRINGS, _NAME = 0x31, 0x41E, 0xE0, 0x85, 0xFC, 0x18
_ROW, _COLUMNS, _LINK = 0x208, 0x7D, 0x1B8
_FILTER_IS_ON, _CONDITION, _NEWER_CONDITION = 0x9B, 0x9E, 0x87E
_SHARED, _NUMBERS, _FORMULA, _TRUTH_OR_ERROR = 0xFD, 0xBD, 0x06, 0x205
_VALUES = frozenset({_SHARED, _FORMULA, _TRUTH_OR_ERROR, 0x203, 0x204, 0x27E, 0xD6})
_IS_HIDDEN_ROW, _IS_HIDDEN_COLUMN = 0x20, 0x01
_IS_WIDE, _HAS_RUBY, _HAS_RUNS = 0x01, 0x04, 0x08
_NO_FONT = 4
"""Fonts are numbered 0, 1, 2, 3, 5 and so on."""
_FILTER_NAME = re.compile(rb"(?:\0\r|\x01\r\0|\0_FilterDatabase)[;\[{]..(.{8})", re.S)
"""The built-in name of a filter's range, and then that range."""
_URL_MONIKER = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b")
_EQUALS, _DOUBLE, _STRING = 2, 4, 6


def xls_details(data: bytes, allowance: Allowance) -> list[SheetDetails]:
    """The details of each sheet, in order."""
    import olefile  # Only the old format needs it.

    with olefile.OleFileIO(io.BytesIO(data)) as file:
        stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    is_unicode = stream[4:6] != b"\0\x05"  # As it is since Excel 97.
    styles, starts, filters = CellStyles(), [], {}
    for kind, (record, *more) in _records(stream, 0):
        with suppress(struct.error, IndexError):  # A record that is cut short says nothing.
            if kind == _PASSWORD:
                raise ValueError("it is encrypted")
            if kind == _FONT:
                styles.fonts += [unpack_from("<2xH2xH", record)] * (
                    1 + (len(styles.fonts) == _NO_FONT)
                )
            elif kind == _FORMAT:
                code = _text(record, 4, record[2]) if is_unicode else record[3:].decode("latin-1")
                styles.codes[str(unpack_from("<H", record)[0])] = code
            elif kind == _STYLE:
                styles.styles.append(unpack_from("<HH", record))
            elif kind == _SHEET:
                starts.append(unpack_from("<I", record)[0])
            elif kind == _STRINGS and styles.strikes_any:
                styles.strings.update(_rich_strings([record[8:], *more]))
            elif kind == _NAME and (name := _FILTER_NAME.fullmatch(record, 14)):
                filters[unpack_from("<H", record, 8)[0]] = _area(name[1])
    return [
        _details(_records(stream, start), styles, filters.get(number), allowance)
        for number, start in enumerate(starts, 1)
    ]


def _details(
    records: Iterator[tuple[int, list[bytes]]],
    styles: CellStyles,
    filtered: Area | None,
    allowance: Allowance,
) -> SheetDetails:
    details, height, width = SheetDetails(), 0, 0
    shown: dict[int, set[str]] = {}
    for kind, (record, *_) in records:
        with suppress(struct.error, IndexError):
            if kind in _VALUES:
                row, column, style = unpack_from("<3H", record)
                height, width = max(height, row + 1), max(width, column + 1)
                shared = unpack_from("<I", record, 6)[0] if kind == _SHARED else -1
                styles.note(details, row + 1, column + 1, style, styles.strings.get(shared))
                details.errors += _is_error(kind, record)
            elif kind == _NUMBERS:
                row, first = unpack_from("<HH", record)
                for column, (style,) in enumerate(struct.iter_unpack("<H4x", record[4:-2]), first):
                    styles.note(details, row + 1, column + 1, style)
            elif kind == _ROW and record[12] & _IS_HIDDEN_ROW:
                details.hidden_rows.append(unpack_from("<H", record)[0] + 1)
            elif kind == _COLUMNS:
                first, last, size = unpack_from("<3H", record)
                if not size or record[8] & _IS_HIDDEN_COLUMN:
                    details.hidden_columns.append(range(first + 1, last + 2))
            elif kind == _LINK and _URL_MONIKER in record:
                details.links.append((_area(record), _address(record)))
            elif kind == _FILTER_IS_ON and filtered:
                details.filters.append(RowFilter(filtered.rows[1:], shown))
            elif kind == _CONDITION and filtered:
                shown[filtered.columns.start + unpack_from("<H", record)[0]] = _shown(record)
            elif kind == _NEWER_CONDITION and filtered:
                shown[filtered.columns.start + unpack_from("<H", record, 12)[0]] = set()
    allowance.check(height * width)
    return details


def _records(stream: bytes, place: int) -> Iterator[tuple[int, list[bytes]]]:
    """The kind and the pieces of each record of the workbook, or of a sheet without its charts."""
    depth, last, pieces = 0, 0, [b""]
    while place + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, place)
        record = stream[place + 4 : (place := place + 4 + size)]
        if kind == _CONTINUE:
            pieces.append(record)
            continue
        if depth == 1:
            yield last, pieces
        depth += (kind == _BEGIN) - (kind == _END)
        if depth <= 0:
            return
        last, pieces = kind, [record]
    yield last, pieces


def _rich_strings(pieces: list[bytes]) -> Iterator[tuple[int, RichText]]:
    """The shared strings that have fonts of their own, by number."""
    data, place = b"".join(pieces), 0
    sizes, end = map(len, pieces), 0
    for number in count():
        if place + 3 > len(data):
            return
        length, flags = unpack_from("<HB", data, place)
        runs = 4 * unpack_from("<H", data, place + 3)[0] if flags & _HAS_RUNS else 0
        place += 3 + 2 * bool(flags & _HAS_RUNS)
        ruby = unpack_from("<I", data, place)[0] if flags & _HAS_RUBY else 0
        place += 4 * bool(flags & _HAS_RUBY)
        text = ""
        while end < place:
            end += next(sizes, len(data))
        while length:
            if (
                place >= end
            ):  # Where letters go on in another piece, it says again how wide they are.
                flags, place, end = data[end], end + 1, end + next(sizes, len(data))
            size = 1 + (flags & _IS_WIDE)
            taken = min(length, (end - place) // size) or 1
            letters = data[place : (place := place + taken * size)]
            text += letters.decode("utf-16-le" if size == 2 else "latin-1", "surrogatepass")
            length -= taken
        if runs:
            letters = text.encode("utf-16-le", "surrogatepass")
            yield number, RichText(letters, data[place : place + runs])
        place += runs + ruby


def _text(record: bytes, start: int, length: int) -> str:
    """Some letters, after the byte that says how wide they are."""
    letters = record[start + 1 :]
    return wide(letters[: 2 * length]) if record[start] & 1 else letters[:length].decode("latin-1")


def _is_error(kind: int, record: bytes) -> bool:
    if kind == _FORMULA:
        return record[6] == 2 and record[12:14] == b"\xff\xff"
    return kind == _TRUTH_OR_ERROR and record[7] == 1


def _address(link: bytes) -> str:
    """A link's URL, and after it the place in that page, if it has one."""
    rest = link.partition(_URL_MONIKER)[2]
    end = 4 + unpack_from("<I", rest)[0]
    url, place = (wide(each).partition("\0")[0] for each in (rest[4:end], rest[end + 4 :]))
    return f"{url}#{place}" if place else url


def _shown(condition: bytes) -> set[str]:
    """The one or two values that a filter lets through, unless it is of another sort."""
    values, place = set(), 24
    for test in (condition[4:14], condition[14:24]):
        if test[:2] == bytes([_STRING, _EQUALS]):
            values.add(_text(condition, place, test[6]))
            place += 1 + test[6] * (1 + (condition[place] & _IS_WIDE))
        elif test[:2] == bytes([_DOUBLE, _EQUALS]):
            values.add(f"{unpack_from('<d', test, 2)[0]:.15g}")
        elif test[0]:
            return set()
    return values


def _area(record: bytes) -> Area:
    top, bottom, left, right = unpack_from("<4H", record)
    return Area(range(top + 1, bottom + 2), range(left % 256 + 1, right % 256 + 2))
