"""Tables that stand side by side, as against one table with an empty column in it."""

from itertools import pairwise
from typing import Literal

from ...rdf.names import local_name
from ..areas import column_letters
from ..sheet import Sheet
from .bodies import Region, read_region
from .headers import UnclearLayout, find_header
from .signs import HeaderSigns, ends_in, is_heading_word, may_be_heading, may_be_key, words

_SAMPLE = 50
_FEW_RECORDS = 8
"""Two lists that have nothing to do with each other are seldom as long as this and equally long."""


def side_by_side(sheet: Sheet) -> tuple[list[range], list[str]]:
    """The columns of each table, and any doubts about where they part."""
    declared = {table.columns.start for table in sheet.declared_here()}
    edges = [n for n in range(1, sheet.width) if _is_gap(sheet, n) or sheet.places[n] in declared]
    if not edges:
        return [range(sheet.width)], []
    groups = [range(*bounds) for bounds in pairwise([0, *edges, sheet.width])]
    regions = [_read(sheet.part(columns=group)) for group in groups]
    cuts: list[int] = [0]
    doubts: list[str] = []
    left = regions[0]
    for group, right in zip(groups[1:], regions[1:], strict=True):
        if not (_is_table(left) and _is_table(right)):
            left = left if _is_table(left) else right
            continue
        places = [sheet.places[n] for n in (cuts[-1], group.start - 1, group.start, -1)]
        first, before, own, last = map(column_letters, places)
        advice = f"{_option(sheet, first, last)} reads them as one"
        if places[2] in declared or _has_own_top(left, right):
            cuts.append(group.start)
        elif (count := _count_tables(left, right, places[2] - places[1] > 2)) == "two":
            cuts.append(group.start)
            doubts.append(f"another table is taken to begin at column {own}; {advice}")
        elif count == "unclear":
            both = f"{_option(sheet, first, before)} {_option(sheet, own, last)}"
            doubts.append(
                UnclearLayout(
                    f"nothing shows whether the columns from {own} on are a table of their own: "
                    f"{advice}, and {both} as two"
                )
            )
        else:
            continue
        left = right
    return [range(*bounds) for bounds in pairwise([*cuts, sheet.width])], doubts


def _option(sheet: Sheet, first: str, last: str) -> str:
    reference = f"'{sheet.name}!{first}:{last}'" if sheet.name else f"{first}:{last}"
    return f"--table {reference}"


def _read(sheet: Sheet) -> Region:
    return read_region(sheet, find_header(sheet))


def _is_gap(sheet: Sheet, column: int) -> bool:
    """Whether an empty column stands before this one, and not the rest of some merged cells."""
    before = sheet.places[column] - 1
    while before in sheet.hidden_places:
        before -= 1
    if sheet.places[column - 1] == before:
        return False
    covered = sum((number, before) in sheet.cells for number in sheet.numbers[:_SAMPLE])
    return covered * 2 < min(sheet.height, _SAMPLE)


def _is_table(region: Region) -> bool:
    return region.sheet.width > 1 and bool(region.header) and bool(region.records)


def _has_own_top(left: Region, right: Region) -> bool:
    """Whether the headers are on different rows, or each has a title."""
    if not HeaderSigns.of(right.sheet, right.header[-1]).is_header:
        return False
    tops = [{each.sheet.numbers[index] for index in each.header} for each in (left, right)]
    has_titles = left.title and right.title and left.title != right.title
    is_own = _begins_with_names(right) and not _is_detail(right.sheet.columns[0][right.header[-1]])
    return tops[0].isdisjoint(tops[1]) or bool(has_titles and is_own)


def _count_tables(
    left: Region, right: Region, is_wide_gap: bool
) -> Literal["one", "two", "unclear"]:
    """Two sides with their headers in one row are two tables if each lists things of its own."""
    ours, theirs = (each.sheet.texts(each.header[-1]) for each in (left, right))
    # With the left's headings, the right side continues the list.
    if ours == theirs or not (_begins_with_names(right) or theirs[0] in ours[:1]):
        return "one"
    if theirs[0] in ours and _values(left, ours.index(theirs[0])) == _values(right, 0):
        # A wide table repeats its names, for the eye. Two rankings only have the same ranks.
        is_ranking = _values(right, 0)[1:] and all(text.isdigit() for _, text in _values(right, 0))
        has_keys = _has_key(ours[1:2]) and _has_key(theirs[1:2]) and not _is_detail(theirs[1])
        return "two" if is_ranking and has_keys else "one"
    if not _begins_with_names(right):
        return "one"
    if theirs[0] in ours or (len(right.records) > len(left.records) and _has_own_end(left, right)):
        return "two"
    if _is_detail(theirs[0]) and not (_is_detail(ours[0]) and _has_own_end(left, right)):
        return "one"
    if is_wide_gap or _has_own_end(left, right) or (set(ours) & set(theirs)) - {""}:
        return "two"
    if len(left.records) > _FEW_RECORDS or len(left.records) != len(right.records):
        return "one"
    if _ends(theirs[0], "key-numbers"):
        is_looked_up = any(
            _is_reordered(_values(left, n), _values(right, 0)) for n in range(len(ours))
        )
        return "two" if is_looked_up or _ends(ours[0], "key-numbers") else "one"
    if _names_things(theirs[0]) or ends_in(theirs[1], "group-traits"):
        return "two" if _has_key(ours) else "one"
    stem = _stem(theirs[0])
    if ends_in(stem, "parties"):
        return "unclear" if _has_key(ours) else "one"
    is_known = _ends(theirs[0], "key-names") or may_be_key(theirs[0]) or may_be_heading(theirs[0])
    is_known |= any(ends_in(each, "headings", "traits", "details") for each in theirs)
    is_listing = _begins_with_names(left) and any(map(may_be_heading, ours))
    return "unclear" if is_listing and not is_known else "one"


def _values(region: Region, column: int) -> list[tuple[int, str]]:
    """The number of each of the first rows, and its text in a column."""
    sheet = region.sheet
    return [(sheet.numbers[n], sheet.columns[column][n]) for n in region.records[:_SAMPLE]]


def _is_reordered(ours: list[tuple[int, str]], theirs: list[tuple[int, str]]) -> bool:
    return ours != theirs and {text for _, text in ours} <= {text for _, text in theirs}


def _ends(heading: str, listed: str) -> bool:
    name = local_name(heading)
    is_joined = name.endswith("name") or not name.isascii()
    return ends_in(heading, listed) or (is_joined and name.endswith(tuple(words(listed))))


def _stem(heading: str) -> str:
    """What a heading such as "Branch name" or 担当者名 gives the names of."""
    name = local_name(heading)
    ends = [each for each in words("key-names") if name.endswith(each)]
    return name.removesuffix(max(ends, key=len, default="")).rstrip("_")


def _is_detail(heading: str) -> bool:
    return ends_in(_stem(heading), "details") or ends_in(heading.partition(" ")[0], "details")


def _names_things(heading: str) -> bool:
    """Whether a heading is such as Name, Product or 施設名, and not such as Nickname or 部署名."""
    stem = _stem(heading)
    return not stem or ends_in(stem, "things")


def _has_key(headings: list[str]) -> bool:
    return any(_ends(each, "key-names") or ends_in(each, "things") for each in headings[:2])


def _begins_with_names(region: Region) -> bool:
    """Whether the first column tells the records apart, as no run of further measures does."""
    sheet, last = region.sheet, region.header[-1]
    firsts = [sheet.columns[0][index] for index in region.records[:_SAMPLE]]
    is_named = 0 not in HeaderSigns.of(sheet, last).typed or is_heading_word(sheet.columns[0][last])
    return is_named and all(firsts) and len(set(firsts)) * 2 > len(firsts)


def _has_own_end(left: Region, right: Region) -> bool:
    """Whether one side stops early, with none of the holes that optional columns have."""
    rows = sorted(([e.sheet.numbers[index] for index in e.records] for e in (left, right)), key=len)
    return len(rows[0]) < len(rows[1]) and rows[0] == rows[1][: len(rows[0])]
