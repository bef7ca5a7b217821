"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, compress, islice

from ..errors import InputError
from .grid import Allowance
from .sheet import Sheet, SheetBuilder

_DELIMITERS = "\t;,|"
_ANNOUNCED = re.compile(r'"?sep=(.)"?[\t;,]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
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
    announced = _ANNOUNCED.match(text)
    delimiter = usual if is_exact else announced[1] if announced else _delimiter(text, usual)
    builder = SheetBuilder(allowance)
    lines, widths = array("L"), array("L")
    for rows, starts in _batches(text, announced.end() if announced else 0, delimiter, name):
        builder.add(rows)
        if lines or (starts and starts[-1] != builder.height):  # Else a row's line is its number.
            lines.extend(chain(range(len(lines) + 1, builder.height - len(rows) + 1), starts))
        widths.extend(map(len, rows))
    sheet = builder.sheet()
    sheet.lines = lines or sheet.numbers
    if is_exact:
        return sheet
    if _lacks_corner(sheet, widths, text):
        for column, first in zip(builder.columns, ["", *sheet.texts(0)], strict=False):
            column[0] = first
    else:
        sheet.widths = widths
    return sheet.part()


def _delimiter(text: str, usual: str) -> str:
    """The one that gives the most rows of equal width."""
    scores = {delimiter: _regularity(text, delimiter) for delimiter in _DELIMITERS}
    # Where two fit, a comma is more likely the one in the text: "60,00", "Brander, Michael".
    best = max(_DELIMITERS, key=lambda d: (scores[d][0], d == usual == "\t", scores[d][1]))
    if not scores[usual][0] and not _is_in_headings(text, best) and scores[best][0] < 0.5:
        return usual
    return best if scores[best][0] else usual


def _is_in_headings(text: str, delimiter: str) -> bool:
    return delimiter in text.lstrip().partition("\n")[0]


def _regularity(text: str, delimiter: str) -> tuple[float, int]:
    """The share of the first rows that have the commonest width above one, and that width."""
    reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=delimiter)
    widths = [len(row) for row in islice(filter(any, reader), 100)]
    counts = Counter(width for width in widths if width > 1)
    if not counts or len(widths) < 2:
        return (0.5, widths[0]) if counts else (0, 0)
    count, width = max((count, width) for width, count in counts.items())
    return count / len(widths), width


def _batches(
    text: str, start: int, delimiter: str, name: str
) -> Iterator[tuple[list[list[str]], Sequence[int]]]:
    """Some hundreds of records at a time, with the first line of each."""
    # Without `strict`, padding after a quote is allowed, and a quote left open takes all the rest.
    lines = chain(chain.from_iterable(_pieces(text, start)), [_END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    while rows := list(islice(reader, _BATCH_ROWS)):
        starts: Sequence[int] = range(line, reader.line_num + 1)
        if len(starts) > len(rows):
            heights = (1 + len(_LINE_END.findall("|".join(row))) for row in rows[:-1])
            starts = list(accumulate(heights, initial=line))
        if rows[-1] == [_END]:
            del rows[-1]
        elif rows[-1] and rows[-1][-1].endswith(_END):
            raise InputError(name, "a quoted cell is never closed", starts[-1])
        yield rows, starts[: len(rows)]
        line = reader.line_num + 1


def _pieces(text: str, start: int) -> Iterator[io.StringIO]:
    """Whole lines, a few at a time, because a StringIO takes four bytes for each character."""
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
