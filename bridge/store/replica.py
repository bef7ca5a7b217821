"""The Oxigraph database that answers queries: a copy of the catalogue's graphs.

Its default graph is their merge. Unless they are large, a page's graphs leave it in one transaction
and enter it in one ingestion of finished files, so it holds whole pages whenever the process stops.
Bulk loading also keeps memory flat, where transactions would fill a buffer for each index.
"""

import logging
import shutil
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import pyoxigraph
from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, RdfFormat

from ..output.progress import progress
from .catalogue import Catalogue
from .checksums import FOLDER, Checksums
from .faults import is_damage, replica_faults
from .lines import MERGED, base_of, graph_names, merged_quad, to_triples

log = logging.getLogger("kakehashi")

_BYTES_A_LOAD = 16_000_000
_PAGES_A_LOAD = 500
_PAGES_A_DROP = 25
_QUADS_A_TRANSACTION = 10_000
_LOADS_A_DROP = 6
"""So many quads can be loaded in the time that it takes to drop one."""
_FEW_BYTES = 100_000
"""Shards of this size are dropped in about a second."""
# So few pages are copied into memory in about a second, which is not worth a warning.
_FEW_PAGES = 200
_AILING = "the query index is damaged or does not match the catalogue"


class Replica:
    """Opens the copy when it is first needed, and only if it is the one that was last written.

    If it is not, a writer makes it again, and a reader makes one of its own in memory.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._folder = catalogue.folder / FOLDER
        self._graphs: pyoxigraph.Store | None = None
        self._opening = threading.Lock()
        self.is_lent = False
        """Whether a caller may be holding the database, which then must stay the same one."""

    @property
    def graphs(self) -> pyoxigraph.Store:
        with self._opening, replica_faults(self._catalogue.folder):
            if self._graphs is None:
                self._graphs = self._to_read() if self._catalogue.read_only else self._to_write()
            return self._graphs

    def close(self) -> None:
        was_written = self._graphs is not None and not self._catalogue.read_only
        self._graphs = None
        if was_written and self._folder.is_dir():
            with replica_faults(self._catalogue.folder):
                self._commit()  # Until it was closed, RocksDB may have gone on tidying its files.

    def _opened(self) -> pyoxigraph.Store | None:
        """The copy on disk, unless it is missing, damaged or not the catalogue's."""
        if not ((seal := self._catalogue.seal) and seal.fits(self._folder)):
            return None
        try:
            if self._catalogue.read_only:
                return pyoxigraph.Store.read_only(str(self._folder))
            self._catalogue.seal = replace(seal, is_opening=True)
            self._catalogue.commit()
            for unfinished in self._folder.glob("bulk-*.sst"):
                unfinished.unlink()
            return pyoxigraph.Store(str(self._folder))
        except (OSError, RuntimeError) as error:
            if not is_damage(error):
                raise
            return None

    def _to_read(self) -> pyoxigraph.Store:
        catalogue = self._catalogue
        # A run that was killed may have left the copy with only some pages, or with none.
        is_whole = catalogue.is_copied and catalogue.seal is not None
        if is_whole and (graphs := self._opened()) is not None:
            return graphs
        if len(catalogue) > (0 if is_whole else _FEW_PAGES):
            log.warning(
                "%s: %s, so the whole store is read into memory: "
                "`kakehashi index --store %s` makes the index again",
                catalogue.folder,
                _AILING if is_whole else "the query index is unfinished or an earlier version's",
                catalogue.folder,
            )
        graphs = pyoxigraph.Store()
        _load(graphs, catalogue.nquads())
        return graphs

    def _to_write(self) -> pyoxigraph.Store:
        if (graphs := self._opened()) is None:
            if self._catalogue.seal:
                log.warning("%s: %s, so it is made again", self._catalogue.folder, _AILING)
            graphs = self._emptied()
        self._commit()
        return graphs

    def _emptied(self) -> pyoxigraph.Store:
        self._catalogue.mark_nothing_copied()
        self._catalogue.commit()
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder)
        return pyoxigraph.Store(str(self._folder))

    def _start_again_if_quicker(self) -> None:
        removed, self._catalogue.removed_bytes = self._catalogue.removed_bytes, 0
        if self.is_lent or removed < _FEW_BYTES:
            return
        if removed * _LOADS_A_DROP > self._catalogue.shard_bytes():
            self._graphs = None
            with replica_faults(self._catalogue.folder):
                self._graphs = self._emptied()
                self._commit()

    def _commit(self) -> None:
        self._catalogue.seal = Checksums.of(self._folder, self._catalogue.seal)
        self._catalogue.commit()

    def copy_pages(self, *, threads: int = 1) -> None:
        """Bring the pages' graphs up to date, with `threads` loads under way at once."""
        self._start_again_if_quicker()
        graphs = self.graphs
        with replica_faults(self._catalogue.folder), ThreadPoolExecutor(threads) as pool:
            stale = _stale_pages(self._catalogue)
            while loads := list(islice(stale, threads)):
                _drop(graphs, list(chain.from_iterable(loads)))
                list(pool.map(lambda pages: _load(graphs, pages.values()), loads))
                self._catalogue.mark_pages_copied(chain.from_iterable(loads))
                self._commit()

    def copy_merged(self) -> None:
        """Bring the graph of the merge up to date."""
        graphs, ledger = self.graphs, self._catalogue.ledger
        with replica_faults(self._catalogue.folder):
            for batch in _batches(map(merged_quad, ledger.news("gone"))):
                for quad in _parsed(batch):
                    _withdraw(graphs, quad)
                graphs.flush()
            _load(graphs, map(merged_quad, ledger.news("new")))
            name = NamedNode(MERGED[1:-1])
            if next(ledger.triples(), None) is None and graphs.contains_named_graph(name):
                graphs.remove_graph(name)
                graphs.flush()
            ledger.mark_copied()
            self._commit()

    def mentioning(self, terms: Iterable[str]) -> set[str]:
        """The bases of the pages in whose graphs one of these terms stands."""
        find, names = self.graphs.quads_for_pattern, set[object]()
        with replica_faults(self._catalogue.folder):
            for _, _, term in to_triples((MERGED, MERGED, term) for term in terms):
                quads = [find(None, None, term)]
                if not isinstance(term, Literal):
                    quads.append(find(term, None, None))
                if isinstance(term, NamedNode):
                    quads.append(find(None, term, None))
                names.update(quad.graph_name for quad in chain(*quads))
        homes = {base_of(str(name)) for name in names if isinstance(name, NamedNode)}
        return homes.union(*map(self._catalogue.adding_to, homes))


def _stale_pages(catalogue: Catalogue) -> Iterator[dict[str, bytes]]:
    """A load's worth of N-Quads at a time, by base. A page that has gone has none."""
    pages: dict[str, bytes] = {}
    size = 0
    for base in progress(catalogue.stale(), "pages loaded"):
        pages[base] = b"".join(catalogue.graphs_at(base))
        size += len(pages[base])
        if size >= _BYTES_A_LOAD or len(pages) >= _PAGES_A_LOAD:
            yield pages
            pages, size = {}, 0
    if pages:
        yield pages


def _drop(graphs: pyoxigraph.Store, bases: Sequence[str]) -> None:
    """Remove these pages' graphs and, from the default graph, the triples that no other has."""
    is_changed = False
    for start in range(0, len(bases), _PAGES_A_DROP):
        names = chain.from_iterable(map(graph_names, bases[start : start + _PAGES_A_DROP]))
        if held := [name for name in names if graphs.contains_named_graph(NamedNode(name[1:-1]))]:
            for name in filter(partial(_is_large, graphs), held):
                for quad in graphs.quads_for_pattern(None, None, None, NamedNode(name[1:-1])):
                    _withdraw(graphs, quad)
            theirs = " UNION ".join(f"{{ GRAPH {name} {{ ?s ?p ?o }} }}" for name in held)
            graphs.update(
                f"""DELETE {{ ?s ?p ?o }} WHERE {{
                    {{ SELECT DISTINCT * {{ {theirs} }} }}
                    FILTER NOT EXISTS {{
                        GRAPH ?other {{ ?s ?p ?o }} FILTER (?other NOT IN ({", ".join(held)}))
                    }}
                }}; {"; ".join(f"DROP GRAPH {name}" for name in held)}"""
            )
            is_changed = True
    if is_changed:
        graphs.flush()


def _is_large(graphs: pyoxigraph.Store, name: str) -> bool:
    """Whether a graph should leave a quad at a time, since a transaction holds 2 KB for each."""
    rest = f"SELECT * {{ GRAPH {name} {{ ?s ?p ?o }} }} OFFSET {_QUADS_A_TRANSACTION}"
    return bool(graphs.query(f"ASK {{ {rest} }}"))


def _withdraw(graphs: pyoxigraph.Store, quad: Quad) -> None:
    holders = (each.graph_name for each in graphs.quads_for_pattern(*quad.triple))
    if all(name in (quad.graph_name, DefaultGraph()) for name in holders):
        graphs.remove(Quad(*quad.triple))
    graphs.remove(quad)


def _load(graphs: pyoxigraph.Store, pieces: Iterable[bytes]) -> None:
    """Add N-Quads to their graphs and to the default graph."""
    for batch in _batches(pieces):
        triples = dict.fromkeys(quad.rpartition(b" <")[0] for quad in batch.split(b"\n")[:-1])
        text = batch + b" .\n".join(triples) + b" .\n"
        if b"_:" in text:  # Given text, which is quicker, Oxigraph renames the blank nodes.
            graphs.bulk_extend(_parsed(text))
        else:
            graphs.bulk_load(text, RdfFormat.N_QUADS, lenient=True)


def _parsed(quads: bytes) -> Iterator[Quad]:
    return pyoxigraph.parse(quads, RdfFormat.N_QUADS, lenient=True)


def _batches(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Runs of whole pieces. Only a piece that is itself too large for a load is cut, at a line."""
    batch = bytearray()
    for piece in pieces:
        start = 0
        while (end := piece.find(b"\n", start + _BYTES_A_LOAD) + 1) > 0:
            yield piece[start:end]
            start = end
        batch += piece[start:]
        if len(batch) >= _BYTES_A_LOAD:
            yield bytes(batch)
            batch.clear()
    if batch:
        yield bytes(batch)
