"""Where one table ends and another begins under it."""

from collections.abc import Iterator
from itertools import chain, compress, count, islice, takewhile
from typing import Literal

from ..sheet import DeclaredTable, Sheet
from .headers import ADVICE, LONGEST_PREAMBLE, UnclearLayout, find_header, without_margin
from .signs import (
    HeaderSigns,
    ends_in,
    has_digit,
    is_note,
    is_remark,
    kind,
    may_be_heading,
    word_share,
    words,
)

_ROWS_ABOVE = 20
_ROWS_SEARCHED = 2000
_FEW_GAPS = 5
"""With more empty rows than this among its rows, a sheet is only spaced out."""
_NAMES = frozenset({"person", "organization", "facility", "address", "country", "region", "email"})
_SURE = 3
"""How many signs of a new header leave no doubt. With one fewer it is still taken for one."""


def stacked(sheet: Sheet) -> Iterator[tuple[range, list[str]]]:
    """The rows of each table, from its title to its notes, and any doubts about its bounds."""
    declared = {
        sheet.index(table.rows.start)
        for table in sheet.declared_here()
        if not _has_neighbour(sheet, table)
    }
    gaps = sheet.rows_apart()
    suspects = {*gaps, *(index + 1 for index in sheet.lone_rows()), *declared}
    suspects.update(_headings_over_figures(sheet))
    start = 0
    doubts: list[str] = []
    above: _TableAbove | None = None
    for index in sorted(suspects):
        if index + 1 >= sheet.height:
            break
        is_parted = index in gaps or index - 1 in gaps
        is_unclear = len(gaps) <= _FEW_GAPS and is_parted and _are_words(sheet, index)
        if index not in declared and not is_unclear and not _may_be_header(sheet, index):
            continue
        above = above or _TableAbove(sheet, start)
        cut = _title_start(sheet, index)
        if cut <= above.first_record:
            continue
        signs = _SURE if index in declared else above.signs_of_another(index, cut)
        number = sheet.numbers[index]
        wording = above.wording(index) if is_unclear and signs < _SURE - 1 else "values"
        signs = _SURE - 1 if wording == "headings" else signs
        if signs >= _SURE - 1:
            yield range(start, cut), doubts
            start, doubts, above = cut, [], None
            if signs < _SURE or not _is_plain_title(sheet, cut, index):
                doubts.append(
                    f"another table is taken to begin at row {sheet.numbers[cut]}; {ADVICE}"
                )
        elif wording == "both":
            first = above.option
            doubts.append(
                UnclearLayout(
                    f"nothing shows whether row {number} is a record or heads another table: "
                    f"{first} reads it as a record, and "
                    f"{first} {_option(sheet, range(index, index + 1))} as a header"
                )
            )
        elif not doubts and (signs or wording == "unknown"):
            doubts.append(f"row {number} is read as a record, but may head another table; {ADVICE}")
    yield range(start, sheet.height), doubts


class _TableAbove:
    """The table that a row belongs to, unless the row heads another."""

    def __init__(self, sheet: Sheet, start: int) -> None:
        self._sheet = sheet
        top = sheet.part(range(start, min(sheet.height, start + 2 * LONGEST_PREAMBLE)))
        header = find_header(without_margin(top)).rows
        self.first_record = start + header.stop
        self.option = _option(sheet, range(start + header.start, self.first_record))
        """What states its header."""
        self._headers = [sheet.texts(start + index) for index in header]
        self._titles = [sheet.texts(start + index) for index in range(header.start)]
        self._typed = HeaderSigns.of(sheet, max(start, self.first_record - 1)).typed
        rows = [*self._headers, sheet.texts(min(self.first_record, sheet.height - 1))]
        self._columns = {n for texts in rows for n, text in enumerate(texts) if text}

    def signs_of_another(self, index: int, cut: int) -> int:
        """How many signs there are that a row is a header, whose title begins at `cut`."""
        sheet = self._sheet
        texts, filled = sheet.texts(index), sheet.filled(index)
        is_apart = sheet.is_apart(cut)
        has_title = cut < index and sheet.texts(cut) not in self._titles
        if texts in self._headers:
            return _SURE * (has_title and is_apart and texts == self._headers[0])
        signs = HeaderSigns.of(sheet, index)
        if (
            signs.alike
            or (signs.has_scale and not has_title)
            or (is_remark(sheet, index + 1) and not signs.unlike and signs.word_share < 1)
        ):
            return 0
        if self._has_values(index):
            return 0
        # A glossary of headings has them for values.
        is_wordy = signs.word_share > 0.5 > word_share(sheet.filled(cut - 1))
        known = {text for header in self._headers for text in header if text}
        is_familiar = len(known.intersection(filled)) * 2 >= len(filled)
        if not (is_wordy or is_familiar or (signs.unlike and is_apart)):
            return 0
        rows = (texts, sheet.texts(index + 1))
        columns = {n for each in rows for n, text in enumerate(each) if text}
        total = (
            is_wordy * (2 + (signs.word_share == 1 and is_apart))
            + 2 * is_familiar
            + min(len(signs.unlike), 2)
            + (
                bool(signs.unlike)
                and is_apart
                and not is_wordy
                and self._is_first_word(index, signs)
            )
            + bool(signs.unlike - self._typed)
            + (columns != self._columns)
            + (has_title and is_apart)
        )
        is_plain = is_apart and (is_wordy or is_familiar) and len(set(filled)) * 2 > len(filled)
        has_holes = columns - {0} != {n for n, text in enumerate(texts) if text} - {0}
        return (
            total
            if is_plain and (signs.unlike or (has_title and not has_holes))
            else min(total, _SURE - 1)
        )

    def wording(self, index: int) -> Literal["values", "headings", "both", "unknown"]:
        """What the words of a row look like, where there are no figures to go by."""
        sheet = self._sheet
        filled = sheet.filled(index)
        if (
            sheet.is_bold(index) > sheet.is_bold(index + 1)
            and sheet.texts(index) not in self._headers
        ):
            return "headings"
        pairs = zip(sheet.texts(index), sheet.texts(index + 1), strict=True)
        is_repeated = any(own and own == under for own, under in pairs)
        if is_repeated or sheet.texts(index) in self._headers or self._has_values(index):
            return "values"
        rows = (*range(max(self.first_record, index - _ROWS_ABOVE), index), index + 1)
        around = [sheet.filled(n) for n in rows if not is_remark(sheet, n)]
        tops = self._headers[-1] if self._headers else [""] * sheet.width
        cells = zip(sheet.texts(index), tops, strict=True)
        known = [text for text, top in cells if may_be_heading(text) and not ends_in(top, "sorts")]
        if any(kind(text) in _NAMES for text in filled if text not in known):
            return "values"
        used = [{n for n, text in enumerate(sheet.texts(i)) if text} for i in (index, index + 1)]
        is_wider = known and used[0] == used[1] and not used[0] <= self._columns
        are_capitals = [all(map(str.isupper, row)) for row in (*self._headers[-1:], filled)]
        if is_wider or (all(are_capitals) and not any(map(str.isupper, chain(*around)))):
            return "headings"
        # A glossary has such words for its values.
        if sum(map(may_be_heading, chain(*around))) * 3 > sum(map(len, around)):
            return "unknown"
        named = [n for n, texts in enumerate(sheet.columns) if kind(texts[rows[0]]) in _NAMES]
        is_among_names = any(sheet.columns[n][index] in known for n in named)
        if len(known) * 2 + is_among_names > len(filled):
            return "headings"
        if sheet.is_bold(self.first_record - 1):  # Its author would have set a header in bold.
            return "values"
        return "both" if word_share(filled) == 0.5 else "unknown"

    def _has_values(self, index: int) -> bool:
        """Whether some of a row's texts are values in the same columns of the rows around it."""
        below = range(index + 2, min(self._sheet.height, index + _ROWS_ABOVE))
        above = range(max(self.first_record, index - _ROWS_ABOVE), index)
        rows = (*above, *takewhile(lambda n: not self._sheet.is_apart(n), below))
        known = {text for header in self._headers for text in header}
        repeated = [
            any(column[index] == column[n] for n in rows)
            for column in self._sheet.columns
            if column[index] and column[index] not in known
        ]
        return sum(repeated) * 2 >= len(self._sheet.filled(index))

    def _is_first_word(self, index: int, signs: HeaderSigns) -> bool:
        """Whether a row's words stand where the records just above it have none."""
        rows = range(max(self.first_record, index - _ROWS_ABOVE), index)
        texts = (self._sheet.columns[column][row] for column in signs.unlike for row in rows)
        return not signs.unlike <= self._typed or all(
            not text or has_digit(text) or is_note(text) or is_remark(self._sheet, index - 1)
            for text in texts
        )


def _headings_over_figures(sheet: Sheet) -> Iterator[int]:
    """Rows of usual headings over figures, which need no empty row above them to head a table."""
    firsts = sheet.columns[0][:_ROWS_SEARCHED]
    known = compress(count(), map(words("headings").__contains__, map(str.lower, firsts)))
    for index in islice(known, _ROWS_ABOVE):
        is_inner = 1 < index < sheet.height - 1 and word_share(sheet.filled(index)) > 0.6
        if is_inner and HeaderSigns.of(sheet, index).unlike:
            yield index


def _option(sheet: Sheet, header: range) -> str:
    numbers = dict.fromkeys(sheet.numbers[n] for n in (*header[:1], *header[-1:]))
    rows = "-".join(map(str, numbers)) or "0"
    return f"--header-rows '{sheet.name}={rows}'" if sheet.name else f"--header-rows {rows}"


def _has_neighbour(sheet: Sheet, table: DeclaredTable) -> bool:
    """Whether another declared table runs past a table's top, so that no row parts them."""
    return any(table.rows.start in other.rows[1:] for other in sheet.declared_here())


def _may_be_header(sheet: Sheet, index: int) -> bool:
    """A quick look, since some files have an empty line after every record."""
    texts, under = sheet.texts(index), sheet.texts(min(index + 2, sheet.height - 1))
    if any(text.isdigit() and len(text) > 4 for text in texts) or is_remark(sheet, index):
        return False
    if next(filter(None, texts)).endswith((":", "：")):
        return False
    if index and sheet.is_apart(index - 1) and is_remark(sheet, index - 1):  # Under a title.
        return True
    pairs = [*zip(texts, sheet.texts(index + 1), strict=True), *zip(texts, under, strict=True)]
    is_unlike = any(
        a and not a[0].isdigit() and (b[:1].isdigit() or has_digit(b) > has_digit(a))
        for a, b in pairs
    )
    return is_unlike or word_share(sheet.filled(index)) >= 0.5 or _has_years(texts)


def _are_words(sheet: Sheet, index: int) -> bool:
    """Whether a row and the next have only words, which cannot show whether one is a header."""
    rows = [sheet.filled(index), sheet.filled(index + 1)]
    is_wordy = all(len(row) > 1 and not any(map(has_digit, row)) for row in rows)
    return is_wordy and not sheet.is_apart(index + 1)


def _has_years(texts: list[str]) -> bool:
    return sum(text[:2] in ("19", "20", "平成", "令和") and len(text) < 8 for text in texts) > 1


def _title_start(sheet: Sheet, header: int) -> int:
    """Where the title and the notes that belong to a header begin."""
    cut, has_title = header, False
    for index in range(header - 1, max(0, header - 8), -1):
        text = sheet.filled(index)[0]
        if not is_remark(sheet, index) or (has_title and sheet.is_apart(index + 1)):
            break
        is_footnote = is_note(text) and sheet.is_apart(index + 1) and not sheet.is_apart(index)
        if is_footnote and not is_remark(sheet, index - 1):
            break
        has_title |= not is_note(text)
        if sheet.is_apart(index) and (has_title or not sheet.is_apart(header)):
            cut = index
    return cut


def _is_plain_title(sheet: Sheet, cut: int, header: int) -> bool:
    """One cell right above a header is its title. Further up, it could be a sparse record."""
    titles = [index for index in range(cut, header) if not is_note(sheet.filled(index)[0])]
    return len(titles) < 2 and not any(map(sheet.is_apart, range(cut + 1, header + 1)))
