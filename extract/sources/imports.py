"""Ontologies with all that they import.

An import is looked for in the user's catalog, in Protégé's catalog beside the file, among the
files there, and last, with `fetch`, on the network.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from pyoxigraph import NamedNode

from ..errors import InputError, KakehashiError, LimitError
from ..model import Extraction
from ..options import DEFAULTS, Options
from ..rdf.terms import OWL, TYPE, Triple
from .catalog import read_catalog
from .loading import Input, load
from .locator import Locator
from .rdf_files import Warn, read_rdf, stream_rdf, warner
from .source import Source

MAX_IMPORTS = 200

_CELLS_PER_TRIPLE = 5
"""A stated triple takes as much memory, once it is enriched, as this many cells of a table."""
_FEWEST_ALLOWED = 1_000_000
_IMPORTS, _ONTOLOGY, _VERSION = OWL("imports"), OWL("Ontology"), OWL("versionIRI")
_PROTEGE_CATALOG = "catalog-v001.xml"
_ENDINGS = {".owl", ".rdf", ".rdfs", ".ttl", ".n3", ".nt", ".jsonld", ".owx", ".ofn", ".xml"}
_ACCEPT = "text/turtle, application/rdf+xml, application/ld+json;q=0.9, */*;q=0.1"


def read_ontologies(inputs: Iterable[Input], options: Options = DEFAULTS) -> Iterator[Triple]:
    """The triples of some documents, then those of each import that is not among them."""
    imports = _ImportQueue(options)
    for each in inputs:
        if isinstance(each, str | os.PathLike) and os.path.isfile(each):  # noqa: PTH113
            file = Path(each)
            source = Source(os.fspath(each), b"", file.resolve().as_uri(), path=file)
            triples = stream_rdf(each, options.base, options)
        else:
            source = each if isinstance(each, Source) else load(each, options)
            triples = read_rdf(source, options.base, options=options)
        yield from imports.watched(triples, source, warner(source.name))
    for _, imported in imports.followed():
        yield from imported


def read_graph(source: Source, format: str, options: Options) -> Extraction:
    """What an RDF document and its imports say."""
    found = Extraction(source.name, source.iri(options.base))
    graphs: dict[NamedNode, list[Triple]] = {}
    imports = _ImportQueue(options)
    triples = read_rdf(
        source, options.base, format=format, options=options, warn=found.warn, graphs=graphs
    )
    most = max(options.max_cells // _CELLS_PER_TRIPLE, _FEWEST_ALLOWED)

    def keep(more: Iterable[Triple]) -> None:
        found.statements += islice(more, most + 1)
        if len(found.statements) > most:
            raise LimitError(
                f"{source.name}: more than the limit of {most:,} triples, a fifth of --max-cells, "
                "which raises it; `reason` takes larger graphs"
            )

    keep(imports.watched(triples, source, found.warn))
    for name, imported in imports.followed():
        keep(imported)
        graphs.setdefault(name, []).extend(imported)
    if graphs.keys() - {NamedNode(found.base)}:
        found.named_graphs = graphs
    return found


@dataclass(frozen=True)
class _Import:
    """One `owl:imports`, with what its document may read."""

    iri: NamedNode
    locator: Locator
    warn: Warn


class _ImportQueue:
    """Notes what the triples that pass through it import, and then reads each import once."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._wanted: deque[_Import] = deque()
        self._known: set[str] = set()

    def watched(
        self, triples: Iterable[Triple], source: Source, warn: Warn, locator: Locator | None = None
    ) -> Iterator[Triple]:
        self._known.add(_key(source.iri()))
        for triple in triples:
            subject, predicate, term = triple
            if term == _ONTOLOGY and predicate == TYPE:
                self._known.add(_key(subject.value))
            elif predicate == _VERSION:
                self._known.add(_key(term.value))
            elif predicate == _IMPORTS and isinstance(term, NamedNode):
                locator = locator or Locator.of(source, self._options)
                self._wanted.append(_Import(term, locator, warn))
            yield triple

    def followed(self) -> Iterator[tuple[NamedNode, list[Triple]]]:
        read = 0
        while self._wanted:
            wanted = self._wanted.popleft()
            if _key(wanted.iri.value) in self._known:
                continue
            self._known.add(_key(wanted.iri.value))
            try:
                if (read := read + 1) > MAX_IMPORTS:
                    raise InputError(wanted.iri.value, f"past the limit of {MAX_IMPORTS} imports")
                triples = self._read(wanted)
            except KakehashiError as error:
                cause = str(error).removeprefix(f"{wanted.iri.value}: ")
                wanted.warn(f"skipped the import of {wanted.iri}: {cause}")
            else:
                yield wanted.iri, triples

    def _read(self, wanted: _Import) -> list[Triple]:
        url, locator = wanted.iri.value.partition("#")[0], wanted.locator
        if file := _listed(url, locator) or locator.beside(url) or self._declaring(url, locator):
            source = load(file, self._options)
            if source.iri() in self._known - {_key(url)}:
                return []
            # A file that the user's catalog names may have its own imports beside it.
            inside = locator.folder and file.resolve().is_relative_to(locator.folder)
            locator = locator if inside else Locator.of(source, replace(self._options, base=None))
        else:
            source = load(locator.get(url, _ACCEPT, self._options.max_bytes), self._options)
            locator = locator.after(source)
        triples = list(read_rdf(source, options=self._options))
        return list(self.watched(triples, source, wanted.warn, locator))

    def _declaring(self, url: str, locator: Locator) -> Path | None:
        """The file beside the input that says that it is this ontology, or has its name."""
        ending = _key(url).rpartition("/")[2]
        files = sorted(locator.folder.iterdir()) if locator.folder else ()
        nameless = None
        for file in files:
            plain = Path(file.name.removesuffix(".gz"))
            if plain.suffix.lower() not in _ENDINGS or not locator.beside(file.as_uri()):
                continue
            with suppress(KakehashiError):
                source = load(file, self._options)
                is_namesake = unquote(ending) in (plain.name, plain.stem)
                if is_namesake or (b"Ontology" in source.data and ending.encode() in source.data):
                    declared = _declared(source)
                    if _key(url) in declared:
                        return file
                    nameless = file if is_namesake and not declared else nameless
        return nameless


def _listed(url: str, locator: Locator) -> Path | None:
    """The copy in a catalog. Protégé's came with the input, so it names only what the input may."""
    catalogs = [locator.catalog]
    if locator.folder and (protege := locator.folder / _PROTEGE_CATALOG).is_file():
        entries = read_catalog(protege).items()
        catalogs.append({iri: f for iri, f in entries if locator.beside(f.resolve().as_uri())})
    copies = (file for each in catalogs for iri, file in each.items() if _key(iri) == _key(url))
    return next(copies, None)


def _declared(source: Source) -> set[str]:
    """The IRIs that a document gives itself as an ontology."""
    return {
        _key(term.value if predicate == _VERSION else subject.value)
        for subject, predicate, term in read_rdf(source, warn=lambda _: None)
        if predicate == _VERSION or (term == _ONTOLOGY and isinstance(subject, NamedNode))
    }


def _key(iri: str) -> str:
    """People import an ontology with or without the end of its namespace."""
    return iri.rstrip("#/")
