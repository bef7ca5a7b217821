"""Sheets whose first column holds keys, and which so describe one thing."""

from ..sheet import Sheet
from .bodies import Region, mark_preamble
from .signs import is_figure, is_heading_word, is_key, is_note, is_remark, kind, may_be_key

_SAMPLE = 200
_COLONS = (":", "：")
_KEY_SHARE = 0.5
_PLAIN_KEY_SHARE = 0.7
"""The share of known keys that it takes where the values give no sign."""
_SURE_KEYS = 3


def find_keyed_region(sheet: Sheet) -> Region | None:
    """The sheet as keys beside values, if their colons or their words show that it is."""
    if sheet.width < 2:
        return None
    region = keyed_region(sheet)
    rows = [sheet.filled(index) for index in region.records[:_SAMPLE]]
    pairs = [row for row in rows if len(row) > 1]
    if pairs and all(row[0].endswith(_COLONS) for row in pairs):
        return region
    known = _known_keys(rows, pairs) if sheet.width in (2, 4) and len(pairs) > 1 else 0
    keys = sum(len(row[::2]) for row in rows)
    is_sure = min(known, len(pairs)) >= _SURE_KEYS and known >= _PLAIN_KEY_SHARE * keys
    if known and not (is_sure and len(pairs) == len(rows)):
        region.doubts.append("it is read as keys and values; --table all=records reads it as rows")
    return region if known else None


def keyed_region(sheet: Sheet) -> Region:
    """For keys beside values: only a title at the top and notes at the foot are set aside."""
    first = 0
    while first < sheet.height - 1 and is_remark(sheet, first):
        if sheet.filled(first)[0].endswith(_COLONS):
            break
        first += 1
    region = Region(sheet, range(first, first), is_keyed=True)
    mark_preamble(region)
    for index in range(sheet.height - 1, first, -1):
        if not is_remark(sheet, index) or not is_note(sheet.filled(index)[0]):
            break
        region.roles[index] = "note"
    return region


def _known_keys(rows: list[list[str]], pairs: list[list[str]]) -> int:
    """How many usual keys some rows have, or 0 if they are more likely a header and records."""
    keys = [text for row in rows for text in row[::2]]
    known = sum(map(is_key, keys))
    if known < 2 or len(set(keys)) < len(keys) or any(map(is_heading_word, pairs[0][1::2])):
        return 0
    if any(all(map(is_heading_word, row)) for row in pairs):
        return 0
    # Under a header a column has one kind of value, where keys each have their own.
    kinds = {kind(row[-1].strip("()")) for row in pairs[1:]}
    is_even = len(kinds) == 1 or kinds == {"integer", "decimal"}
    if len(pairs) > 2 and is_even and is_figure(pairs[1][-1]) > is_figure(pairs[0][-1]):
        return 0
    values = [row[-1] for row in pairs]
    if values[0] not in values[1:] and len(set(values[1:])) * 2 <= len(values[1:]):
        return 0  # Nor do keys share their values.
    is_mixed = len(kinds) > 1 and any(is_figure(row[-1]) for row in pairs)
    if is_mixed:
        known = max(known, len({text[-1] for text in keys if may_be_key(text)}))
    return known if known >= (_KEY_SHARE if is_mixed else _PLAIN_KEY_SHARE) * len(keys) else 0
