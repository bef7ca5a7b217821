"""What `enrich` returns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING

from pyoxigraph import NamedNode

from ..extract.errors import LimitError
from ..extract.model import Extraction, Origin, uncollected
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import Triple
from ..extract.records import Field, Value
from ..mapping import Mapper, Mappings
from ..mapping.axioms.document import Axioms
from ..mapping.documents import MappedDocument, RowType
from ..output.files import Destination
from ..reasoning import Clash, Proof, materialise
from ..settings import Settings
from .batches import INFERRED
from .descriptions import Descriptions
from .document_graph import DocumentGraph, TripleCounts
from .explaining import TermLike, explain
from .limits import check_held
from .merging import write_documents

if TYPE_CHECKING:
    import rdflib

    from ..harmonise.result import Records
    from ..query import Dataset, Results
    from ..reasoning import Closure


@dataclass(frozen=True, eq=False, repr=False)
class Enrichment:
    """One document: what it says, how its labels were read, and what follows."""

    extraction: Extraction
    document: MappedDocument
    """Its record sets, with the readings of their labels."""
    mapper: Mapper
    """What read the labels."""
    _axioms: Axioms
    _settings: Settings

    def __repr__(self) -> str:
        return f"<Enrichment of {self.extraction.name}: {len(self.mappings)} labels>"

    @cached_property
    def mappings(self) -> Mappings:
        """The readings of each label. A graph from another tool has one for each of its terms."""
        return Mappings(mapping for _, mapping in self.document.labels)

    @property
    def row_types(self) -> Sequence[RowType]:
        """What the rows of each table are."""
        return self.document.row_types

    @cached_property
    def axioms(self) -> list[Triple]:
        """The mapping graph: the axioms, and the columns that are restated with a sense."""
        stated = set(self.extraction.triples)
        return [triple for triple in self._axioms.triples if triple not in stated]

    @cached_property
    def inferred(self) -> list[Triple]:
        self.check_held()
        with uncollected():
            return list(self.document_graph.triples(INFERRED))

    @property
    def counts(self) -> TripleCounts:
        """The numbers of stated, mapping and inferred triples, found without listing them."""
        return self.document_graph.counts

    @property
    def clashes(self) -> Sequence[Clash]:
        """The inconsistencies that reasoning found."""
        return () if self.is_by_columns else self.closure.clashes

    @cached_property
    def is_by_columns(self) -> bool:
        """Whether the axioms are only a taxonomy, so that the general reasoner is not needed."""
        return self._settings.engine == "native" and self._said.close_by_columns()

    @cached_property
    def _said(self) -> DocumentGraph:
        return DocumentGraph(self.extraction, self._axioms.notes, self._axioms.restatements)

    @cached_property
    def document_graph(self) -> DocumentGraph:
        """The three graphs, in the form that is written."""
        if not self.is_by_columns:
            self._said.close_with(self.closure)
        return self._said

    @cached_property
    def closure(self) -> Closure:
        """The general reasoner's result."""
        triples = chain(self.extraction.triples, self._axioms.triples)
        try:
            return materialise(triples, engine=self._settings.engine, limit=self._settings.limit)
        except LimitError as error:
            raise LimitError(f"{self.extraction.name}: {error}") from None

    def check_held(self, most: int | None = None) -> None:
        """Raise `LimitError` if the triples are too many to list. A user's limit beats `most`."""
        check_held(sum(self.counts), self.extraction.name, self._settings, most)

    def write(self, output: Destination = None, format: str | None = None) -> None:
        """Write all the triples to a file or standard output, as `kakehashi enrich` does.

        The format is "ttl", "nt", "nq", "trig", "xml" or "jsonld", by default as the file's
        extension says. Unlike `graph`, this does not hold the triples in memory.
        """
        write_documents([self.document_graph], output, format, several=False)

    def graphs(self) -> list[tuple[NamedNode, list[Triple]]]:
        """The stated, the mapping and the inferred triples, under their graphs' names."""
        names = GraphNames.of(self.extraction.base)
        self.check_held()
        return [
            (NamedNode(names.stated), self.extraction.triples),
            (NamedNode(names.mapping), self.axioms),
            (NamedNode(names.inferred), self.inferred),
        ]

    @cached_property
    def graph(self) -> rdflib.Graph:
        """All the triples, as one rdflib graph."""
        from ..extract.rdf.rdflib_terms import to_graph

        return to_graph(triple for _, triples in self.graphs() for triple in triples)

    @cached_property
    def _dataset(self) -> Dataset:
        from .datasets import dataset_of

        return dataset_of(self.graphs(), [self.extraction])

    def query(self, query: str | PathLike[str], *, syntax: str | None = None) -> Results:
        """Ask in SPARQL, RDQL or SquishQL. The usual prefixes are predefined."""
        from ..query import ask

        return ask(query, self._dataset, syntax=syntax)

    def explain(self, subject: TermLike, predicate: TermLike, value: TermLike) -> Proof | None:
        """Why a triple holds, down to the mapping's evidence and the cell; None if it does not.

        A term is rdflib's, or text such as "#table-1-row-2", "dc:creator" or a literal's own.
        """
        return explain((subject, predicate, value), [self], self._settings)

    @cached_property
    def descriptions(self) -> Descriptions:
        """The stated and mapping triples, by subject."""
        return Descriptions(self.extraction, self._axioms)

    def notes(self, triple: Triple) -> Sequence[str]:
        """Where a stated triple stands in the document, or the evidence for an axiom."""
        if cell := self.descriptions.of(triple[0]).get(triple):
            return self._place_of(*cell)
        return self._axioms.notes.get(triple, ())

    def all_notes(self) -> Iterator[tuple[Triple, Sequence[str]]]:
        """`notes` for every triple that has some, without a search for each."""
        for field in self.extraction.fields:
            for value in field.values:
                yield (value.subject, field.predicate, value.object), self._place_of(field, value)
        yield from (
            (triple, self._place_of(*cell)) for triple, cell in self._axioms.restated.items()
        )
        yield from ((triple, notes) for triple, notes in self._axioms.notes.items() if notes)

    def _place_of(self, field: Field, value: Value) -> Sequence[str]:
        return _placed(Origin.of(self.extraction.name, field, value))

    @cached_property
    def records(self) -> Records:
        """The document's `Records`: one clean table."""
        from ..harmonise.harmoniser import records_of

        return records_of([self.document], self.mapper)

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, in which to see and correct the readings."""
        from ..display.report import write_report

        write_report([self], path)

    def _repr_html_(self) -> str:
        from ..drawing.notebook import mappings_html

        return mappings_html(self.mappings, self, self.row_types, self.extraction.tables)


def _placed(origin: Origin) -> tuple[str]:
    return (f"{origin}, under “{origin.heading}”",)
