"""The details of a binary Excel workbook, from the records that [MS-XLSB] describes."""

from collections.abc import Iterator
from struct import unpack_from

from ..areas import Area
from ..grid import Allowance
from .binary import CellStyles, RichText, wide
from .details import RowFilter, SheetDetails
from .parts import Parts

_FONT, _FORMAT, _STYLE, _CELL_STYLES, _STRING, _SHEET = 43, 44, 47, 617, 19, 156
_ROW, _COLUMNS, _MERGED, _LINK = 0, 60, 176, 494
_FILTER, _FILTER_COLUMN, _FILTER_VALUE, _VIEW, _VIEW_END = 161, 163, 167, 423, 424
_SHARED, _RICH = 7, 62
_VALUES, _ERRORS = frozenset({*range(2, 12), _RICH}), (3, 11)
_IS_HIDDEN_ROW, _IS_HIDDEN_COLUMN, _HAS_RUNS = 0x10, 0x01, 0x01


class BinaryPackage(Parts):
    def details(self, allowance: Allowance) -> dict[str, SheetDetails]:
        """The details of each sheet, by its name."""
        styles, sheets = self._styles(), {}
        for kind, record in _records(self._read(self._book)):
            if kind == _SHEET:
                id, end = _string(record, 8)
                part = self._parts_of_book.get(id, "")
                data = b"".join(map(self._read, (part, *self._related(part, "table"))))
                details = _details(data, styles, self._link_targets(part), allowance)
                sheets[_string(record, end)[0]] = details
        return sheets

    def _styles(self) -> CellStyles:
        styles = CellStyles()
        for kind, record in _records(self._read_related(self._book, "styles")):
            if kind == _FORMAT:
                styles.codes[str(unpack_from("<H", record)[0])] = _string(record, 2)[0]
            elif kind == _FONT:
                styles.fonts.append(unpack_from("<2xHH", record))
            elif kind == _CELL_STYLES:  # Those before it are the named styles.
                styles.styles.clear()
            elif kind == _STYLE:
                styles.styles.append(unpack_from("<HH", record, 2)[::-1])
        if styles.strikes_any:
            records = _records(self._read_related(self._book, "sharedStrings"))
            texts = (_rich_text(record) for kind, record in records if kind == _STRING)
            styles.strings = {number: text for number, text in enumerate(texts) if text}
        return styles


def _details(
    data: bytes, styles: CellStyles, targets: dict[str, str], allowance: Allowance
) -> SheetDetails:
    details, row, height, width = SheetDetails(), 0, 0, 0
    records, left = _records(data), 0
    values: set[str] = set()
    for kind, record in records:
        if kind in _VALUES:
            column, style = unpack_from("<IH", record)
            height, width = row, max(width, column + 1)
            details.errors += kind in _ERRORS
            text = _rich_text(record[8:]) if kind == _RICH else None
            if kind == _SHARED:
                text = styles.strings.get(unpack_from("<I", record, 8)[0])
            styles.note(details, row, column + 1, style, text)
        elif kind == _ROW:
            row = unpack_from("<I", record)[0] + 1
            details.hidden_rows += [row] * bool(record[11] & _IS_HIDDEN_ROW)
        elif kind == _COLUMNS:
            first, last, size = unpack_from("<3I", record)
            if not size or record[16] & _IS_HIDDEN_COLUMN:
                details.hidden_columns.append(range(first + 1, last + 2))
        elif kind == _MERGED:
            details.merged.append(_area(record))
        elif kind == _LINK:
            id, end = _string(record, 16)
            if target := targets.get(id):
                place = _string(record, end)[0]
                details.links.append((_area(record), f"{target}#{place}" if place else target))
        elif kind == _VIEW:  # Its filter is saved, and not applied.
            next((None for kind, _ in records if kind == _VIEW_END), None)
        elif kind == _FILTER:
            rows, columns = _area(record)
            left = columns.start
            details.filters.append(RowFilter(rows[1:], {}))
        elif kind == _FILTER_COLUMN:
            values = details.filters[-1].shown[left + unpack_from("<I", record)[0]] = set()
        elif kind == _FILTER_VALUE:
            values.add(_string(record, 0)[0])
    details.filters = [each for each in details.filters if each.shown]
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
    return wide(record[start + 4 : end]), end


def _rich_text(record: bytes) -> RichText | None:
    if not record[0] & _HAS_RUNS:
        return None
    end = _string(record, 1)[1]
    return RichText(record[5:end], record[end + 4 :][: 4 * unpack_from("<I", record, end)[0]])


def _area(record: bytes) -> Area:
    top, bottom, left, right = unpack_from("<4I", record)
    return Area(range(top + 1, bottom + 2), range(left + 1, right + 2))
