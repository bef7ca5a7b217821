"""A document's three graphs, in a form that is small to hold and quick to write.

A table is kept as its columns. If the axioms are a taxonomy, as the mapper's are, what follows
is worked out for a batch of subjects at a time, as they are written, and is never held.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pyoxigraph import NamedNode

from ..extract.model import Extraction, uncollected
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import OWL, RDFS, TYPE, Term, Triple
from ..extract.records import Cells, Field
from ..output.numbered import NumberedTriples, Numbers
from ..output.progress import progress
from ..reasoning.taxonomy import Taxonomy, are_well_typed
from .batches import INFERRED, MAPPING, STATED, Placed, TripleBatch
from .columns import ColumnTriples

if TYPE_CHECKING:
    from ..mapping.axioms.restatements import Restatement
    from ..reasoning import Closure

_TRIPLES_A_BATCH = 30_000
_RDFS_AXIOMS = {RDFS(name) for name in ("subClassOf", "subPropertyOf", "domain", "range")}


class TripleCounts(NamedTuple):
    """How many triples are in each of a document's graphs."""

    stated: int = 0
    mapping: int = 0
    inferred: int = 0


class _Texts(dict[Term, str]):
    """Terms as in N-Triples, each made once."""

    def __missing__(self, term: Term) -> str:
        self[term] = text = f"<{term.value}>" if type(term) is NamedNode else str(term)
        return text


class DocumentGraph:
    """The triples of one document. It can be sent to another process."""

    @uncollected()
    def __init__(
        self,
        extraction: Extraction,
        axioms: Iterable[Triple] = (),
        restatements: Iterable[Restatement] = (),
    ) -> None:
        self.base = extraction.base
        self.states_axioms = any(map(_is_axiom, extraction.statements))
        """Whether the document has RDFS or OWL of its own, which could act on other documents."""
        self.is_inconsistent = False
        self._tables: dict[str, ColumnTriples] = {}
        self._loose: defaultdict[str, list[Placed]] = defaultdict(list)
        """The triples that are in no such column, under their subject or its row."""
        self._taxonomy = Taxonomy()
        self._inferred: NumberedTriples | None = None
        self._counts: TripleCounts | None = None

        texts = _Texts()
        self._headings = [texts[field.predicate] for field in extraction.fields]
        """The order in which to write the predicates."""
        for field in extraction.fields:
            self._add_field(field, texts)
        self._add_triples(extraction.statements, STATED, texts)
        for restatement in restatements:
            self._add_restatement(restatement, texts)
        self._add_triples(axioms, MAPPING, texts)
        self._terms: Iterable[Term] = texts

    @uncollected()
    def close_by_columns(self) -> bool:
        """Add what follows, if the axioms are only a taxonomy. Returns whether they are."""
        samples = chain.from_iterable(table.samples() for table in self._tables.values())
        loose = (triple[:3] for triple in chain.from_iterable(self._loose.values()))
        taxonomy = Taxonomy.of(chain(samples, loose))
        if taxonomy is None or not are_well_typed(self._terms):
            return False
        self._taxonomy = taxonomy
        for s, p, o in taxonomy.axioms():
            self._loose[s].append((s, p, o, INFERRED))
        return True

    def close_with(self, closure: Closure) -> None:
        """Add what the general reasoner found to follow."""
        self._inferred = closure.numbered(inferred_only=True)
        self.is_inconsistent = bool(closure.clashes)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_terms": ()}

    @property
    def counts(self) -> TripleCounts:
        """Unless the graph has been written, this takes a pass over it."""
        if self._counts is None:
            for _ in self._closed_batches():
                pass
        assert self._counts is not None
        return self._counts

    def triples(self, graph: int | None = None) -> Iterator[Triple]:
        """The triples of one of the three graphs, or of all."""
        for triples, graphs in self._closed_batches():
            yield from triples if graph is None else triples.where(graphs == graph)

    def subjects(self) -> Iterator[str]:
        """What the document itself describes, as in N-Triples."""
        for triples, graphs in self._closed_batches():
            places = np.unique(triples.subjects[graphs == STATED])
            yield from map(triples.texts.__getitem__, places.tolist())

    def parts(self, *, named: bool) -> Iterator[tuple[str, NumberedTriples]]:
        """The triples for `dump_parts`, in one graph or in three."""
        names = [f"<{name}>" for name in GraphNames.of(self.base)]
        for triples, graphs in self._closed_batches(watched=True):
            if named:
                yield from ((name, triples.where(graphs == n)) for n, name in enumerate(names))
            else:
                yield "", triples

    def _closed_batches(
        self, *, watched: bool = False
    ) -> Iterator[tuple[NumberedTriples, Numbers]]:
        counts = np.zeros(3, np.int64)
        for batch in self._batches(watched):
            triples, graphs = batch.closed(self._taxonomy)
            counts += np.bincount(graphs, minlength=3)
            yield triples, graphs
        if self._inferred:
            counts[INFERRED] += len(self._inferred)
            yield self._inferred, np.full(len(self._inferred), INFERRED, np.int8)
        self._counts = TripleCounts(*counts.tolist())

    def _batches(self, watched: bool) -> Iterator[TripleBatch]:
        waiting = dict(self._loose)
        slices = [(table, rows) for table in self._tables.values() for rows in table.slices()]
        for table, rows in progress(slices, "batches of rows") if watched else slices:
            batch = TripleBatch(self._headings)
            subjects = table.fill(batch, rows)
            batch.add_triples([t for s in subjects if s in waiting for t in waiting.pop(s)])
            yield batch
        triples: list[Placed] = []
        for left, group in zip(range(len(waiting), 0, -1), waiting.values(), strict=True):
            triples += group
            if len(triples) >= _TRIPLES_A_BATCH or left == 1:
                batch = TripleBatch(self._headings)
                batch.add_triples(triples)
                yield batch
                triples = []

    def _table_for(self, values: Cells) -> ColumnTriples | None:
        """A column's table, if its cells are texts and its rows have made-up names.

        Of two tables whose rows could share names, only the first gets one.
        """
        subjects = values.ids
        if not (subjects.prefix and values.is_one_text_each and values):
            return None
        table = self._tables.setdefault(subjects.prefix, ColumnTriples(subjects))
        same = table.subjects is subjects or table.subjects.names == subjects.names
        return table if same else None

    def _add_field(self, field: Field, texts: _Texts) -> None:
        values, predicate = field.values, texts[field.predicate]
        if table := self._table_for(values):
            table.add_stated(values, predicate)
            return
        for value in values:
            subject = texts[value.subject]
            self._loose[subject].append((subject, predicate, texts[value.object], STATED))

    def _add_restatement(self, said: Restatement, texts: _Texts) -> None:
        values, predicate = said.field.values, texts[said.predicate]
        if table := self._table_for(values):
            table.add_restated(values, said)
            return
        for (s, _, o), value in said:
            self._loose[texts[value.subject]].append((texts[s], predicate, texts[o], MAPPING))

    def _add_triples(self, triples: Iterable[Triple], graph: int, texts: _Texts) -> None:
        loose = self._loose
        for s, p, o in triples:
            loose[subject := texts[s]].append((subject, texts[p], texts[o], graph))


def _is_axiom(triple: Triple) -> bool:
    _, predicate, value = triple
    term = value if predicate == TYPE else predicate
    return isinstance(term, NamedNode) and (term.value.startswith(OWL) or term in _RDFS_AXIOMS)
