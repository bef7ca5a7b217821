"""The page of one record: its row's cells, and whatever else the store says of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import LABEL, SENSE, TYPE, Node, Term, Triple
from ..extract.records import Value
from ..mapping.axioms.restatements import RELATED
from .links import Hyperlinks, ShownValue, natural_order, web_address
from .narrowing import Narrowing
from .rendering import PAGE_SIZE, PageRequest, page
from .site import Reply
from .stored_tables import StoredColumn, StoredRow

_MOST_FACTS = 2_000
_MOST_SOURCES = 8


@dataclass(frozen=True)
class ShownFact:
    """One value of a record, with the terms that it has and the link to the proof of each."""

    value: ShownValue
    headings: dict[str, None] = field(default_factory=dict)
    terms: dict[ShownValue, str] = field(default_factory=dict)


def record(node: Node, links: Hyperlinks, visit: PageRequest) -> Reply:
    """All that the store says of one thing, and where it says so."""
    quads = list(islice(links.graphs.quads_for_pattern(node, None, None), _MOST_FACTS))
    bases = links.contents.homes(quads)
    rows = list(links.contents.rows(node, bases[:_MOST_SOURCES]))
    said: dict[Term, set[NamedNode]] = defaultdict(set)
    for quad in quads:
        if isinstance(quad.object, Term):
            said[quad.object].add(quad.predicate)
    facts = _Facts(node, said, links)
    incoming = (quad.subject for quad in links.graphs.quads_for_pattern(None, None, node))
    referrers = {each for each in islice(incoming, _MOST_FACTS) if isinstance(each, Node)}
    in_tables = [row for row in rows if row.table.records.kind != "markup"]
    placed = {row.table.base for row in in_tables}
    return page(
        "record.html",
        visit,
        name=links.name_of(node),
        thing=links.thing(node),
        node=str(node),
        address=None if "#" in node.value else web_address(node.value),
        places=list(map(links.place, in_tables)),
        sources=[links.document(base) for base in bases[:PAGE_SIZE] if base not in placed],
        classes=facts.classes(),
        facts=facts.of(rows),
        is_cut=len(quads) == _MOST_FACTS,
        referrers=list(map(links.thing, sorted(referrers, key=natural_order)[:PAGE_SIZE])),
    )


class _Facts:
    """Shows each value once, though reasoning repeats it under every broader term."""

    def __init__(self, node: Node, said: dict[Term, set[NamedNode]], links: Hyperlinks) -> None:
        self._node = node
        self._said = said
        self._links = links
        self._narrowing = Narrowing(links.graphs)

    def classes(self) -> dict[ShownValue, str]:
        types = [(value,) for value, predicates in self._said.items() if TYPE in predicates]
        kinds = [each for (each,) in self._narrowing.rows(types) if isinstance(each, NamedNode)]
        return {
            self._links.kind(each.value): self._links.proof((self._node, TYPE, each))
            for each in sorted(kinds, key=str, reverse=True)
        }

    def of(self, rows: list[StoredRow]) -> list[ShownFact]:
        """The cells in their table's order, and then what no cell accounts for."""
        links = self._links
        facts: dict[object, ShownFact] = {}
        shown: dict[Term, set[Term]] = defaultdict(set)
        for row in rows:
            cells: dict[tuple[int, int, str], ShownFact] = {}
            for column, value in row.cells():
                # A heading and a column's class name are two labels of one cell.
                cell = value.row, value.column or -column.number, value.text
                fact = cells.get(cell) or ShownFact(links.cell(value))
                fact = cells[cell] = facts.setdefault((column.heading, fact.value), fact)
                fact.headings[column.heading] = None
                for term, triple in self._triples(column, value):
                    fact.terms.setdefault(term, links.proof(triple, row, column))
                terms = {column.field.label.iri, *(NamedNode(r.iri) for r in column.terms)}
                for each in (*self._objects(column, value), Literal(value.text)):
                    shown[each].update(terms, *map(self._narrowing.above, terms))
        return [*{id(each): each for each in facts.values()}.values(), *self._rest(shown)]

    def _objects(self, column: StoredColumn, value: Value) -> list[Term]:
        """What a cell is in the graph. `--typed` and `--lang` make it more than its text."""
        stated = [o for o, predicates in self._said.items() if column.field.label.iri in predicates]
        if value.object in stated:
            return [value.object]
        return [each for each in stated if each.value == value.text] or stated

    def _triples(self, column: StoredColumn, value: Value) -> Iterator[tuple[ShownValue, Triple]]:
        """What the graph says because of a cell, under each of its column's terms."""
        objects = [*self._objects(column, value), Literal(value.text)]
        paths = [(each.via, each.iri) for each in column.terms]
        for term, (via, iri) in zip(
            self._links.terms(column), paths or [(None, column.field.label.iri.value)], strict=True
        ):
            related = (o for o, said in self._said.items() if via and NamedNode(via) in said)
            subjects = [each for each in related if isinstance(each, Node)] if via else [self._node]
            triples = ((s, NamedNode(iri), o) for s in subjects for o in objects)
            if found := next((each for each in triples if self._links.has(*each)), None):
                yield term, found

    def _rest(self, shown: dict[Term, set[Term]]) -> list[ShownFact]:
        links, facts = self._links, []
        for value, predicates in self._said.items():
            if any(each.value.startswith(RELATED) for each in predicates):
                continue  # The cells about that thing are among the row's own.
            rest = {p for p in predicates - {TYPE} if p not in shown.get(value, ())}
            rest = {p for p in rest if not p.value.startswith(SENSE)}
            if value in shown:
                rest.discard(LABEL)
            if terms := sorted(self._narrowing.narrowest(rest), key=str):
                proofs = {links.value(p): links.proof((self._node, p, value)) for p in terms}
                facts.append(ShownFact(links.mention(value), terms=proofs))
        return sorted(facts, key=lambda each: (next(iter(each.terms)).text, each.value.text))
