"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import accumulate, chain, compress, islice

from ..errors import InputError
from .csv_dialects import CsvDialect, csv_dialect, first_stray, with_quotes_doubled
from .grid import Allowance
from .sheet import Sheet, SheetBuilder

_ANNOUNCED = re.compile(r'"?sep=(.)"?[\t;,]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_GUARDED = re.compile(r'^="([^"]*)"$')
_NEVER_CLOSED = "a quoted cell is never closed"
_UNCLEAR = 'a stray quote leaves its cells unclear: within quotes, write ""'
_START = 100_000
_BATCH_ROWS = 1024
_BATCH_TEXT = 1 << 18
_END = "\ud800"
"""Put after the last line. No decoded text has it, so in a cell it shows a quote left open."""

# The csv module has only a global limit on a cell, 128 KB, which the size of the input replaces.
csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))


def delimited_sheet(
    text: str, usual: str, allowance: Allowance, name: str, *, is_exact: bool = False
) -> Sheet:
    """The cells of a CSV or TSV file. Unless `is_exact`, the usual delimiter is only a hint."""
    if announced := None if is_exact else _ANNOUNCED.match(text):
        text, usual = text[announced.end() :], announced[1]
    if is_exact:
        return _read(text, CsvDialect(usual), allowance, name)
    sheet = None
    start = text[: text.rfind("\n", 0, _START) + 1] if len(text) > _START else ""
    if start and (dialect := csv_dialect(start, usual, is_stated=bool(announced))).is_plain:
        # A strict reader finds a stray quote further on at no cost, which a search does not.
        with suppress(csv.Error):
            sheet = _read(text, dialect, copy(allowance), name, is_strict=True)
    if sheet is None:
        dialect = csv_dialect(text, usual, is_stated=bool(announced))
        read = _read if not dialect.has_stray_quotes else _read_with_stray_quotes
        sheet = read(text, dialect, allowance, name)
    if '="' in text[:_START]:  # Exports write ="007" to keep Excel from dropping the zeros.
        sheet.columns = [[_GUARDED.sub(r"\1", each) for each in texts] for texts in sheet.columns]
    if _lacks_corner(sheet, sheet.widths, text):
        tops = zip(["", *sheet.texts(0)], sheet.columns, strict=False)
        sheet.columns, sheet.widths = [[top, *column[1:]] for top, column in tops], ()
    return sheet.part()


def _read(
    text: str, dialect: CsvDialect, allowance: Allowance, name: str, *, is_strict: bool = False
) -> Sheet:
    builder = SheetBuilder(allowance)
    lines, widths = array("L"), array("L")
    for rows, starts in _batches(text, dialect, name, is_strict):
        builder.add(rows)
        if lines or (starts and starts[-1] != builder.height):  # Else a row's line is its number.
            lines.extend(chain(range(len(lines) + 1, builder.height - len(rows) + 1), starts))
        widths.extend(map(len, rows))
    sheet = builder.sheet()
    sheet.lines, sheet.widths = lines or sheet.numbers, widths
    sheet.separator = dialect.delimiter
    return sheet


def _read_with_stray_quotes(
    text: str, dialect: CsvDialect, allowance: Allowance, name: str
) -> Sheet:
    """Each is taken for text, if the lines that have one then have as many cells as most."""
    mended = with_quotes_doubled(text, dialect.delimiter)
    if (left := first_stray(mended, dialect.delimiter, '"')) is not None:
        cause = _UNCLEAR if '"' in mended[left + 1 :] else _NEVER_CLOSED
        raise InputError(name, cause, len(_LINE_END.findall(mended, 0, left)) + 1)
    sheet = _read(mended, dialect, allowance, name)
    pairs = zip(_LINE_END.split(text), _LINE_END.split(mended), strict=True)
    changed = [n for n, (old, new) in enumerate(pairs, 1) if old != new]
    usual = Counter(filter(None, sheet.widths)).most_common(1)[0][0]
    for line in changed:
        if sheet.widths[bisect_right(sheet.lines or (), line) - 1] != usual:
            raise InputError(name, _UNCLEAR, line)
    sheet.doubts = [f"line {changed[0]} has a stray quote, which is read as text"]
    return sheet


def _batches(
    text: str, dialect: CsvDialect, name: str, is_strict: bool
) -> Iterator[tuple[list[list[str]], Sequence[int]]]:
    """Some hundreds of records at a time, with the first line of each."""
    # Without `strict`, padding after a quote is allowed, and a quote left open takes all the rest.
    if dialect.escape:  # The csv module would drop a backslash that escapes nothing: C:\Users.
        special = re.escape(f"\\{dialect.delimiter}{dialect.quote}")
        text = re.sub(rf"(\\[{special}])|\\", lambda found: found[1] or "\\\\", text)
    reader = csv.reader(
        chain(chain.from_iterable(_pieces(text)), [_END]),
        delimiter=dialect.delimiter,
        quotechar=dialect.quote,
        quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        escapechar=dialect.escape,
        skipinitialspace=True,
        strict=is_strict,
    )
    line = 1
    while rows := list(islice(reader, _BATCH_ROWS)):
        starts: Sequence[int] = range(line, reader.line_num + 1)
        if len(starts) > len(rows):
            heights = (1 + len(_LINE_END.findall("|".join(row))) for row in rows[:-1])
            starts = list(accumulate(heights, initial=line))
        if rows[-1] == [_END]:
            del rows[-1]
        elif rows[-1] and rows[-1][-1].endswith(_END):
            raise InputError(name, _NEVER_CLOSED, starts[-1])
        yield rows, starts[: len(rows)]
        line = reader.line_num + 1


def _pieces(text: str) -> Iterator[io.StringIO]:
    """Whole lines, a few at a time, because a StringIO takes four bytes for each character."""
    start = 0
    while start < len(text):
        line_end = _LINE_END.search(text, start + _BATCH_TEXT)
        end = line_end.end() if line_end else len(text)
        yield io.StringIO(text[start:end], newline="")
        start = end


def _lacks_corner(sheet: Sheet, widths: Sequence[int], text: str) -> bool:
    """Whether each row begins with a name that has no heading, as R's write.table leaves it."""
    if sheet.height < 2 or set(widths[1:]) - {0} != {widths[0] + 1} or not any(sheet.columns[-1]):
        return False
    names = list(compress(sheet.columns[0][1:], widths[1:]))
    if not all(names) or len(set(names)) < len(names) or not all(sheet.texts(0)[:-1]):
        return False
    if all(map(str.isdigit, names)):
        return not re.search(
            r"(?i)(?:\b(?:id|no|code|year|rank)|[#号ド年位])\W*$", sheet.columns[0][0]
        )
    return widths[0] > 1 and all(line.startswith('"') for line in text[:9999].splitlines()[:2])
