"""Several documents as one result."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Unpack, overload

from pyoxigraph import NamedNode

from ..extract.errors import UsageError
from ..extract.rdf.terms import Triple
from ..mapping import Mappings
from ..settings import Arguments, separate
from .enricher import Enricher
from .enrichment import Enrichment
from .folders import setting_files
from .sources import Sources, each_source

if TYPE_CHECKING:
    import rdflib

    from ..harmonise.result import Records
    from ..query import Dataset, Results


class Enrichments(Sequence[Enrichment]):
    """The `Enrichment` of each of some documents, and what they say together."""

    def __init__(self, results: Sequence[Enrichment], enricher: Enricher) -> None:
        self._results = results
        self._enricher = enricher

    def __len__(self) -> int:
        return len(self._results)

    @overload
    def __getitem__(self, index: int) -> Enrichment: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Enrichment]: ...
    def __getitem__(self, index: int | slice) -> Enrichment | Sequence[Enrichment]:
        return self._results[index]

    def __repr__(self) -> str:
        return f"<Enrichments of {len(self):,} document(s): {len(self.mappings):,} labels>"

    @cached_property
    def mappings(self) -> Mappings:
        """The readings of every document's labels."""
        return Mappings(mapping for result in self for mapping in result.mappings)

    @cached_property
    def _graphs(self) -> list[tuple[NamedNode, list[Triple]]]:
        return self._enricher.graphs(self._results)

    def graphs(self) -> list[tuple[NamedNode, list[Triple]]]:
        """Each document's three graphs, with what follows only from the documents together."""
        return self._graphs

    @cached_property
    def graph(self) -> rdflib.Graph:
        """All the triples, as one rdflib graph."""
        from ..extract.rdf.rdflib_terms import to_graph

        return to_graph(triple for _, triples in self._graphs for triple in triples)

    @cached_property
    def _dataset(self) -> Dataset:
        from .datasets import dataset_of

        return dataset_of(self._graphs, (result.extraction for result in self))

    def query(self, query: str | PathLike[str], *, syntax: str | None = None) -> Results:
        """Ask all the documents, in SPARQL, RDQL or SquishQL."""
        from ..query import ask

        return ask(query, self._dataset, syntax=syntax)

    @cached_property
    def records(self) -> Records:
        """The documents' `Records`: one clean table."""
        from ..harmonise.harmoniser import records_of

        return records_of((each.document for each in self), self._enricher.mapper)

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, in which to see and correct the readings."""
        from ..display.report import write_report

        write_report(self._results, path)

    def _repr_html_(self) -> str:
        return self.mappings._repr_html_()


def enrich_all(sources: Sources, **arguments: Unpack[Arguments]) -> Enrichments:
    r"""Enrich a list of sources, or the files of a folder, as one result.

    Args:
        sources: A folder, or a list of paths, folders, URLs, bytes, open files, pandas DataFrames
            and `rdflib.Graph`s.
        **arguments: The shared options of the commands, with `_` for `-`, such as `vocab` and
            `mappings`. Each source is named under `base` by its own path.

    >>> tables = ["書名,著者\n門,Ann Reed", "Title,Author\nEmma,Ann Reed"]
    >>> both = enrich_all([table.encode() for table in tables], input_format="csv")
    >>> len(both.query("SELECT ?book { ?book dc:creator 'Ann Reed' }"))
    2
    """
    options, settings = separate(arguments)
    inputs, options = each_source(sources, options, setting_files(settings))
    enricher = Enricher(settings)
    results = [read() for read in enricher.read_each(inputs, options)]
    if not results:
        raise UsageError("enrich_all needs at least one source")
    return Enrichments(results, enricher)
