"""From an enriched page to what the store keeps of it."""

from itertools import chain

from ..extract.rdf.terms import OWL
from ..mapping import Mapper
from ..pipeline.enrichment import Enrichment
from .axioms import Profile
from .lines import MERGED, Line, Scope, pack, pack_notes
from .meanings import columns
from .model import Shard
from .record_sets import pack_document

# A shard takes 1.2 KB a triple to make, and about as much for the merge to read.
_MOST_TRIPLES = 3_000_000
_IMPORTS = OWL("imports")


def make_shard(enrichment: Enrichment, mapper: Mapper) -> Shard:
    enrichment.check_held(most=_MOST_TRIPLES)
    extraction = enrichment.extraction
    scope = Scope(extraction.base)
    graphs = {str(name): sorted(map(scope.line, each)) for name, each in enrichment.graphs()}
    named: dict[str, list[Line]] = {}
    for name, triples in extraction.named_graphs.items():
        # An export that is indexed must not pass for this store's own inferences.
        graph = f"<{extraction.base}>" if str(name) == MERGED else str(name)
        named.setdefault(graph, []).extend(map(scope.line, triples))
    return Shard(
        name=extraction.name,
        base=extraction.base,
        nquads=pack(graphs),
        profile=Profile.of(chain.from_iterable(graphs.values())).to_json(),
        columns=list(columns(enrichment, mapper, scope)),
        notes=pack_notes({scope.line(triple): each for triple, each in enrichment.all_notes()}),
        record_sets=pack_document(enrichment.document, scope),
        refers_out=any(predicate == _IMPORTS for _, predicate, _ in extraction.statements),
        named_graphs=[(name, pack({name: sorted(set(lines))})) for name, lines in named.items()],
    )
