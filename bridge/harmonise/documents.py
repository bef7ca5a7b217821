"""A document's mapped record sets, as tables under the target's terms."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import filterfalse
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import LABEL, RDFS, TYPE, Triple
from ..extract.recording import SHARED
from ..extract.records import Field, id_of
from ..lexicon.vocabulary import split_iri
from ..lexicon.walking import distances
from ..mapping.documents import MappedDocument, MappedRecordSet
from ..mapping.foreign import GRAPH, graph_terms
from .cards import joined
from .concepts import concept_columns
from .model import Column, SourceColumn, SourceTable
from .statements import GraphReader, MarkedUpThings
from .target import Target


def tables_of(document: MappedDocument, target: Target) -> list[SourceTable]:
    """A document's records. A column of plain cells is handed on whole, and never copied."""
    things = _marked_up(document, target)
    own = [each for each in document.record_sets if each.records.kind != "markup"]
    tables = [_table(each, things, target) for each in own]
    page = things.take([document.base]) if document.base in things.values else None
    return joined([*filter(None, tables), *things.take_rest(document.base)], page, target)


def members_of(document: MappedDocument, name: str) -> set[str] | None:
    """The ids of the things of a class that is a graph's own, by its name, label or IRI.

    None if the graph has no such class. Its subclasses count.
    """
    wanted = name.strip("<>")
    types = [(id_of(s), o) for s, p, o in document.statements if p == TYPE]
    below = defaultdict(list)
    for subject, predicate, term in document.statements:
        if predicate == RDFS("subClassOf"):
            below[term.value].append(subject.value)
    classes = {*(term.value for _, term in types), *below}
    bare = "" if "//" in wanted else wanted.rpartition(":")[2].casefold()
    named = {c for c in classes if c == wanted or unquote(split_iri(c)[1]).casefold() == bare}
    labelled = (s.value for s, p, o in document.statements if p == LABEL and o.value == wanted)
    named |= classes.intersection(labelled)
    kinds = {each for one in named for each in distances(one, lambda c: below.get(c, ()))}
    return {id for id, term in types if term.value in kinds} if named else None


def _columns(mapped: MappedRecordSet, target: Target) -> Iterator[tuple[Field, Column | None]]:
    """Each field with its column. That of a class label has the class as its path."""
    for each in mapped.types:
        yield each.field, target.column_of(each.mapping)
    for field, mapping in zip(mapped.records.fields, mapped.mappings, strict=True):
        column, iri = target.column_of(mapping) if mapping else None, field.label.iri.value
        if not column and (not mapping or iri.startswith(SHARED)):
            is_deposit = iri in graph_terms("deposit-dates")
            term = target.own([iri]) if is_deposit else target.nearest([iri])
            column = Column((term,)) if term else None
        yield field, column


def _marked_up(document: MappedDocument, target: Target) -> MarkedUpThings:
    """What a page's markup, or a graph, says of each thing. Several parts may speak of one."""
    things = MarkedUpThings(target)
    restated: list[Triple] = []
    markup = (each for each in document.record_sets if each.records.kind == "markup")
    for number, (field, column) in enumerate(c for each in markup for c in _columns(each, target)):
        if field.label.role == "class":
            for value in field.values:
                things.types[id_of(value.subject)] += column.path if column else ()
        elif field.part == GRAPH and column and len(column.path) == 1:
            restated += _restated(field, NamedNode(f"urn:field:{number}"), column.path[0])
        else:
            heading = field.label.text
            for value in field.values:
                subject = id_of(value.subject)
                things.add(subject, heading, column or Column((), heading), *value[1:3])
    fields = (field for each in document.record_sets for field in each.records.fields)
    notes = {field.unit_note(document.base) for field in fields if field.unit}
    stated = filterfalse(notes.__contains__, document.statements) if notes else document.statements
    reader = GraphReader(stated, restated, things, target)
    reader.read(skip=(field.label.iri.value for field, _ in document.labels))
    return things


def _restated(field: Field, sense: NamedNode, term: str) -> Iterator[Triple]:
    """A property of another tool's graph under its term, since it may lead on to other nodes."""
    yield sense, RDFS("subPropertyOf"), NamedNode(term)
    yield sense, LABEL, Literal(field.label.text)
    yield from field.values.triples(sense)


def _table(mapped: MappedRecordSet, things: MarkedUpThings, target: Target) -> SourceTable | None:
    """A record set's columns, and whatever the markup adds about the same records."""
    records, is_card = mapped.records, mapped.records.kind == "pairs"
    types: list[tuple[str, ...]] = [()] * len(records.ids)
    columns = []
    for field, column in _columns(mapped, target):
        heading = field.label.text
        if field.label.role == "property":
            column = column or Column((), heading)
            cells = field.values.by_record(partial(target.text_of, column))
            columns.append(SourceColumn(heading, column, cells, field.unit, field.is_numeric))
            for each in (c for c in mapped.concepts if records.fields[c.place] is field):
                columns += concept_columns(columns[-1], each, with_codes=bool(target.layout))
        elif column:
            both = {each: target.narrowest((*each, *column.path)) for each in set(types)}
            members = field.values.by_record(lambda *_: "member")
            types = [both[each] if m else each for each, m in zip(types, members, strict=True)]
    table = SourceTable(records.ids.texts(), types, columns, is_card)
    if things.mentions(records.ids):
        table = things.take(list(table.ids), table)
    places = {heading: place for place, heading in reversed(list(enumerate(records.headings)))}
    table.columns.sort(key=lambda each: places.get(each.heading, len(places)))
    # A definition list is as often a glossary, of which nothing is understood.
    is_read = records.headings or any(table.types) or any(c.column.path for c in table.columns)
    return table if is_read else None
