"""Tables that stand side by side, as against one table with an empty column in it."""

from itertools import pairwise

from ..sheet import Sheet
from .bodies import Region, read_region
from .headers import ADVICE, find_header
from .signs import HeaderSigns, is_heading_word

_SAMPLE = 50


def side_by_side(sheet: Sheet) -> tuple[list[range], list[str]]:
    """The columns of each table, and any doubts about where they part."""
    declared = {table.columns.start for table in sheet.declared_here()}
    edges = [n for n in range(1, sheet.width) if _is_gap(sheet, n) or sheet.places[n] in declared]
    if not edges:
        return [range(sheet.width)], []
    groups = [range(*bounds) for bounds in pairwise([0, *edges, sheet.width])]
    regions = [_read(sheet.part(columns=group)) for group in groups]
    cuts, doubts = [0], []
    left = regions[0]
    for group, right in zip(groups[1:], regions[1:], strict=True):
        place = sheet.places[group.start]
        is_wide_gap = place - sheet.places[group.start - 1] > 2
        if not (_is_table(left) and _is_table(right)):
            left = left if _is_table(left) else right
            continue
        if place in declared or _has_own_top(left, right):
            cuts.append(group.start)
        elif not _has_own_names(left, right):
            continue
        elif is_wide_gap or _has_own_end(left, right):
            cuts.append(group.start)
            doubts.append(f"another table is taken to begin at column {place}; {ADVICE}")
        else:
            doubts.append(
                f"the columns from {place} on are read with those before the empty column, "
                "since they have the same rows"
            )
        left = right
    return [range(*bounds) for bounds in pairwise([*cuts, sheet.width])], doubts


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
    return tops[0].isdisjoint(tops[1]) or bool(has_titles and _begins_with_names(right))


def _has_own_names(left: Region, right: Region) -> bool:
    """Whether the right side could stand alone. With the left's headings it continues the list."""
    headings = [each.sheet.texts(each.header[-1]) for each in (left, right)]
    return headings[0] != headings[1] and _begins_with_names(right)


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
