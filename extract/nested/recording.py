"""From the lists of a document to its record sets."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress

from pyoxigraph import Literal, NamedNode

from ..errors import InputError, UsageError
from ..model import Extraction, Table, log
from ..options import Options
from ..rdf.names import local_name
from ..recording import Recorder, siblings_of
from ..records import Cells, Field, Label, RecordIds, ValuePath
from ..tables.fields import TextRows
from ..tables.grid import Allowance
from ..tables.sheet import PlainColumn, as_cells
from ..tables.structure import Block, Heading, TableStructure
from ..tables.subjects import RecordNamer
from .columns import NestedColumn, columns_of
from .geometry import with_coordinates
from .lists import is_rival
from .trees import RecordList

_LISTED = 5
_SPARSE = 20
"""A column in which fewer than one record in this many has a value is held as its values alone."""


def record_listings(listings: Sequence[RecordList], options: Options, found: Extraction) -> None:
    """Add the first list, or those that `--table` names. Raises `InputError` if they are empty."""
    if options.only and "tables" not in (*options.only, *options.also):
        return
    namer, allowance = RecordNamer(options, found), Allowance(found.name, options.max_cells)
    for number, listing in _chosen(listings, options, found):
        listing = _without_empty(with_coordinates(listing, found.warn))
        _ListRecorder(listing, number, allowance).record(Recorder(found, options, ""), namer)
    namer.check()
    if not found.fields:
        raise InputError(found.name, "it has no records")


def _without_empty(listing: RecordList) -> RecordList:
    """A null in a list is no record, as an empty row is none."""
    items = listing.items
    if all(items):
        return listing
    rows = list(compress(listing.rows or range(1, len(items) + 1), items))
    lines = list(compress(listing.lines, items))
    return replace(listing, items=list(filter(None, items)), rows=rows, lines=lines)


def _chosen(
    listings: Sequence[RecordList], options: Options, found: Extraction
) -> Iterator[tuple[int, RecordList]]:
    if not listings:
        return
    first, asked = listings[0], [str(each).removesuffix("=records") for each in options.tables]
    rivals = [each for each in listings[1:] if is_rival(each, first)]
    if not asked:
        _say_which(first, rivals, found)
        yield 1, first
        return
    ordered = list(dict.fromkeys([first, *rivals, *listings]))
    wanted = [first, *rivals] if "all" in asked else []
    for request in (each for each in asked if each != "all"):
        named = (e for n, e in enumerate(ordered, 1) if request == str(n) or _is_named(e, request))
        if (listing := next(named, None)) is None:
            raise UsageError(
                f"{found.name}: there is no list {request!r}: choose from {_described(ordered)}"
            )
        wanted.append(listing)
    yield from ((n, each) for n, each in enumerate(ordered, 1) if each in wanted)


def _say_which(taken: RecordList, rivals: Sequence[RecordList], found: Extraction) -> None:
    said = f"the records are those of {_described([taken])}"
    if rivals:
        found.warn(f"{said}; --table names another list: {_described(rivals)}")
    elif len(_steps(taken.name)) > 2 * taken.name.startswith("/") and not _is_known(taken):
        log.warning("%s: %s; --table names another list", found.name, said)
    else:
        log.info("%s: %s", found.name, said)


def _is_known(listing: RecordList) -> bool:
    """Whether the format, and no guess, says where the records are."""
    return listing.is_certain or listing.name == "$.features"


def _described(listings: Sequence[RecordList]) -> str:
    return ", ".join(f"{each.name} ({len(each.items):,})" for each in listings[:_LISTED])


def _steps(path: str) -> list[str]:
    return [each for each in re.split(r"\[\*?\]|[$./\[\]'\"*]", path) if each]


def _is_named(listing: RecordList, request: str) -> bool:
    """A path may be spelt with dots or slashes, lack its first steps, or end at a parent."""
    own, asked = _steps(listing.name), _steps(request)
    if not asked:
        return not own
    return own[-len(asked) :] == asked or (
        listing.name.startswith("/")
        and len(listing.items) > 1
        and own[-len(asked) - 1 : -1] == asked
    )


class _ListRecorder:
    """Makes the record set of one list."""

    def __init__(self, listing: RecordList, number: int, allowance: Allowance) -> None:
        self._listing = listing
        self._number = number
        self._allowance = allowance
        self._size = len(listing.items)
        self._rows = listing.rows or range(1, self._size + 1)

    def record(self, recorder: Recorder, namer: RecordNamer) -> None:
        listing, found, part = self._listing, recorder.found, f"table {self._number}"
        columns = list(map(_tidied, columns_of(listing, found.name)))
        listing.items = []  # The columns have it all now.
        if not any(each.texts for each in columns):
            return
        headings = [each.heading for each in columns]
        texts = list(map(self._shown, columns))
        cells = [PlainColumn(each, self._rows, 0, None) for each in texts]
        block = Block(list(map(Heading, headings)), list(cells))
        [ids] = namer.on_sheet(TableStructure("records", "", [block]), self._number)
        names = [str(self._number), listing.name, *_steps(listing.name)[-1:]]
        recorder = Recorder(found, recorder.options, part).with_conventions(headings, texts)
        recorder = recorder.of_records("records", ids, headings, names, meaning=listing.meaning)
        for place, column in enumerate(columns):
            if column.texts:
                text, siblings = column.heading, tuple(siblings_of(headings, place))
                iri = NamedNode(column.iri) if column.iri else recorder.iri(text, "property")
                label = Label(
                    text, iri, "property", listing.noun, siblings, column.meaning, column.owner
                )
                path = ValuePath(listing.name, column.path, listing.path.first)
                values = self._cells(column, texts[place], ids)
                recorder.add_column(Field(label, values, part, "", column.is_numeric, path))
        rows = TextRows(texts)
        found.tables.append(
            Table(part, "records", listing.noun, headings, rows, names=names, subjects=ids)
        )

    def _shown(self, column: NestedColumn) -> Sequence[str]:
        """One text for each record."""
        self._allowance.spend(max(self._size, len(column.texts)))
        if len(column.texts) == self._size and _is_single(column):
            return column.texts
        texts = [""] * self._size
        for place, text in zip(column.places, column.texts, strict=True):
            texts[place] = f"{texts[place]}\n{text}" if texts[place] else text
        return texts

    def _cells(self, column: NestedColumn, shown: Sequence[str], ids: RecordIds) -> Cells:
        of_records, is_tagged = self._listing.lines, any(column.languages)
        is_dense = len(column.texts) * _SPARSE >= self._size
        if is_dense and not is_tagged and _is_single(column):
            lines = of_records
            if any(column.lines):
                lines = array("I", of_records or [0] * self._size)
                for place, line in zip(column.places, column.lines, strict=True):
                    lines[place] = line
            return Cells(ids, shown, self._rows, 0, lines)
        places = array("I", column.places)
        rows = array("I", map(self._rows.__getitem__, places))
        own = column.lines if any(column.lines) or not of_records else None
        lines = array("I", own or map(of_records.__getitem__, places))
        objects = list(map(_literal, column.texts, column.languages)) if is_tagged else None
        return Cells(ids, column.texts, rows, 0, lines, places, objects)


def _is_single(column: NestedColumn) -> bool:
    return len(set(column.places)) == len(column.places)


def _tidied(column: NestedColumn) -> NestedColumn:
    """The column with its white space treated as in a table, and without its empty values."""
    texts = column.texts = list(as_cells(column.texts))
    if not all(texts):
        column.keep(list(compress(range(len(texts)), texts)))
    if not local_name(column.heading):
        column.heading = f"{column.heading} value".strip()
    return column


def _literal(text: str, language: str) -> Literal:
    return Literal(text, language=language_tag(language))


@lru_cache(1000)
def language_tag(typed: str) -> str | None:
    """A tag such as en_US as RDF spells it, or None if it is no tag."""
    try:
        return Literal("", language=typed.strip().replace("_", "-")).language
    except ValueError:
        return None
