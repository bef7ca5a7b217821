"""The pages for documents: their list, one document, and one of its tables as it was typed."""

from itertools import islice
from pathlib import PurePosixPath

from ..drawing.wording import clipped
from ..extract.rdf.terms import LABEL, Node
from ..extract.records import id_of
from ..harmonise.formats import BETWEEN_VALUES_IN_TEXT
from . import downloads
from .contents import RecordChoice
from .links import Hyperlinks, ShownValue, natural_order, web_address
from .rendering import PAGE_SIZE, ListPage, PageRequest, page
from .site import Reply, Site
from .stored_tables import StoredColumn, StoredRow, StoredTable, tables_in

_FEW_RECORDS = 10
_SAMPLES = 3
_SAMPLED = 50
_WIDEST_SAMPLE = 40


def documents(site: Site, visit: PageRequest) -> Reply:
    links = Hyperlinks(site, visit)
    names = links.documents
    return page(
        "documents.html",
        visit,
        listing=ListPage.of(names, visit.offset, links.document, len(names)),
    )


def document(site: Site, visit: PageRequest) -> Reply:
    """One document's tables with their headings and terms, and the things of its markup."""
    links, base = Hyperlinks(site, visit), visit.iri
    if base not in links.documents:
        return page("unknown.html", visit, 404)
    name, tables = links.documents[base], tables_in(links.contents.document(base))
    stem = PurePosixPath(name).stem
    if number := visit.number("table"):
        if number > len(tables):
            return page("unknown.html", visit, 404)
        return _table(tables[number - 1], stem, links, visit)
    if visit.format:
        records = links.contents.records(RecordChoice((base,)))
        return downloads.of_records(site, records, stem, visit.format)
    things = _other_things(base, tables, links)
    return page(
        "document.html",
        visit,
        name=name,
        address=web_address(name),
        tables=[_outline(each, links) for each in tables if each.records.kind != "markup"],
        markup=[
            column
            for each in tables
            if each.records.kind == "markup"
            for column in _columns(each, links)
        ],
        things=ListPage.of(things, visit.offset, links.thing, len(things)),
        query=links.to(
            "", query=f"SELECT * FROM <{name}> {{\n  ?thing ?term ?value\n}}\nLIMIT 100"
        ),
    )


def _other_things(base: str, tables: list[StoredTable], links: Hyperlinks) -> list[Node]:
    """What a page's markup, or a graph, describes."""
    rows = (each.records.ids.texts() for each in tables if each.records.kind != "markup")
    listed = {id for ids in rows for id in ids}
    statements = links.contents.document(base).statements
    things = {subject for subject, predicate, _ in statements if predicate != LABEL}
    things.update(*(each.records.ids for each in tables if each.records.kind == "markup"))
    return sorted((each for each in things if id_of(each) not in listed), key=natural_order)


def _outline(table: StoredTable, links: Hyperlinks) -> dict[str, object]:
    kind, first = links.contents.target.own(table.classes), table.records.ids[:_FEW_RECORDS]
    return {
        "table": table,
        "link": links.table(table),
        "kind": kind and links.kind(kind),
        "first": [links.thing(each) for each in first if links.name_of(each)],
        "columns": _columns(table, links),
    }


def _columns(
    table: StoredTable, links: Hyperlinks
) -> list[tuple[StoredColumn, list[ShownValue], str]]:
    return [(each, links.terms(each), _samples(each, links)) for each in table.columns]


def _samples(column: StoredColumn, links: Hyperlinks) -> str:
    texts = dict.fromkeys(links.cell(each).text for each in column.field.values[:_SAMPLED])
    samples = (clipped(" ".join(each.split()), _WIDEST_SAMPLE) for each in islice(texts, _SAMPLES))
    return BETWEEN_VALUES_IN_TEXT.join(samples)


def _table(table: StoredTable, stem: str, links: Hyperlinks, visit: PageRequest) -> Reply:
    """`record` and `column` mark a cell, and choose the page that has it."""
    ids, marked = table.records.ids, visit.number("record")
    if visit.format:
        return _as_typed(table, stem, links, visit.format)

    def row(place: int) -> tuple[StoredRow, str, list[list[ShownValue]]]:
        cells = (each.field.values.of_record(place) for each in table.columns)
        values = [list(map(links.cell, each)) for each in cells]
        return StoredRow(table, place), links.about(ids[place]), values

    is_paged = visit.field("offset") or not marked
    offset = visit.offset if is_paged else (marked - 1) // PAGE_SIZE * PAGE_SIZE
    return page(
        "table.html",
        visit,
        table=table,
        source=links.document(table.base),
        terms=list(map(links.terms, table.columns)),
        rows=ListPage.of(range(len(ids)), offset, row, len(ids)),
        marked=(marked - 1, visit.number("column")),
    )


def _as_typed(table: StoredTable, stem: str, links: Hyperlinks, format: str) -> Reply:
    if len(table.records.ids) > links.site.most_rows:
        return downloads.too_long(links.site, "query a part of it")
    columns = (
        each.field.values.by_record(lambda term, text: text or term.value) for each in table.columns
    )
    rows = [
        [cell if isinstance(cell, str) else BETWEEN_VALUES_IN_TEXT.join(cell) for cell in row]
        for row in zip(*columns, strict=True)
    ]
    header = [each.heading for each in table.columns]
    return downloads.of_rows(header, rows, f"{stem}-{table.records.part}", format)
