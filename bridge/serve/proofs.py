"""The page that says why a fact holds, and leads to the cell that it comes from."""

from collections.abc import Iterator
from itertools import islice

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import TYPE, Node
from ..reasoning import Proof
from ..store.explaining import explain_stored
from .links import Hyperlinks, ShownPlace
from .narrowing import Narrowing
from .rendering import PageRequest, page
from .site import Reply, Site
from .stored_tables import StoredColumn, StoredRow, tables_in

_MOST_STEPS = 300


def proof(site: Site, visit: PageRequest) -> Reply:
    """Where two cells give one fact, the address says which of them is meant."""
    links = Hyperlinks(site, visit)
    cell = _cell_meant(links, visit)
    asked = visit.field("subject"), visit.field("predicate"), visit.field("object")
    found = explain_stored(asked, site.store, through=cell[1].field.label.iri if cell else None)
    if found is None:
        return page("unknown.html", visit, 404)
    steps = [
        (depth, step, list(map(links.mention, step.triple)), list(_places(step, cell, links)))
        for depth, step in islice(_steps(found), _MOST_STEPS)
    ]
    return page("proof.html", visit, steps=steps, is_cut=len(steps) == _MOST_STEPS)


def _cell_meant(links: Hyperlinks, visit: PageRequest) -> tuple[StoredRow, StoredColumn] | None:
    if (base := visit.field("document")) not in links.documents:
        return None
    number, place, wanted = map(visit.number, ("table", "record", "column"))
    cells = (
        (StoredRow(table, place - 1), column)
        for table in tables_in(links.contents.document(base))
        if table.number == number and 0 < place <= len(table.records.ids)
        for column in table.columns
        if column.number == wanted
    )
    return next(cells, None)


def _places(
    step: Proof, meant: tuple[StoredRow, StoredColumn] | None, links: Hyperlinks
) -> Iterator[ShownPlace]:
    """The cells that state a step, or the row if it states the row's class."""
    subject, predicate, value = step.triple
    if step.rule or not isinstance(subject, Node) or not isinstance(predicate, NamedNode):
        return
    bases = links.contents.homes(links.graphs.quads_for_pattern(subject, predicate, value))
    rows = list(links.contents.rows(subject, bases[:1]))
    if predicate == TYPE:
        yield from (links.place(row) for row in rows if row.table.records.kind != "markup")
        return
    labels = {predicate, *Narrowing(links.graphs).above(predicate)}
    cells = [
        (row, column, cell)
        for row in rows
        for column, cell in row.cells()
        if column.field.label.iri in labels
    ]
    if meant and not rows and any(each.via for each in meant[1].terms):
        # It is said of a thing that the row tells of, such as its author.
        cells = [(meant[0], c, cell) for c, cell in meant[0].cells() if c.number == meant[1].number]
        cells = [each for each in cells if isinstance(value, Literal) or value == each[2].object]
    exact = [each for each in cells if value.value in (each[2].text, each[2].object.value)]
    chosen = [each for each in exact if meant and each[1].number == meant[1].number]
    yield from (links.place(*each) for each in chosen or exact or cells[:1])


def _steps(proof: Proof) -> Iterator[tuple[int, Proof]]:
    stack = [(0, proof)]
    while stack:
        depth, step = stack.pop()
        yield depth, step
        stack += [(depth + 1, premise) for premise in reversed(step.premises)]
