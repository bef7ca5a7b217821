"""Finding a table's header among titles, notes and records, and all of its levels."""

import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, count, groupby, pairwise, takewhile

from ...rdf.names import local_name
from ...values.spelling import DASHES
from ..grid import Cell
from ..sheet import Sheet
from .signs import (
    HeaderSigns,
    has_digit,
    is_figure,
    is_heading_word,
    is_key,
    is_note,
    is_provenance,
    is_remark,
    is_written_otherwise,
    may_be_heading,
    may_be_key,
    unit_in,
    word_share,
    words,
)

LONGEST_PREAMBLE = 200
ADVICE = "--header-rows says which rows are the header"

_KEY_SHARE = 0.5
_ROWS_COMPARED = 30
_MOST_STRAY_ROWS = 5


class UnclearLayout(str):
    """A doubt with no likelier side. A sheet that has one is refused until the user settles it."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Header:
    """The rows that head a table. It has none if the table begins with its records."""

    rows: range
    doubts: tuple[str, ...] = ()


def find_header(sheet: Sheet) -> Header:
    """The header of the first table on a sheet."""
    anchor, unsure = _anchor(sheet)
    if lower := _header_under(sheet, anchor):
        anchor, unsure = lower, anchor if unsure is None else unsure
    is_data = HeaderSigns.of(sheet, anchor).is_data or _has_values(sheet, anchor)
    if is_data and not is_upper_level(sheet, anchor):
        doubt = f"row {sheet.numbers[anchor]} is data, not headings, so the columns are numbered"
        return Header(range(anchor, anchor), (doubt,))
    top = anchor
    while top and is_upper_level(sheet, top - 1):
        top -= 1
    rows = range(top, last_level(sheet, anchor) + 1)
    number = sheet.numbers[top]
    if unsure is None or unsure >= top:
        if len(rows) > 1 or rows.stop == sheet.height or _shows_headings(sheet, top):
            return Header(rows)
        doubt = f"row {number} is read as the header, though nothing shows that it is one"
        return Header(rows, (f"{doubt}; --header-rows 0 reads it as a record",))
    first = sheet.numbers[unsure]
    return Header(
        rows, (f"row {number} is read as the header, and row {first} as a note; {ADVICE}",)
    )


def _header_under(sheet: Sheet, index: int) -> int | None:
    """A plain header under scattered words, or under the totals that people keep in sight."""
    if word_share(sheet.filled(index)) >= 0.5:
        return None
    is_data = all(map(is_figure, sheet.filled(index)[1:]))
    for lower in range(index + 1, min(index + _MOST_STRAY_ROWS + 1, sheet.height - 1)):
        is_full = len(sheet.filled(lower - 1)) == sheet.width
        if lower > index + 2 * is_data and (is_full or sheet.is_apart(lower)):
            break
        if word_share(filled := sheet.filled(lower)) > 0.5 and len(filled) * 2 > sheet.width > 1:
            signs = HeaderSigns.of(sheet, lower)
            is_own = not any(is_upper_level(sheet, n) for n in (index, lower - 1))
            return lower if signs.unlike and not signs.alike and is_own else None
    return None


def _has_values(sheet: Sheet, index: int) -> bool:
    """Whether a row has no heading, and has values or codes like those in the rows under it."""
    texts = sheet.texts(index)
    if not texts[0] or any(
        may_be_key(text) or may_be_heading(text) for text in filter(None, texts)
    ):
        return False
    rows = (sheet.texts(n) for n in range(index + 1, min(sheet.height, index + _ROWS_COMPARED)))
    columns = zip(*(row for row in rows if row != texts), strict=True)
    like = sum(
        top in rest or (has_digit(top) and len(rest) > 1 and {*map(_form, rest)} == {_form(top)})
        for top, rest in zip(texts, columns, strict=False)
        if top
    )
    return like * 3 >= len(texts) > 1 and not HeaderSigns.of(sheet, index).unlike


def _form(code: str) -> str:
    return re.sub(r"\d", "0", code)


def _shows_headings(sheet: Sheet, index: int) -> bool:
    """Whether anything but its place tells a row from the records under it."""
    signs, filled = HeaderSigns.of(sheet, index), sheet.filled(index)
    if signs.word_share > 0.5 or sheet.is_bold(index) > sheet.is_bold(index + 1):
        return True
    below = range(index + 1, min(sheet.height, index + _ROWS_COMPARED))
    columns = [(texts[index], [texts[n] for n in below if texts[n]]) for texts in sheet.columns]
    like = signs.alike & signs.typed | {n for n, (top, rest) in enumerate(columns) if top in rest}
    if like and len(like) >= len(signs.unlike):
        return False
    if signs.unlike or not sheet.columns[0][index]:
        return True
    named = sum(may_be_key(text) or may_be_heading(text) for text in filled)
    unlike = sum(is_written_otherwise(top, values) for top, values in columns)
    return max(named, unlike) >= _KEY_SHARE * len(filled) or named > 2


def without_margin(sheet: Sheet) -> Sheet:
    """Move the titles and notes that stand to the left of a table into its first column."""
    while sheet.width > 2 and not sheet.markup and not all(sheet.columns[0]):
        margin, second = sheet.columns[0], list(sheet.columns[1])
        rows = list(compress(count(), margin))
        outer = (*takewhile(partial(is_remark, sheet), range(sheet.height)),)
        outer += (*takewhile(partial(is_remark, sheet), reversed(range(sheet.height))),)
        if not {*rows} <= {*outer} or any(second[n] not in ("", margin[n]) for n in rows):
            break
        for index in rows:
            second[index] = margin[index]
        sheet = replace(sheet, columns=[second, *sheet.columns[2:]], places=sheet.places[1:])
    return sheet


def last_level(sheet: Sheet, index: int) -> int:
    """The lowest row of the header that a row is in."""
    while is_upper_level(sheet, index):
        index += 1
    return index


def is_unit_row(sheet: Sheet, index: int) -> bool:
    """Whether a row gives the units of the columns of numbers under it."""
    first = sheet.columns[0][index]
    if index + 1 >= sheet.height or not (_is_unit_label(sheet, index) or unit_in(first)):
        return False
    cells = sheet.row(index).cells
    own = {n for n, cell in enumerate(cells) if cell.text and cell.row == sheet.numbers[index]}
    own -= {0} if _is_unit_label(sheet, index) else set()
    units = {column for column in own if unit_in(cells[column].text)}
    dashes = {column for column in own if not cells[column].text.strip(DASHES + "－")}
    others = own - units - dashes
    if dashes and own == dashes:  # No column has a unit.
        return True
    if any(is_figure(cells[column].text) for column in others) or len(units) <= len(others):
        return False
    typed = HeaderSigns.of(sheet, index).typed
    return len(units & typed) * 2 >= len(units) and others <= typed


def is_upper_level(sheet: Sheet, index: int) -> bool:
    """Whether a row of headings has more headings under it."""
    if index + 2 >= sheet.height:
        return False
    top, under = sheet.row(index).cells, sheet.row(index + 1).cells
    groups = _groups(top, under)
    is_merged = any(top[group[0]] is top[group[1]] for group in groups)
    if is_remark(sheet, index) and not _is_lone_level(sheet, index, groups, is_merged):
        return False
    reaches_down = any(a is b and a.text for a, b in zip(top, under, strict=True))
    if _is_tall(sheet, index) and not _is_tall(sheet, index + 2):
        return True
    has_stub = reaches_down or under[0].is_empty
    is_lone = len(sheet.filled(index + 1)) == 1
    if (is_lone or sheet.is_apart(index + 1)) and not has_stub:
        return False
    signs = HeaderSigns.of(sheet, index + 1)
    if (signs.alike and not (reaches_down and is_merged)) or is_unit_row(sheet, index + 1):
        return False
    if signs.has_scale and not (has_stub or is_heading_word(under[0].text)):
        return False
    if _continues_headings(top, under, signs):
        return True
    if not groups:  # The same headings in another language, or a remark on some of them.
        is_wordy = signs.word_share > 0.6 and word_share(sheet.filled(index)) > 0.6
        is_repeated = any(a.text and a.text == b.text for a, b in pairwise(top))
        is_remarked = is_repeated and (has_stub or top[0].is_empty)
        is_spelt = any(map(_spells_out, top, under))
        if signs.unlike:
            return not is_lone and (
                is_wordy or is_remarked or (is_spelt and signs.unlike == signs.typed)
            )
        scripts = {
            tuple({cell.text.isascii() for cell in row if cell.text}) for row in (top, under)
        }
        is_translated = scripts == {(True,), (False,)}
        return is_wordy and is_translated and word_share(sheet.filled(index + 2)) < 0.5
    is_spelt_out = any(top[group[1]].text for group in groups)
    repeats = len({tuple(under[n].text for n in group) for group in groups}) < len(groups)
    # Under a corner that a higher level fills, a row with a first cell is a record.
    has_stub |= top[0].is_empty and not (index and _is_stubbed(sheet, index - 1))
    # One word with room beside it is as likely the end of a line of the preamble.
    if not (is_spelt_out or has_stub or len(groups) > 1):
        return False
    evidence = min(len(signs.unlike), 2) + 2 * (signs.word_share >= 0.5)
    return evidence + has_stub + is_spelt_out + repeats >= 2


def _is_tall(sheet: Sheet, index: int) -> bool:
    """Whether most of a row's cells, but not all, are merged with those under them."""
    if not sheet.cells or index + 1 >= sheet.height:
        return False
    own, under = set(sheet.row(index).filled), set(sheet.row(index + 1).filled)
    return 1 < len(own & under) >= len(own) / 2 and not under <= own


def _spells_out(name: Cell, words: Cell) -> bool:
    """Whether one cell is such as StartDate, and the other such as Start Date."""
    return " " in words.text and words.text.replace(" ", "") == name.text


def _continues_headings(top: list[Cell], under: list[Cell], signs: HeaderSigns) -> bool:
    """Whether a row has only the second lines of headings: words over figures, and gaps."""
    filled = {n for n, cell in enumerate(under) if cell.text}
    is_wordy = filled <= signs.unlike and not any(is_figure(under[n].text) for n in filled)
    return is_wordy and 1 < len(filled) < len(under) and all(cell.text for cell in top)


def _anchor(sheet: Sheet) -> tuple[int, int | None]:
    """A row of the header, and the first row above it that may be more than a note."""
    indices = range(min(sheet.height, LONGEST_PREAMBLE))
    rows = [index for index in indices if not is_remark(sheet, index)]
    if not rows or sheet.width == 1:
        return _anchor_of_list(sheet), None
    block, unsure = rows[:1], None
    widest = _count(sheet, rows[0])
    for index in rows[1:]:
        width = _count(sheet, index)
        is_wider = width > widest
        if is_wider or sheet.is_apart(index) or _is_comment(sheet, block[-1]):
            if _is_preamble(sheet, block, index, is_wider):
                if unsure is None and not _is_provenance(sheet, block):
                    unsure = block[0]
                block, widest = [], width
            elif is_wider and _gives_way(sheet, block, index):
                unsure = block[0] if unsure is None else unsure
                block = []
            elif _is_table(sheet, block):
                break
        block.append(index)
        widest = max(widest, width)
    anchor = block[0]
    # A header may name its first column alone.
    is_under_word = (
        anchor and not sheet.is_apart(anchor) and is_heading_word(sheet.columns[0][anchor - 1])
    )
    if (
        is_under_word
        and is_remark(sheet, anchor - 1)
        and not HeaderSigns.of(sheet, anchor).is_header
    ):
        return anchor - 1, unsure
    return anchor, unsure


def _anchor_of_list(sheet: Sheet) -> int:
    """With one cell a row, only a note, or a title above a usual heading, is not the header."""
    texts = [sheet.filled(index)[0] for index in range(min(sheet.height, 6))]
    for index, text in enumerate(texts[:-1]):
        if is_heading_word(text):
            if not index or sheet.is_apart(index) or is_note(texts[index - 1]):
                return index
            break
    return next((index for index, text in enumerate(texts) if not is_note(text)), 0)


def _count(sheet: Sheet, index: int) -> int:
    return sum(map(bool, sheet.texts(index)))


def _is_comment(sheet: Sheet, index: int) -> bool:
    text = sheet.filled(index)[0]
    return text.startswith(("#", "//")) and len(text) > 1 and not text.startswith("# of ")


def _has_keys(sheet: Sheet, block: list[int]) -> bool:
    """Whether some rows are lines such as "Source, County survey"."""
    rows = [sheet.filled(index) for index in block]
    if any(map(is_heading_word, rows[0][1:])) and not rows[0][0].endswith((":", "：")):
        return False
    # The values of one column end alike (総務課, 企画課), and keys do not.
    keys = {row[0][-1] for row in rows if len(row) == 2 and may_be_key(row[0])}
    if len(keys) > max(1, _KEY_SHARE * len(rows)) and not any(map(may_be_key, rows[0][1:])):
        return True
    return all(len(row) <= 4 and (is_key(row[0]) or is_note(row[0])) for row in rows[:2]) and sum(
        is_key(row[0]) or is_note(row[0]) for row in rows
    ) >= _KEY_SHARE * len(rows)


def _is_provenance(sheet: Sheet, block: list[int]) -> bool:
    """Whether each of some rows says where the file came from, as no table of its own would."""
    firsts = ((index, sheet.filled(index)[0]) for index in block)
    return all(
        is_provenance(text) or is_note(text) or text.endswith((":", "：")) or _is_comment(sheet, n)
        for n, text in firsts
    )


def _is_table(sheet: Sheet, block: list[int]) -> bool:
    """Whether some rows are a header and its first records."""
    is_headed = len(block) > 1 and HeaderSigns.of(sheet, block[0]).is_header
    return is_headed and not _has_keys(sheet, block)


def _is_preamble(sheet: Sheet, block: list[int], index: int, is_wider: bool) -> bool:
    """Whether some rows are plainly comments, or keys and values, before a header."""
    are_comments = all(_is_comment(sheet, each) for each in block)
    if _is_comment(sheet, index) or not (are_comments or _has_keys(sheet, block)):
        return False
    signs = HeaderSigns.of(sheet, index)
    if index + 1 == sheet.height or signs.alike:
        return False
    if are_comments:
        return signs.is_header or is_wider
    if len(block) == 1 and not is_figure(sheet.filled(block[0])[1]):
        # "Name, Keeper" may as well be a header, above a record with a cell too many.
        return signs.word_share > 0.5
    return signs.word_share > 0.5 or (is_wider and (signs.is_header or sheet.is_apart(index)))


def _gives_way(sheet: Sheet, block: list[int], index: int) -> bool:
    """Whether a wider row makes a better header than the first of the rows above it."""
    first, signs = HeaderSigns.of(sheet, block[0]), HeaderSigns.of(sheet, index)
    if signs.alike or index + 1 == sheet.height or first.word_share >= 0.5 > signs.word_share:
        return False
    if signs.has_scale and index > 1 and is_upper_level(sheet, index - 2):
        return (
            False  # The first record under a header of several levels, which counts up by chance.
        )
    if signs.has_scale and len(block) == 1 and len(first.unlike) == _count(sheet, index) - 1:
        return False  # Or under one that has a word for each of its columns.
    has_gap = any(map(sheet.is_apart, range(block[-1] + 1, index + 1)))
    if has_gap and first.is_header and not sheet.is_apart(block[0] + 1):
        return False  # A small table, with another under it.
    if len(block) > 1:
        is_better = signs.unlike and signs.word_share > first.word_share
        return signs.is_header and bool(is_better or not first.is_header)
    is_narrow = _count(sheet, block[0]) * 2 < _count(sheet, index)
    if sheet.columns[0][block[0]] == "" and not is_narrow:  # The corner of a matrix.
        return signs.word_share >= 0.5 or len(signs.unlike) > 1
    return signs.is_header or is_narrow or sheet.is_apart(index)


def _groups(top: list[Cell], under: list[Cell]) -> list[list[int]]:
    """The runs of columns that share a heading above, and have their own below.

    A merged cell is saved to CSV as its text and then gaps, or as its text again and again.
    """
    heads, head = [], ""
    for cell in top:
        head = cell.text or head
        heads.append(head)
    runs = (list(run) for head, run in groupby(range(len(top)), heads.__getitem__) if head)
    return [
        run
        for run in runs
        if under[run[0]].text and len({under[n].text for n in run} - {"", top[run[0]].text}) > 1
    ]


def _is_stubbed(sheet: Sheet, index: int) -> bool:
    return (
        bool(sheet.columns[0][index])
        and not is_remark(sheet, index)
        and not sheet.is_apart(index + 1)
    )


def _is_lone_level(sheet: Sheet, index: int, groups: list[list[int]], is_merged: bool) -> bool:
    """Whether one cell above a header groups some of its columns, and is not the table's title."""
    filled = sheet.filled(index)
    if len(filled) > 1 or not groups or groups[0][0] == 0 or is_note(filled[0]):
        return False
    has_title = (
        index > 0 and is_remark(sheet, index - 1) and not is_note(sheet.filled(index - 1)[0])
    )
    return is_merged or has_title or not sheet.columns[0][index + 1]


def _is_unit_label(sheet: Sheet, index: int) -> bool:
    """Whether a row's first cell is empty, reaches down from the header, or says "Unit"."""
    first = sheet.columns[0]
    if not first[index].strip(DASHES + "－") or (index and first[index] == first[index - 1]):
        return True
    return len(first[index]) < 8 and local_name(first[index]) in words("unit-labels")
