"""From a table as it was typed to clean cells, one column at a time."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, filterfalse, repeat
from typing import cast

from ..data import knowledge
from ..extract.values.conventions import Conventions, Evidence
from ..extract.values.languages import column_language
from ..extract.values.spelling import AmbiguousError, entries, missing_marks, narrowed
from ..extract.values.temporal import Temporal
from .addresses import ADDRESS, STREET, whole_addresses
from .column_reader import ColumnToRead, Placed, Reader
from .forms import form_of_values
from .measures import Columns, Measure, Noted, WholeCell, laid_out
from .model import Cell, Column, SourceColumn, SourceTable, Typed, Unread, cell_of, pieces
from .moments import doubtful_ends
from .readers import READERS
from .target import Target
from .translations import with_plain_columns

WholeColumns = dict[Column, Sequence[WholeCell]]

_SEVERAL = re.compile(r"\s*\|\|\s*")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')
"""What an export writes so that Excel keeps the zeros of 02138."""
_FOOTNOTES = re.compile(r"(?<=\S)(?: ?\[(?:注釈? ?|note )?\d{1,3}\])+$")
_OF_TIME = ("moment", "duration", "hours")
_OF_WORDS = ("name", "names", "text", "words")


@dataclass(slots=True)
class CleanTable:
    """A table's cells under their terms."""

    cells: Columns = field(default_factory=dict)
    headings: dict[Column, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """The headings that gave each column."""
    doubts: list[str] = field(default_factory=list)
    """What stays as typed, and why."""


def conventions_of(tables: Iterable[SourceTable], separator: str = "") -> Conventions:
    """How a file writes its values, by the evidence of all its columns."""
    columns = (each for table in tables for each in table.columns)
    evidence = [Evidence(c.heading, c.texts, c.column.term, c.is_numeric) for c in columns]
    return Conventions(evidence, separator)


def cleaned(
    table: SourceTable, target: Target, *, as_typed: bool, conventions: Conventions | None = None
) -> CleanTable:
    """Read every column. Those with one term become one."""
    conventions = conventions or conventions_of([table])
    found = CleanTable()
    joined: WholeColumns = {}
    noted: Noted = {}
    for source in table.columns:
        form = form_of_values(source, target) if source.column.path else ""
        if source.is_concept:
            own: WholeColumns = {source.column: list(source.texts)}
        elif as_typed:
            own = _as_typed(source, form, target, conventions)
        else:
            own = _clean(source, form, target, conventions, noted, found.doubts)
        if form in _OF_WORDS and not (source.is_concept or target.layout):
            language = column_language(
                source.heading, chain.from_iterable(map(pieces, source.texts))
            )
            own = {column._replace(language=language): each for column, each in own.items()}
        for column, each in own.items():
            if column in joined:
                each = list(map(_both, joined[column], each))
                if not as_typed and form == "moment":
                    each = list(map(_most_exact, each))
            joined[column] = each
            for given in (column._replace(language=""), column, *noted.get(column, ())):
                found.headings[given][source.heading] = None
    doubts = {} if as_typed else _with_ends_as_typed(table, joined)
    cells = found.cells = with_plain_columns(laid_out(joined, noted, doubts))
    found.doubts += [f"{', '.join(found.headings[c])}: {why}" for c, why in doubts.items()]
    for street in [] if as_typed else [each for each in cells if each.path == STREET.path]:
        address = ADDRESS._replace(language=street.language)
        cells[address] = whole_addresses(cells, street.language)
        found.headings[address] = found.headings[address] or found.headings[street]
    return found


def _with_ends_as_typed(table: SourceTable, joined: WholeColumns) -> dict[Column, str]:
    """Put back the closing times that their opening times throw into doubt, and say so."""
    doubts = {}
    starts = {knowledge("records")["ends"].get(each.term): each for each in joined}
    for source in (each for each in table.columns if each.column.term in starts):
        cells = list(joined[source.column])
        for row in doubtful_ends(joined[starts[source.column.term]], source.texts):
            if isinstance(cells[row], Temporal):
                cells[row] = typed = source.texts[row]
                doubts[source.column] = f"{typed!r} stays as typed, because it may be after noon"
        joined[source.column] = cells
    return doubts


def _both(first: WholeCell, second: WholeCell) -> WholeCell:
    if first == "" or second == "":
        return second if first == "" else first
    values = (each if isinstance(each, tuple) else (each,) for each in (first, second))
    distinct = tuple(dict.fromkeys(chain(*values)))
    return distinct if len(distinct) > 1 else distinct[0]


def _most_exact(cell: WholeCell) -> WholeCell:
    """Beside 1873-12, the date 1873 says nothing more."""
    if not isinstance(cell, tuple):
        return cell
    dates = cast(tuple[str, ...], cell)
    return cell_of(
        date
        for date in dates
        if not any(str(each).startswith((f"{date}-", f"{date}/", f"{date}T")) for each in dates)
    )


def _as_typed(
    source: SourceColumn, form: str, target: Target, conventions: Conventions
) -> WholeColumns:
    """The texts unchanged. A date that was typed in its clean form is still known as a date."""
    cells: list[Cell] = [cell_of(t) if type(t) is tuple else t for t in source.texts]
    if form not in _OF_TIME:
        return {source.column: cells}
    clean = _clean(source, form, target, conventions, {}, [])[source.column]
    return {
        source.column: [c if c == typed else typed for c, typed in zip(clean, cells, strict=True)]
    }


def _clean(
    source: SourceColumn,
    form: str,
    target: Target,
    conventions: Conventions,
    noted: Noted,
    doubts: list[str],
) -> WholeColumns:
    """One column's cells, and those that it gives to others. With no form it stays text."""
    distinct = dict.fromkeys(source.texts)
    distinct.pop("", None)
    lists = [t for t in distinct if type(t) is tuple] if tuple in map(type, distinct) else []
    texts = cast(
        Collection[str], dict.fromkeys(chain(*map(pieces, distinct))) if lists else distinct
    )
    whole = "\0".join(texts)
    wrapped = list(filter(_EXCEL_TEXT.fullmatch, texts)) if '="' in whole else []
    if wrapped:
        texts = dict.fromkeys(filter(None, map(_unwrapped, texts)))
    missing = (
        missing_marks(texts, are_names=form == "name", are_words=form == "text") if form else ()
    )
    given = ColumnToRead(source, texts, target, conventions, bool(lists))
    reader = READERS.get(form, READERS["text"])(given)
    several = [text for text in texts if "||" in text] if form and "||" in whole else []
    to_read = filterfalse(re.compile(reader.clean).fullmatch, texts) if reader.clean else ()
    unclean: dict[Typed, None] = dict.fromkeys(chain(to_read, several, wrapped, lists))
    own: dict[Typed, WholeCell] = {}
    if reader.clean_type is not str:
        clean = list(filterfalse(unclean.__contains__, texts))
        own.update(zip(clean, map(reader.clean_type, clean), strict=True))
    own |= dict.fromkeys((*missing, *unclean), "")
    changes: dict[Column, dict[Typed, WholeCell]] = defaultdict(dict, {source.column: own})
    doubtful: dict[str, str] = {}
    for cell in filterfalse(missing.__contains__, unclean):
        parts = _parts(cell, missing, form)
        for column, value in _read(parts, reader, source.column, doubtful):
            changed = changes[column]
            changed[cell] = _both(changed.get(cell, ""), value)
            if type(value) is Measure:
                beside = noted.setdefault(column, [])
                beside += (each for each, _ in value.notes if each not in beside)
    doubts += _warnings(given, doubtful)
    return {
        column: list(map(each.get, source.texts, source.texts if each is own else repeat("")))
        for column, each in changes.items()
    }


def _unwrapped(text: str) -> str:
    wrapped = _EXCEL_TEXT.fullmatch(text)
    return wrapped[1].strip() if wrapped else text


def _parts(cell: Typed, missing: Collection[str], form: str) -> Sequence[str]:
    """The texts of a cell, without its marks for no value."""
    if type(cell) is str and "||" not in cell and cell[0] != "=":
        return (cell,)
    texts = list(filter(None, map(_unwrapped, pieces(cell))))
    # An export has no spaces around its ||, and a sentence or a formula has.
    if not form or (form == "text" and "||" not in "".join(texts).replace(" || ", "")):
        return texts
    parts = [part for text in texts for part in _SEVERAL.split(text) if part]
    empty = missing_marks([part for part in parts if part not in texts])
    return [part for part in parts if part not in missing and part not in empty]


def _read(texts: Sequence[str], reader: Reader, column: Column, doubtful: dict[str, str]) -> Placed:
    placed: Placed = []
    for text in texts:
        try:
            found = reader.read(text)
            if found is None and (found := _read_as_list(text, reader)) is None:
                doubtful[text] = reader.doubt.replace("{}", repr(text[:40]), 1)
        except AmbiguousError as doubt:
            found, doubtful[text] = None, str(doubt)
        placed += [(column, Unread(text))] if found is None else found
    return placed


def _read_as_list(text: str, reader: Reader) -> Placed | None:
    """Several dates or numbers, the word for none of them, or one with a footnote's number."""
    if (bare := _FOOTNOTES.sub("", text)) != text:
        return reader.read(bare)
    if text.lower() in entries("values", "none"):
        return []
    items = [each.strip() for each in re.split(r"[、;；|\n]", text) if each.strip()]
    if len(items) < 2 or re.search(r"\d、\d{3}(?!\d)", narrowed(text)):  # 1、200円 is a slip.
        return None
    found = list(map(reader.read, items))
    return None if None in found else [value for each in found for value in each or ()]


def _warnings(given: ColumnToRead, doubtful: dict[str, str]) -> list[str]:
    """At most one for the column."""
    said = [remark.replace("{}", repr(text), 1) for remark, text in given.remarks.items()]
    if doubtful:
        total = sum(map(doubtful.__contains__, given.source.texts)) or len(doubtful)
        count = "1 value stays" if total == 1 else f"{total:,} values stay"
        said.insert(0, f"{count} as typed, because {next(iter(doubtful.values()))}")
    return [f"{given.source.heading}: {'; '.join(said)}"] if said else []
