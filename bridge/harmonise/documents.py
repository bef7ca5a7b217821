"""From a labelled document, or from a store's graphs, to the tables that its records stand in."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import cast
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pyoxigraph
from pyoxigraph import Literal, NamedNode

from ..extract.model import ColumnValues, Extraction, Field, RowSubjects, Table
from ..extract.rdf.graph_names import MAPPING, GraphNames
from ..extract.rdf.terms import LABEL, RDFS, Triple
from ..mapping.review.uses import Labelled
from .cards import joined
from .model import Column, SourceColumn, SourceTable
from .statements import Descriptions, GraphReader, id_of, table_of
from .target import Target


def tables_of(extraction: Extraction, labels: Labelled, target: Target) -> list[SourceTable]:
    """A document's records. The plain columns of a sheet are handed on whole, and never copied."""
    described = Descriptions(target)
    whole: dict[int, list[tuple[Field, Column | None]]] = {}
    foreign = {predicate for _, predicate, _ in extraction.statements}
    parts: dict[str, str] = {}
    restated: list[Triple] = []
    for number, (field, column) in enumerate(_columns(extraction, labels, target)):
        if isinstance(field.values, ColumnValues):
            whole.setdefault(id(field.values.subjects), []).append((field, column))
        elif field.label.iri in foreign and column and len(column.path) == 1:
            restated += _restated(field, NamedNode(f"urn:field:{number}"), column.path[0])
        elif field.label.role == "property":
            heading = field.label.text
            for value in field.values:
                parts[subject := id_of(value.subject)] = field.part
                described.add(
                    subject, heading, column or Column((), heading), value.object, value.text
                )
        elif column:
            for value in field.values:
                described.types[id_of(value.subject)] += column.path
    reader = GraphReader(extraction.statements, restated, described, target)
    reader.read(skip=(field.label.iri.value for field in labels.fields))
    tables = [
        _table(table, whole.get(id(table.subjects), []), described, target)
        for table in extraction.tables
        if table.subjects
    ]
    sizes = Counter(parts.values())
    page = _page(extraction.base, described)
    tables += described.take_rest(
        extraction.base,
        lambda subject: parts.get(subject, "").startswith("list") and sizes[parts[subject]] == 1,
    )
    return joined(tables, page, target)


def _columns(
    extraction: Extraction, labels: Labelled, target: Target
) -> Iterator[tuple[Field, Column | None]]:
    """Each field with its column. That of a class label has the class as its path."""
    for row_type in labels.row_types:
        yield row_type.field, target.column_of(row_type.mapping)
    for field, mapping in zip(labels.fields, labels.mappings, strict=True):
        yield field, target.column_of(mapping)
    mapped = {field.label.iri for field in labels.fields}
    for field in extraction.fields:
        if field.label.iri not in mapped:
            term = target.nearest([field.label.iri.value])
            yield field, Column((term,)) if term else None


def _restated(field: Field, sense: NamedNode, term: str) -> Iterator[Triple]:
    """A property of another tool's graph under its term, since it may lead on to other nodes."""
    yield sense, RDFS("subPropertyOf"), NamedNode(term)
    yield sense, LABEL, Literal(field.label.text)
    yield from ((value.subject, sense, value.object) for value in field.values)


def _table(
    table: Table,
    whole: list[tuple[Field, Column | None]],
    described: Descriptions,
    target: Target,
) -> SourceTable:
    subjects = table.subjects
    if not isinstance(subjects, RowSubjects):
        found = described.take(list(map(id_of, subjects)), is_card=table.kind == "pairs")
    elif _mentions(described, subjects.prefix):
        found = described.take(list(subjects.iris()), is_card=table.kind == "pairs")
    else:
        found = SourceTable(subjects.iris(), [()] * len(subjects), [], table.kind == "pairs")
    plain = []
    for field, column in whole:
        heading, texts = field.label.text, cast(ColumnValues, field.values).texts
        if field.label.role == "property":
            plain.append(SourceColumn(heading, column or Column((), heading), texts, field.unit))
        elif column:
            both = {each: target.narrowest((*each, *column.path)) for each in set(found.types)}
            found.types = [both[e] if t else e for e, t in zip(found.types, texts, strict=True)]
    places = {heading: place for place, heading in reversed(list(enumerate(table.headings)))}
    found.columns = sorted(plain + found.columns, key=lambda c: places.get(c.heading, len(places)))
    return found


def _mentions(described: Descriptions, prefix: str) -> bool:
    known = (described.values, described.types, described.labels)
    return any(subject.startswith(prefix) for subjects in known for subject in subjects)


def _page(base: str, described: Descriptions) -> SourceTable | None:
    """What the document says of itself, in its head."""
    return described.take([base]) if base in described.values else None


def stored_tables(
    store: pyoxigraph.Store, target: Target
) -> Iterator[tuple[str, list[SourceTable]]]:
    """The name and the records of each page of a store, as they were read when it was indexed."""
    names = (each.value for each in store.named_graphs())
    for base in sorted(name for name in names if "#" not in name and _is_page(store, name)):
        graphs = GraphNames.of(base)
        described = Descriptions(target)
        stated, mapping = _triples(store, graphs.stated), _triples(store, graphs.mapping)
        GraphReader(stated, mapping, described, target).read()
        page = _page(base, described)
        tables = list(described.take_rest(base, _may_be_card(base, described)))
        address = urlsplit(base)
        name = url2pathname(address.path) if address.scheme == "file" else base
        yield name, joined(tables, page, target)


def _is_page(store: pyoxigraph.Store, name: str) -> bool:
    has_mapping = store.contains_named_graph(NamedNode(name + MAPPING))
    return has_mapping or name.startswith(("file:", "http:", "https:"))


def _may_be_card(base: str, described: Descriptions) -> Callable[[str], bool]:
    """A store has no tables, but only a card's headings are used by no other subject."""
    headings = {s: {heading for heading, _, _ in said} for s, said in described.values.items()}
    uses = Counter(heading for each in headings.values() for heading in each)

    def is_card(subject: str) -> bool:
        if re.search(r"#(?:table|list)-\d+$", subject):
            return True
        is_own = subject.startswith(f"{base}#") and not table_of(subject)
        return is_own and all(uses[heading] == 1 for heading in headings.get(subject, ()))

    return is_card


def _triples(store: pyoxigraph.Store, graph: str) -> list[Triple]:
    """A graph's triples, with row 2 before row 10, and tables before lists."""
    quads = store.quads_for_pattern(None, None, None, NamedNode(graph))
    by_subject: dict[str, list[Triple]] = {}
    for quad in quads:
        triple = cast(Triple, (quad.subject, quad.predicate, quad.object))
        by_subject.setdefault(triple[0].value, []).append(triple)

    def place(subject: str) -> tuple[bool, str]:
        return "#table-" not in subject, re.sub(r"\d+", lambda n: n[0].zfill(12), subject)

    return [t for s in sorted(by_subject, key=place) for t in sorted(by_subject[s], key=str)]
