"""The Oxigraph database that answers queries: a copy of the catalogue's graphs.

A page's graphs leave it in one transaction and enter it in one ingestion of finished files, so it
holds whole pages whenever the process stops. Bulk loading also keeps memory flat, where
transactions would fill a buffer for each of Oxigraph's indexes.
"""

import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pyoxigraph
from pyoxigraph import NamedNode, RdfFormat

from ..extract.errors import InputError
from ..output.progress import progress
from .catalogue import Catalogue
from .faults import replica_faults
from .lines import MERGED, graph_names, merged_quad, nquads

_FOLDER = "oxigraph"
_BYTES_A_LOAD = 16_000_000
_PAGES_A_LOAD = 500


def open_replica(catalogue: Catalogue) -> pyoxigraph.Store:
    with replica_faults(catalogue.folder):
        folder = catalogue.folder / _FOLDER
        if not catalogue.read_only:
            for unfinished in folder.glob("bulk-*.sst"):
                unfinished.unlink()
            return pyoxigraph.Store(str(folder))
        if not folder.is_dir():
            raise InputError(str(catalogue.folder), "not yet ready for queries: run index again")
        return pyoxigraph.Store.read_only(str(folder))


def ensure_replica(catalogue: Catalogue) -> None:
    """Make an empty replica if there is none, for the next run to fill."""
    with replica_faults(catalogue.folder):
        folder = catalogue.folder / _FOLDER
        if not folder.is_dir():
            catalogue.mark_nothing_copied()
            catalogue.commit()
            draft = folder.with_suffix(".part")
            shutil.rmtree(draft, ignore_errors=True)
            pyoxigraph.Store(str(draft)).flush()
            draft.rename(folder)


def copy_pages(catalogue: Catalogue, replica: pyoxigraph.Store, *, threads: int = 1) -> None:
    """Bring the pages' graphs up to date, with `threads` loads under way at once."""
    with replica_faults(catalogue.folder), ThreadPoolExecutor(threads) as pool:
        stale = _stale_pages(catalogue)
        while loads := list(islice(stale, threads)):
            for pages in loads:
                _drop(replica, pages)
            list(pool.map(lambda pages: _load(replica, pages.values()), loads))
            for pages in loads:
                catalogue.mark_pages_copied(pages)
            catalogue.commit()


def _stale_pages(catalogue: Catalogue) -> Iterator[dict[str, bytes]]:
    """A load's worth of N-Quads at a time, by base. A page that has gone has none."""
    pages: dict[str, bytes] = {}
    size = 0
    for base in progress(catalogue.stale(), "pages loaded"):
        packed = catalogue.shard(base)
        pages[base] = nquads(packed) if packed else b""
        size += len(pages[base])
        if size >= _BYTES_A_LOAD or len(pages) >= _PAGES_A_LOAD:
            yield pages
            pages, size = {}, 0
    if pages:
        yield pages


def copy_merged(catalogue: Catalogue, replica: pyoxigraph.Store) -> None:
    """Bring the graph of the merge up to date."""
    with replica_faults(catalogue.folder):
        for batch in _batches(map(merged_quad, catalogue.merged("gone"))):
            for quad in _parsed(batch):
                replica.remove(quad)
            replica.flush()
        _load(replica, map(merged_quad, catalogue.merged("new")))
        if next(catalogue.merged("new", "copied"), None) is None:
            replica.remove_graph(NamedNode(MERGED[1:-1]))
            replica.flush()
        catalogue.mark_merge_copied()
        catalogue.commit()


def _drop(replica: pyoxigraph.Store, bases: Iterable[str]) -> None:
    names = (name for base in bases for name in graph_names(base))
    if held := [name for name in names if replica.contains_named_graph(NamedNode(name[1:-1]))]:
        replica.update(";".join(f"DROP GRAPH {name}" for name in held))
        replica.flush()


def _load(replica: pyoxigraph.Store, pieces: Iterable[bytes]) -> None:
    for batch in _batches(pieces):
        if b"_:" in batch:  # Given text, which is quicker, Oxigraph renames the blank nodes.
            replica.bulk_extend(_parsed(batch))
        else:
            replica.bulk_load(batch, RdfFormat.N_QUADS, lenient=True)


def _parsed(quads: bytes) -> Iterator[pyoxigraph.Quad]:
    return pyoxigraph.parse(quads, RdfFormat.N_QUADS, lenient=True)


def _batches(pieces: Iterable[bytes]) -> Iterator[bytes]:
    batch = bytearray()
    for piece in pieces:
        batch += piece
        if len(batch) >= _BYTES_A_LOAD:
            yield bytes(batch)
            batch.clear()
    if batch:
        yield bytes(batch)
