"""The role of each row around and under a header. A row is a record unless something says no."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, filterfalse, pairwise

from ...model import Aside, AsideRole
from ...rdf.names import local_name
from ..sheet import WORDLESS, Sheet
from ..structure import is_banner, is_heading
from .headers import Header, is_unit_row
from .signs import (
    HeaderSigns,
    has_digit,
    is_figure,
    is_key,
    is_note,
    is_provenance,
    is_remark,
    is_section_name,
    is_sentence,
    kind,
    narrow,
    words,
)
from .totals import find_totals

_LONGEST_FOOTER = 60
_COLUMN_SAMPLE = 20
_EXAMPLE = 30
_MOST_GUIDES = 4
_SHORTEST_ADVICE = 16
"""In bytes, so that it is some words in either language."""
_EXAMPLE_MARK = re.compile(
    r"(?i)[(\[【<※]?\s*(?:(?:記[入載]|入力)?例|見本)\s*\d?\s*(?:$|[)\]】>:])|e\.g\.|example\s*:|\(example\)"
)
_EXAMPLE_WORDS = ("example", "sample", "ex", "ex.", "サンプル")
"""These mark an example only in place of a row's number."""
_TAG = re.compile(r'#[a-z]\w*(?: ?\+\w+)*|\{".*\}|\([1-9]\d?\)|\([A-Za-z]\)')
"""HXL's hashtags, a survey's import ids, and the numbers or letters that notes cite columns by."""
_NUMBERED = re.compile(r"(?:[(（]?\d[)）.．]?|[(\[][a-z\d][)\]])\s(?:\S.{8}|[^\x00-\x7f]{5})")


@dataclass(slots=True)
class Region:
    """One table on a sheet, with the role of each of its rows."""

    sheet: Sheet
    header: range
    roles: dict[int, AsideRole] = field(default_factory=dict)
    """For each row that is neither the header nor a record."""
    doubts: list[str] = field(default_factory=list)
    """Warnings about the guesses that could have cost a record."""
    is_keyed: bool = False
    """Whether its rows are keys with their values."""

    @property
    def records(self) -> Sequence[int]:
        body = range(self.header.stop, self.sheet.height)
        while body and body[-1] in self.roles:
            body = body[:-1]
        if not any(index in body for index in self.roles):
            return body
        return array("L", filterfalse(self.roles.__contains__, body))

    @property
    def title(self) -> str:
        titles = (self.sheet.filled(n)[0] for n, role in self.roles.items() if role == "title")
        return next(titles, "").replace("\n", " ").replace(WORDLESS, "")

    def asides(self) -> list[Aside]:
        asides = []
        for index, role in sorted(self.roles.items()):
            texts = (
                self.sheet.texts(index) if role in ("unit", "total") else self.sheet.filled(index)
            )
            cells = [text.replace(WORDLESS, "") for text in texts]
            asides.append(Aside(role, self.sheet.numbers[index], cells))
        return asides

    def doubt(self, rows: Sequence[int], what: str) -> None:
        """Warn of rows that were given a role on slight evidence."""
        if rows:
            text = self.sheet.filled(rows[0])[0][:_EXAMPLE]
            more = f" ({len(rows):,} such in all)" if len(rows) > 1 else ""
            number = self.sheet.numbers[rows[0]]
            self.doubts.append(f"row {number} ({text!r}) is read as {what}{more}")


def read_region(sheet: Sheet, header: Header, *, is_marked: bool = False) -> Region:
    """Give each row its role. Where markup has shown the header, slight evidence is not enough."""
    region = Region(sheet, header.rows, doubts=list(header.doubts))
    mark_preamble(region)
    body = range(header.rows.stop, sheet.height)
    if not body:
        return region
    region.roles |= dict.fromkeys(_repeated_headers(region), "header")
    if header.rows and is_unit_row(sheet, body.start):
        region.roles[body.start] = "unit"
    region.roles |= dict.fromkeys(_about_series(sheet, body), "note")
    for index in body[:_MOST_GUIDES] if header.rows and not is_marked else ():
        if index not in region.roles:
            if not _is_guide(sheet, index):
                break
            region.roles[index] = "note"
    lone = [index for index in sheet.lone_rows() if index in body and index not in region.roles]
    may_span = sheet.cells or sheet.markup
    if may_span and (len(lone) < len(body) or is_heading(sheet.row(body.start).cells[0])):
        _mark_banners(region, lone)
    if not is_marked:
        _mark_footer(region)
    _mark_lone_rows(region, [index for index in lone if index not in region.roles], is_marked)
    for table in sheet.declared_here():
        if table.has_total and table.rows[-1] in sheet.numbers:
            region.roles[sheet.index(table.rows[-1])] = "total"
    _check_widths(region)
    totals = find_totals(sheet, body, region.roles)
    region.roles |= dict.fromkeys(totals.certain + totals.likely, "total")
    region.doubt(totals.likely, "a total, not as a record")
    region.doubt(totals.unproven, "a record, since its figures do not bear out a total")
    return region


def _about_series(sheet: Sheet, body: range) -> range:
    """The keys and values, such as a source and a unit, between a header and a column of years."""
    firsts = sheet.columns[0][body.start : body.start + _COLUMN_SAMPLE] if sheet.width == 2 else ()
    keys = list(filterfalse(has_digit, firsts))
    dates = firsts[len(keys) :]
    is_series = len(keys) > 1 and len(dates) > 2 and all(text[:4].isdigit() for text in dates)
    return body[: len(keys) * (is_series and any(map(is_key, keys)))]


def _is_guide(sheet: Sheet, index: int) -> bool:
    """Whether a row under the header tells how to fill the columns in, or gives them tags."""
    filled = [narrow(text) for text in sheet.filled(index)]
    if index + 1 == sheet.height or len(filled) < 2:
        return False
    firsts = sheet.columns[0][index - 1 : index + 2]
    if [text.startswith("#") for text in firsts] == [True, True, False] and not has_digit(
        filled[0]
    ):
        return True  # The header is a comment, and so are its units.
    if _EXAMPLE_MARK.match(filled[0]) or filled[0].lower() in _EXAMPLE_WORDS:
        return filled[0].lower() not in _EXAMPLE_WORDS or sheet.columns[0][index + 1].isdigit()
    if all(len(text.encode()) > _SHORTEST_ADVICE for text in filled) and len({*filled}) > 1:
        signs = HeaderSigns.of(sheet, index)
        if len(signs.unlike) > 1 and signs.unlike == signs.typed:
            return True
    return all(map(_is_tag, filled)) and not any(
        map(_is_tag, map(narrow, sheet.filled(sheet.height - 1)))
    )


def _is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text)) or local_name(text) in words("column-remarks")


def _check_widths(region: Region) -> None:
    """Warn of records that have cells past the end of the header's line in a CSV file."""
    sheet = region.sheet
    if not (sheet.widths and sheet.lines and region.header):
        return
    width = max(sheet.widths[sheet.numbers[index] - 1] for index in region.header)
    if max(sheet.widths) <= width:
        return
    # An empty cell too many counts: a stray delimiter has pushed the last, empty one along.
    long = [n for n in region.records if sheet.widths[sheet.numbers[n] - 1] > width]
    if long:
        region.doubts.append(
            f"line {sheet.lines[long[0]]} has more cells than the header ({len(long):,} such in "
            "all): a cell with a delimiter in it needs quotes"
        )


def mark_preamble(region: Region) -> None:
    """Whatever stands above the header is a title or a note."""
    for index in range(region.header.start):
        is_title = is_remark(region.sheet, index) or region.sheet.width == 1
        text = region.sheet.filled(index)[0]
        region.roles[index] = "title" if is_title and not is_note(text) else "note"


def _repeated_headers(region: Region) -> Iterator[int]:
    """Where a printed list begins a new page, with its header and perhaps its title again."""
    sheet, start = region.sheet, region.header.stop
    for index in range(start):
        texts = sheet.texts(index)
        first = next(compress(count(), texts))
        column = sheet.columns[first]
        if column.count(texts[first]) > 1:
            for again in compress(count(), map(texts[first].__eq__, column)):
                # A title alone may be the name of a record too.
                is_page_top = index in region.header or _is_repeated(
                    region, again + start - 1 - index
                )
                if again >= start and is_page_top and sheet.texts(again) == texts:
                    yield again


def _is_repeated(region: Region, index: int) -> bool:
    sheet = region.sheet
    return index < sheet.height and sheet.texts(index) == sheet.texts(region.header.stop - 1)


def _mark_banners(region: Region, lone: list[int]) -> None:
    """One cell across the table names a section, or is a note on the record above it."""
    rows = {index: region.sheet.row(index) for index in lone}
    banners = [
        n
        for n, row in rows.items()
        if is_banner(row) and row.cells[0] is row.cells[1] is row.filled[0]
    ]
    first = next(filterfalse(region.roles.__contains__, count(region.header.stop)))
    for index in banners:
        cell = rows[index].cells[0]
        is_section = banners[0] == first or is_heading(cell) or is_section_name(cell.text)
        is_last = index == region.sheet.height - 1
        is_noted = is_last or (is_note(cell.text) and not is_heading(cell))
        region.roles[index] = "section" if is_section and not is_noted else "note"


def _mark_footer(region: Region) -> None:
    """Notes under the last record: those that begin as notes do, and the lines that go on."""
    sheet = region.sheet
    first = sheet.height
    limit = max(region.header.stop + 1, sheet.height - _LONGEST_FOOTER)
    while first > limit and (is_remark(sheet, first - 1) or _is_keyed_note(sheet, first - 1)):
        first -= 1
    unsure = []
    is_apart = is_begun = False
    for index in range(first, sheet.height):
        filled = sheet.filled(index)
        is_apart |= sheet.is_apart(index)
        is_plain = any(map(is_note, filled)) and not _is_bare_word(sheet, index)
        is_prose = is_apart and (
            len(filled) > 1
            or is_sentence(filled[0])
            or _is_out_of_place(region, index)
            or _heads_notes(sheet, index)
            or (kind(filled[0]) == "url" != kind(sheet.columns[0][first - 1]))
            or (_NUMBERED.match(filled[0]) and not has_digit(sheet.columns[0][first - 1]))
        )
        is_prose = is_prose or _is_long_sentence(region, index) or _is_starred(sheet, index)
        if index in region.roles or is_plain or is_prose or is_begun:
            is_begun = True
            is_clear = is_plain or is_sentence(filled[0]) or _NUMBERED.match(filled[0])
            if index not in region.roles and not is_clear:
                unsure.append(index)
            region.roles.setdefault(index, "note")
    region.doubt(unsure, "a note, not as a record")


def _is_long_sentence(region: Region, index: int) -> bool:
    """Whether a row is a sentence, far longer than the names above it."""
    firsts = region.sheet.columns[0]
    names = firsts[region.header.stop : index][:_COLUMN_SAMPLE]
    return is_sentence(firsts[index]) and all(2 * len(name) < len(firsts[index]) for name in names)


def _is_starred(sheet: Sheet, index: int) -> bool:
    """Whether a row begins with an asterisk that some cell above it ends in."""
    is_marked = sheet.columns[0][index].startswith("*")
    return is_marked and any(
        text.endswith("*") for texts in sheet.columns for text in texts[:index]
    )


def _heads_notes(sheet: Sheet, index: int) -> bool:
    """Whether a line is the first of a block whose next one is a note."""
    is_block = index + 1 < sheet.height and sheet.is_apart(index) > sheet.is_apart(index + 1)
    return is_block and (is_note((under := sheet.filled(index + 1))[0]) or _is_legend(under))


def _is_legend(filled: list[str]) -> bool:
    """Whether a row says what a mark means: "..", "not available"."""
    is_mark = not local_name(filled[0]) or kind(filled[0]) == "missing"
    return len(filled) == 2 and is_mark and not has_digit(filled[1])


def _is_bare_word(sheet: Sheet, index: int) -> bool:
    """Whether a row is a word such as "Notes", among the records and with no notes under it."""
    text, *rest = sheet.filled(index)
    is_alone = index + 1 == sheet.height or not is_remark(sheet, index + 1)
    return text.isascii() and text.isalpha() and is_alone and not (rest or sheet.is_apart(index))


def _is_keyed_note(sheet: Sheet, index: int) -> bool:
    """Whether a row is such as "Source:, County survey"."""
    filled = sheet.filled(index)
    if sheet.width == 1:
        return is_note(filled[0])
    is_short = len(filled) == 2 < sheet.width
    has_colon = filled[0][-1] in ":："
    is_keyed = is_provenance(filled[0]) or has_colon or _is_legend(filled)
    return (is_note(filled[0]) and (is_short or has_colon)) or (is_short and is_keyed)


def _mark_lone_rows(region: Region, lone: list[int], is_marked: bool) -> None:
    """A cell alone in its row is a record with little in it, unless its form or place says no."""
    sheet, unsure = region.sheet, []
    alone = set(lone)
    is_outline = not is_marked and _is_outline(region, lone)
    for index in lone:
        text = sheet.filled(index)[0]
        opens = (
            index + 1 < sheet.height and index + 1 not in alone and bool(sheet.columns[0][index])
        )
        if is_note(text) and sheet.columns[0][index] and not _is_bare_word(sheet, index):
            region.roles[index] = "note"
        elif is_marked or not opens:
            continue
        elif is_outline or is_section_name(text) or _is_out_of_place(region, index):
            region.roles[index] = "section"
            unsure.append(index)
    region.doubt(unsure, "the name of a section, not as a record")


def _is_outline(region: Region, lone: list[int]) -> bool:
    """Whether lone cells part the whole table into groups of full records."""
    sheet = region.sheet
    if len(lone) < 2 or lone[0] != region.records[0] or sheet.width < 3:
        return False
    return all(
        sheet.columns[0][index] and after - index > 2 and len(sheet.filled(index + 1)) > 2
        for index, after in pairwise([*lone, sheet.height])
    )


def _is_out_of_place(region: Region, index: int) -> bool:
    """Whether a row's words stand in a first column that has figures, or nothing."""
    sheet = region.sheet
    text = sheet.columns[0][index]
    if not text or is_figure(text) or kind(text) in ("code", "missing"):
        return False
    rows = range(region.header.stop, min(sheet.height, region.header.stop + _COLUMN_SAMPLE))
    others = [sheet.columns[0][n] for n in rows if len(sheet.filled(n)) > 1]
    return bool(others) and all(not other or is_figure(other) for other in others)
