"""Clean records as an ordered table: those of a class, and those that tables call by one word."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..drawing.wording import clipped
from ..harmonise.formats import BETWEEN_VALUES_IN_TEXT
from ..harmonise.model import OWN_COLUMNS
from ..harmonise.result import Records
from ..store.description import MOST_DOCUMENTS
from . import downloads
from .contents import RecordChoice
from .links import Hyperlinks, ShownValue
from .record_filters import Record, sorted_records
from .rendering import ListPage, PageRequest, page
from .site import Reply, Site

_MOST_COLUMNS = 5
"""Besides the name and the source. The record's own page and the downloads have them all."""
_LEAST_FILLED = 0.1
_WIDEST_CELL = 80
_MOST_HEADINGS = 2


class ListColumn(NamedTuple):
    """A column of records, with what its sources call it."""

    name: str
    headings: list[str]


@dataclass(frozen=True)
class ShownRecords:
    """One page of some records."""

    columns: list[ListColumn]
    rows: ListPage
    all_columns: int
    rejected: int
    documents: range
    """Which of the documents that have such records are read, counting from 0."""
    all_documents: int


def called(site: Site, visit: PageRequest) -> Reply:
    """The rows that their tables call by a word, such as 避難所."""
    links, word = Hyperlinks(site, visit), visit.field("called").strip()
    choice = links.contents.called(word)
    if not choice.bases:
        return page("unknown.html", visit, 404)
    if visit.format:
        return downloads.of_records(site, links.contents.records(choice), word, visit.format)
    return page("called.html", visit, word=word, records=record_list(choice, links, visit))


def window(choice: RecordChoice, visit: PageRequest) -> RecordChoice:
    """As many of the documents as one request can read."""
    start = visit.number("start")
    return replace(choice, bases=choice.bases[start : start + MOST_DOCUMENTS])


def record_list(choice: RecordChoice, links: Hyperlinks, visit: PageRequest) -> ShownRecords:
    """In the order of their documents and rows, unless `sort` names a column."""
    read, start = window(choice, visit), visit.number("start")
    records, sort = links.contents.records(read), visit.field("sort")
    target, by = records.target, sort.removeprefix("-")
    name = target.name(target.label_column.path[0])
    rows: Iterable[Record] = _with_origins(records)
    if by in records.columns:
        rows, _ = sorted_records(list(rows), by, descending=sort.startswith("-"))
    shown = ListPage.of(rows, visit.offset, lambda row: row, total=len(records))
    names = _fullest(shown.items, records.columns, without=name, first=by)

    def cells(number: int, row: Record) -> list[ShownValue]:
        title = _text(row.get(name, "")) or f"#{number}"
        values = (ShownValue(_text(row.get(each, ""))) for each in names)
        link = links.to("about", iri=row["@id"])
        return [ShownValue(title, link), *values, links.document(row["@source"])]

    return ShownRecords(
        list(_columns(records, [name, *names])),
        replace(shown, items=[cells(*each) for each in enumerate(shown.items, visit.offset + 1)]),
        len(records.columns),
        len(records.rejects),
        range(start, start + len(read.bases)),
        len(choice.bases),
    )


def _with_origins(records: Records) -> Iterator[Record]:
    """Each record, with its id and its source as the store names them."""
    origins = ({"@id": id, "@source": each.base} for each in records.batches() for id in each.ids)
    return (record | origin for record, origin in zip(records, origins, strict=True))


def _fullest(rows: Sequence[Record], names: Sequence[str], without: str, first: str) -> list[str]:
    filled = Counter(name for row in rows for name in row)
    others = [each for each in names if each not in (*OWN_COLUMNS, without)]
    ranked = sorted(others, key=lambda each: (each != first, -filled[each]))[:_MOST_COLUMNS]
    least = _LEAST_FILLED * len(rows)
    return [each for each in others if each in ranked and (filled[each] > least or each == first)]


def _columns(records: Records, names: Iterable[str]) -> Iterator[ListColumn]:
    """Where one heading gave two columns, such as a price and its currency, it heads the first."""
    coverage, taken = records.coverage, set[str]()
    for name in names:
        counts = Counter[str]()
        for source in coverage if name in coverage.terms else ():
            counts.update(dict.fromkeys(coverage.headings(source, name), coverage.count(source)))
        headings = [each for each, _ in counts.most_common(_MOST_HEADINGS) if each not in taken]
        taken.update(headings)
        yield ListColumn(name, headings)


def _text(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    texts = (str(each).lower() if isinstance(each, bool) else str(each) for each in values)
    return clipped(BETWEEN_VALUES_IN_TEXT.join(texts), _WIDEST_CELL)
