"""The main job: extract, map and reason."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Unpack

from pyoxigraph import NamedNode

from ..extract.errors import LimitError
from ..extract.model import Extraction, log
from ..extract.options import DEFAULTS, Options
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import OWL, RDFS, TYPE, Triple
from ..extract.reader import read
from ..extract.sources.loading import Input, load
from ..mapping.mapper import mapper_for
from ..reasoning import materialise
from ..settings import Arguments, Settings, separate
from .enrichment import Enrichment
from .labelling import read_labels

_CLASHES_SHOWN = 5
_RDFS_AXIOMS = {RDFS(name) for name in ("subClassOf", "subPropertyOf", "domain", "range")}


class Enricher:
    """Maps and reasons over any number of documents with one set of settings."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.mapper = mapper_for(self.settings)

    def enrich(self, extraction: Extraction, options: Options = DEFAULTS) -> Enrichment:
        labels = read_labels(extraction, self.mapper, self.settings, options)
        try:
            closure = materialise(
                [*extraction.triples, *labels.axioms.triples],
                engine=self.settings.engine,
                limit=self.settings.limit,
            )
        except LimitError as error:
            raise LimitError(f"{extraction.name}: {error}") from None
        for clash in closure.clashes[:_CLASHES_SHOWN]:
            extraction.warn(f"inconsistent by {clash}")
        if len(closure.clashes) > _CLASHES_SHOWN:
            extraction.warn(f"{len(closure.clashes) - _CLASHES_SHOWN} more inconsistencies")
        return Enrichment(
            extraction,
            labels.fields,
            labels.mappings,
            labels.row_types,
            self.mapper,
            labels.axioms,
            closure,
        )

    def read(self, source: Input, options: Options) -> Enrichment:
        """Extract a document and enrich it."""
        found = read(load(source, options), options)
        if not found.triples:
            found.warn("nothing to extract; --verbose says what was skipped")
        return self.enrich(found, options)

    def graphs(self, results: Sequence[Enrichment]) -> list[tuple[NamedNode, list[Triple]]]:
        """The named graphs of several documents, with what follows from them only together.

        That takes one more closure, so it is done only where a document has axioms of its own.
        """
        graphs = [graph for result in results for graph in result.graphs()]
        said = (triple for result in results for triple in result.extraction.statements)
        if len(results) < 2 or not any(map(_is_axiom, said)):
            return graphs
        known = (triple for _, triples in graphs for triple in triples)
        closure = materialise(known, engine=self.settings.engine, limit=self.settings.limit)
        if closure.clashes and not any(result.clashes for result in results):
            log.warning("the inputs together are inconsistent by %s", closure.clashes[0])
        names = [NamedNode(GraphNames.of(each.extraction.base).inferred) for each in results]
        homes = {
            subject: name
            for name, result in zip(names, results, strict=True)
            for subject, _, _ in result.extraction.triples
        }
        joint: dict[NamedNode, list[Triple]] = {}
        for triple in closure.inferred():
            joint.setdefault(homes.get(triple[0], names[0]), []).append(triple)
        return [(name, [*triples, *joint.pop(name, ())]) for name, triples in graphs]


def _is_axiom(triple: Triple) -> bool:
    _, predicate, value = triple
    term = value if predicate == TYPE else predicate
    return isinstance(term, NamedNode) and (term.value.startswith(OWL) or term in _RDFS_AXIOMS)


def enrich(source: Input, **arguments: Unpack[Arguments]) -> Enrichment:
    """Extract what a page, a table or a graph says, map its labels, and add what follows.

    The source is a path, a URL, bytes, an open file or an `rdflib.Graph`. The keyword arguments
    are those of `kakehashi.extract.extract` and of `map_labels`, with `engine` and `limit`.

    >>> result = enrich("<table><tr><th>書名<th>著者<tr><td>こころ<td>夏目漱石</table>".encode())
    >>> [str(row.who) for row in result.query("SELECT ?who { ?book dc:creator ?who }")]
    ['夏目漱石']
    """
    options, settings = separate(arguments)
    return Enricher(settings).read(source, options)
