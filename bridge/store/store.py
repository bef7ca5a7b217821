"""The store: many pages, enriched once and kept on disk."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack, cast

import pyoxigraph

from ..extract.errors import UsageError
from ..extract.rdf.terms import Triple
from ..extract.sources.source import for_sources
from ..output.files import replacing
from ..query.stored import StoredGraphs
from ..settings import Arguments, File, Settings, separate
from .catalogue import Catalogue
from .faults import catalogue_faults, replica_faults
from .lines import MERGED, base_of, is_inferred, to_line, to_triples, unpack, unpack_notes
from .merge import premises
from .model import Report
from .replica import Replica
from .search import Hit, search

if TYPE_CHECKING:
    from ..mapping.documents import MappedDocument
    from ..query import Query, Results

log = logging.getLogger("kakehashi")


class Store:
    """A folder that holds each page's graphs, and what follows from the pages together.

    Any number of processes can have it open with `read_only`, or else one can for writing, which
    makes it if need be. Use it in a `with` block, or `close` it, to let the others in.

    Args:
        path: The folder.
        read_only: Open it only to read, so that other readers can open it too.
    """

    def __init__(self, path: str | os.PathLike[str], *, read_only: bool = False) -> None:
        self.path = Path(path)
        self._read_only = read_only
        with catalogue_faults(self.path), ExitStack() as on_failure:
            self._catalogue = Catalogue(self.path, read_only=read_only)
            self._replica = Replica(self._catalogue)
            on_failure.callback(self.close)
            if read_only and not self._catalogue.is_finished:
                log.warning("%s: the last `index` did not finish: run it again", self.path)
            on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with catalogue_faults(self.path), closing(self._catalogue):
            self._replica.close()

    def __len__(self) -> int:
        """The number of pages."""
        return len(self._catalogue)

    def __bool__(self) -> bool:
        return True

    @property
    def oxigraph(self) -> pyoxigraph.Store:
        """The named graphs, to query. Do not write to it, or keep it after the store is closed."""
        self._replica.is_lent = True
        with self.reading() as graphs:
            return graphs

    @contextmanager
    def reading(self) -> Iterator[pyoxigraph.Store]:
        """`oxigraph`, for a block in which damage to its files raises an error that says so."""
        with catalogue_faults(self.path):
            graphs = self._replica.graphs
            if not self._read_only and self._catalogue.stale():
                self._replica.copy_pages()
                self._replica.copy_merged()
        with replica_faults(self.path, only_damage=True):
            yield cast(pyoxigraph.Store, StoredGraphs(graphs, self._catalogue.inner_graphs))

    def documents(self) -> dict[str, str]:
        """The path or URL that each page was indexed under, by the IRI that names its graphs."""
        with catalogue_faults(self.path):
            return self._catalogue.names()

    def mapped_documents(self, names: Mapping[str, str] | None = None) -> Iterator[MappedDocument]:
        """Each page's record sets, with the readings that it was indexed with.

        Args:
            names: Only these of the `documents`.
        """
        from .earlier_formats import recovered_document
        from .record_sets import unpack_document

        catalogue = self._catalogue
        for base, name in (self.documents() if names is None else names).items():
            with catalogue_faults(self.path):
                if packed := catalogue.record_sets(base):
                    document = unpack_document(packed, name, base)
                else:
                    document = recovered_document(catalogue, name, base)
            yield document

    def index(
        self,
        sources: Iterable[str | os.PathLike[str]],
        *,
        depth: int = 0,
        delay: float = 1,
        jobs: int = 1,
        scheduler: str | None = None,
        force: bool = False,
        prune: bool = False,
        **arguments: Unpack[Arguments],
    ) -> Report:
        """Add or update the pages of files, folders, WARC files and URLs.

        Args:
            sources: Their paths and URLs.
            depth: How many links the robot follows from each URL.
            delay: The least seconds between two requests to a site.
            jobs: The number of processes to work in.
            scheduler: The address of a Dask scheduler, whose workers do the work instead.
            force: Index the unchanged pages too.
            prune: Remove the pages that these sources do not give.
            **arguments: How to read, map and reason, such as `vocab`, `mappings` and `values`.
        """
        if self._read_only:
            raise UsageError(f"{self.path}: the store was opened read-only")
        if scheduler and jobs > 1:
            raise UsageError("give --jobs or --scheduler, not both")
        with catalogue_faults(self.path), self._under_way(), ExitStack() as cleanup:
            from ..pipeline.folders import setting_files
            from .indexing import Run
            from .intake import intake
            from .recipe import Recipe
            from .workers import Cluster, Pool, Workers

            options, settings = separate(arguments)
            names = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
            options = for_sources(options, names)
            recipe = Recipe.of(options, settings)
            visit, read_from = self._catalogue.visit, self._catalogue.read_from
            arrivals = intake(
                names,
                options,
                setting_files(settings),
                depth=depth,
                delay=delay,
                recall=lambda url: None if force else visit(url, recipe.fingerprint),
                recognise=lambda state: None if force else read_from(state, recipe.fingerprint),
            )
            run = Run(self._catalogue, self._replica, recipe, force=force, jobs=jobs)
            workers: Workers | None = None
            if scheduler or jobs > 1:
                workers = Cluster(scheduler) if scheduler else Pool(jobs)
                cleanup.enter_context(closing(workers))
            run.take(arrivals, workers)
            if prune:
                run.prune()
            else:
                run.warn_of_gone()
            run.finish()
        return run.report

    @contextmanager
    def _under_way(self) -> Iterator[None]:
        """From a run's first moment the store is unfinished, unless the run is refused."""
        catalogue = self._catalogue
        was_finished, changes = catalogue.is_finished, catalogue.ledger.unmerged()
        catalogue.mark_finished(False)
        catalogue.commit()
        try:
            yield
        except UsageError:
            catalogue.rollback()
            catalogue.mark_finished(was_finished and catalogue.ledger.unmerged() == changes)
            catalogue.commit()
            raise
        finally:
            catalogue.rollback()

    def search(
        self, text: str, concept: str | None = None, *, lexicon: File | None = None
    ) -> list[Hit]:
        """The values that contain some text, each with its heading and its page.

        Args:
            text: The words to find, in any order.
            concept: Keep only the values that denote this, such as "person", "場所" or a synset.
            lexicon: A lexicon from `lexicon build`, in place of the built-in one.
        """
        with catalogue_faults(self.path):
            return search(self._catalogue, text, concept, Settings(lexicon=lexicon))

    def query(
        self,
        query: str | os.PathLike[str] | Query,
        *,
        syntax: str | None = None,
        limit: int | None = None,
    ) -> Results:
        """Ask in SPARQL, RDQL or SquishQL. The usual prefixes are predefined.

        Args:
            query: Its text, or the path of its file.
            syntax: "sparql", "rdql" or "squish". By default the text tells.
            limit: The most rows or triples to read of the answer.
        """
        from ..query import ask

        with self.reading() as graphs:
            return ask(query, graphs, syntax=syntax, limit=limit)

    def export(self, output: str | os.PathLike[str] | None = None) -> None:
        """Write every graph as N-Quads, in a fixed order.

        Args:
            output: The file, which is replaced only once it is whole. `None` is standard output.
        """
        with catalogue_faults(self.path), replacing(output) as stream:
            stream.writelines(self._catalogue.nquads())

    def premises(self, triple: Triple) -> list[Triple]:
        """Stated triples that are enough to prove a triple, or none if the store does not hold it.

        They are one page's wherever one page is enough.
        """
        with catalogue_faults(self.path):
            graphs = self._graphs(triple)
            if pages := [graph for graph in graphs if graph != MERGED]:
                packed = self._catalogue.shard(base_of(min(pages, key=is_inferred)))
                lines = unpack(packed, inferred=False) if packed else []
            else:
                lines = list(premises(self._catalogue, to_line(triple))) if graphs else []
        return list(to_triples(dict.fromkeys(lines)))

    def notes(self, triple: Triple) -> Sequence[str]:
        """Where a stated triple stands in its page, or the evidence for a mapping axiom."""
        with catalogue_faults(self.path):
            for graph in filterfalse(is_inferred, self._graphs(triple)):
                if packed := self._catalogue.notes(base_of(graph)):
                    return unpack_notes(packed).get(" ".join(to_line(triple)), ())
        return ()

    def _graphs(self, triple: Triple) -> list[str]:
        """The graphs that hold a triple. One that a page names counts as the page's own."""
        with self.reading() as graphs:
            names = sorted(str(quad.graph_name) for quad in graphs.quads_for_pattern(*triple))
        line = to_line(triple)
        pages = (f"<{base}>" for name in names for base in self._catalogue.saying(line, name))
        own = (name for name in names if name == MERGED or self._catalogue.owner(base_of(name)))
        return [*pages, *own]
