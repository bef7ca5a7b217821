"""From a table as it was typed to clean cells, one column at a time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, filterfalse, repeat
from typing import cast

from ..extract.values.conventions import Conventions, Evidence
from ..extract.values.spelling import entries, is_missing, narrowed
from .addresses import ADDRESS, STREET, whole_addresses
from .column_reader import ColumnToRead, Placed, Reader
from .forms import form_of_values
from .model import Cell, Column, SourceColumn, SourceTable, Typed, atoms, cell_of, pieces
from .readers import READERS
from .target import Target

Columns = dict[Column, Sequence[Cell]]

_MONEY = ("priceCurrency", "currency")
_SEVERAL = re.compile(r"\s*\|\|\s*")
_MAY_BE_MISSING = re.compile(r"(?i)[\W_ー]*|[#\[\\]?[nstuｎ][\W\w]{0,13}|.{0,3}[不未な無].?")


@dataclass(slots=True)
class CleanTable:
    """A table's cells under their terms."""

    cells: Columns = field(default_factory=dict)
    headings: dict[Column, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """The headings that gave each column."""
    doubts: list[str] = field(default_factory=list)
    """What stays as typed, and why."""


def conventions_of(tables: Iterable[SourceTable]) -> Conventions:
    """How a file writes its values, by the evidence of all its columns."""
    columns = (each for table in tables for each in table.columns)
    return Conventions([Evidence(c.heading, c.texts, c.column.term, c.is_numeric) for c in columns])


def cleaned(
    table: SourceTable, target: Target, *, as_typed: bool, conventions: Conventions | None = None
) -> CleanTable:
    """Read every column. Those with one term become one."""
    in_japan = (conventions or conventions_of([table])).in_japan
    found = CleanTable()
    cells = found.cells
    for source in table.columns:
        own = _as_typed(source) if as_typed else _clean(source, target, in_japan, found.doubts)
        for column, each in own.items():
            if column in cells:
                each = list(map(_both, cells[column], each))
                if not as_typed and form_of_values(source, target) == "moment":
                    each = list(map(_most_exact, each))
            cells[column] = each
            found.headings[column][source.heading] = None
    if STREET in cells and not as_typed:
        cells[ADDRESS] = whole_addresses(cells)
        found.headings[ADDRESS] = found.headings[ADDRESS] or found.headings[STREET]
    return found


def _both(first: Cell, second: Cell) -> Cell:
    return second if first == "" else cell_of((*atoms(first), *atoms(second)))


def _most_exact(cell: Cell) -> Cell:
    """Beside 1873-12, the date 1873 says nothing more."""
    if not isinstance(cell, tuple):
        return cell
    dates = [str(each) for each in cell]
    more = [(f"{date}-", f"{date}/", f"{date}T") for date in dates]
    return cell_of(
        each
        for each, longer in zip(cell, more, strict=True)
        if not any(date.startswith(longer) for date in dates)
    )


def _as_typed(source: SourceColumn) -> Columns:
    return {source.column: [cell_of(t) if type(t) is tuple else t for t in source.texts]}


def _clean(source: SourceColumn, target: Target, in_japan: bool, doubts: list[str]) -> Columns:
    distinct = dict.fromkeys(source.texts)
    distinct.pop("", None)
    lists = (
        [each for each in distinct if type(each) is tuple] if tuple in map(type, distinct) else []
    )
    texts = cast(
        dict[str, None], dict.fromkeys(chain(*map(pieces, distinct))) if lists else distinct
    )
    form = form_of_values(source, target)
    missing = _missing(texts, is_name=form == "name")
    reader = READERS.get(form, READERS["text"])(
        ColumnToRead(source, texts, target, in_japan, bool(lists))
    )
    to_read = filterfalse(re.compile(reader.clean).fullmatch, texts)
    unclean: dict[Typed, None] = dict.fromkeys(to_read)
    unclean |= {text: None for text in texts if "||" in text} | dict.fromkeys(lists)
    changes: dict[Column, dict[Typed, Cell]] = defaultdict(dict)
    changes[source.column] = dict.fromkeys((*missing, *unclean), "")
    doubtful: list[str] = []
    for text in filterfalse(missing.__contains__, unclean):
        for column, value in _read(text, reader, source.column, doubtful):
            changed = changes[column]
            changed[text] = _both(changed.get(text, ""), value)
    # With no term and no value read, the column was only mistaken for dates or numbers.
    is_mistaken = not source.column.path and len(doubtful) == len(texts) and "{}" in reader.doubt
    if doubtful and not is_mistaken:
        total = sum(map(set(doubtful).__contains__, source.texts)) or len(doubtful)
        count = "1 value stays" if total == 1 else f"{total:,} values stay"
        cause = reader.doubt.replace("{}", repr(doubtful[0][:40]), 1)
        doubts.append(f"{source.heading}: {count} as typed, because {cause}")
    own = changes.pop(source.column)
    signs = (s for c, each in changes.items() if c.term in _MONEY for s in each.values())
    if sign := next((each for each in signs if not str(each).isupper()), None):
        doubts.append(f"{source.heading}: {sign!r} stays as typed, because many countries use it")
    cells: Columns = {source.column: list(map(own.get, source.texts, source.texts))}
    return cells | {c: list(map(each.get, source.texts, repeat(""))) for c, each in changes.items()}


def _read(cell: Typed, reader: Reader, column: Column, doubtful: list[str]) -> Placed:
    texts = [piece for text in pieces(cell) for piece in _SEVERAL.split(text)]
    placed: Placed = []
    for piece in texts:
        if len(texts) > 1 and is_missing(narrowed(piece)):
            continue
        found = reader.read(piece)
        if found is None:
            found = _read_as_list(piece, reader)
        if found is None:
            doubtful.append(piece)
        placed += [(column, piece)] if found is None else found
    return placed


def _read_as_list(text: str, reader: Reader) -> Placed | None:
    """Several dates or numbers, or the word for none of them."""
    if text.lower() in entries("values", "none"):
        return []
    items = [each.strip() for each in re.split(r"[、;；|\n]", text) if each.strip()]
    found = list(map(reader.read, items)) if len(items) > 1 else [None]
    return None if None in found else [value for each in found for value in each or ()]


def _missing(texts: Iterable[str], *, is_name: bool) -> set[str]:
    """A film may be called Unknown, and among other codes NA is Namibia or North America."""
    missing = {t for t in filter(_MAY_BE_MISSING.fullmatch, texts) if is_missing(narrowed(t))}
    if is_name:
        missing = {text for text in missing if not text.istitle() or "/" in text}
    if "NA" in missing:
        others = [text for text in texts if text not in missing]
        if others and all(re.fullmatch("[A-Z]{2}", text) for text in others):
            missing.remove("NA")
    return missing
