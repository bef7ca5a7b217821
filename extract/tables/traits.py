"""What the attributes and the styling of a page's cells say of them."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

from lxml.etree import _Element

from ..html.outline import HEADINGS
from ..html.visibility import Visibility
from .grid import EMPTY, Cell, Grid, Mark, Traits

MAX_COLSPAN = 1000
MAX_ROWSPAN = 65534

_UNUSUAL = ("colspan", "rowspan", "id", "headers")

_SPAN = re.compile(r"\s*\+?0*([0-9]{1,9})")
_BOLD_TAGS = frozenset({"b", "strong", *HEADINGS[2:]})
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_INVISIBLE = re.compile(r"^(?!.*display\s*:\s*none).*visibility", re.IGNORECASE | re.DOTALL)
_BACKGROUND = re.compile(r"background(?:-color)?\s*:([^;]*)", re.IGNORECASE)
_HEADING_CLASS = re.compile(
    r"(?:^|[\s_-]|table|tbl|col|row)(?:head|header|heading|hdr|th|label|key|midashi)\d*(?:$|[\s_-])",
    re.IGNORECASE,
)

_Attributes = tuple[tuple[str, str], ...]


class KnownTraits(dict[_Attributes, Traits]):
    """A table repeats the same few sets of attributes, so each is read once."""

    def __init__(self, visibility: Visibility) -> None:
        self._visibility = visibility

    def __missing__(self, attributes: _Attributes) -> Traits:
        others = tuple([pair for pair in attributes if pair[0] != "id"])
        if len(others) == len(attributes):
            return self.setdefault(attributes, _traits(attributes, self._visibility))
        return replace(self[others], id=dict(attributes)["id"], is_unusual=True)


def _traits(attributes: _Attributes, visibility: Visibility) -> Traits:
    found = dict(attributes)
    role = found.get("role", "")
    scope = found.get("scope", role if role.endswith("header") else "").strip().lower()[:3]
    classes, style = found.get("class", ""), found.get("style", "")
    is_styled = _HEADING_CLASS.search(classes) or _BOLD.search(style)
    background = _BACKGROUND.search(style)
    is_hidden = any(starmap(visibility.is_hiding, attributes))
    is_struck = any(starmap(visibility.is_striking, attributes))
    return Traits(
        scope=scope,
        classes=classes,
        shade=(background[1] if background else found.get("bgcolor", "")).strip().lower(),
        mark=Mark.HEADING if scope else Mark.STYLED if is_styled else Mark.NONE,
        across=read_span(found.get("colspan"), MAX_COLSPAN) or 1,
        down=read_span(found.get("rowspan"), MAX_ROWSPAN),
        id=found.get("id"),
        headers=found.get("headers", ""),
        is_hidden=is_hidden,
        is_struck=is_struck,
        is_invisible=is_hidden and _INVISIBLE.search(style) is not None,
        is_unusual=is_hidden or is_struck or not found.keys().isdisjoint(_UNUSUAL),
    )


def inherit(cells: list[Cell], row: Traits) -> None:
    for cell in cells:
        if cell is not EMPTY:
            cell.mark = cell.mark or row.mark
            if row.shade and not cell.traits.shade:
                cell.traits = _shaded(cell.traits, row.shade)


@lru_cache(maxsize=256)
def _shaded(traits: Traits, shade: str) -> Traits:
    return replace(traits, shade=shade)


def link_headers(cells: list[Cell]) -> None:
    if not any(cell.traits.headers for cell in cells):
        return
    by_id = {cell.traits.id: cell for cell in reversed(cells)}
    for cell in cells:
        cell.headers = [by_id[id] for id in cell.traits.headers.split() if id in by_id]
        for heading in cell.headers:
            heading.mark = Mark.HEADING


def mark_shaded(grid: Grid) -> None:
    """Where nothing else marks headings, a colour that only the first row or column has does."""
    if not any(row.cells[0].traits.shade for row in grid.rows[:3]):
        return
    rows = [row for row in grid.rows[:50] if len(row.filled) > 1]
    if len(rows) < 2 or not rows[0].cells[0].traits.shade or rows[0].cells[0].mark:
        return
    shade = rows[0].cells[0].traits.shade
    shaded = [[cell.traits.shade == shade for cell in row.distinct] for row in rows]
    is_top = all(shaded[0]) and not any(map(all, shaded[1:]))
    is_left = all(each == [n % 2 == 0 for n in range(len(each))] for each in shaded)
    for row in rows[:1] if is_top else grid.rows if is_left else ():
        for cell in row.cells:
            if cell.traits.shade == shade:
                cell.mark = cell.mark or Mark.STYLED


def read_span(value: str | None, most: int) -> int:
    match = _SPAN.match(value or "")
    return min(int(match[1]), most) if match else 1


def is_all_bold(element: _Element) -> bool:
    """Whether all of a cell's words are inside one bold element, however it is wrapped."""
    while not (element.text or "").strip():
        only = None
        for child in element[:]:  # Far quicker than lxml's iterator.
            if (child.tail or "").strip():
                return False
            if isinstance(child.tag, str) and child.tag not in ("br", "img", "sup"):
                if only is not None:
                    return False
                only = child
        if only is None:
            return False
        if only.tag in _BOLD_TAGS or ((style := only.get("style")) and _BOLD.search(style)):
            return True
        element = only
    return False
