"""From an enriched page to what the store keeps of it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ..enrichment import Enrichment
from ..extract.model import Origin
from ..extract.terms import TYPE, Node, Triple
from ..mapping import Mapper
from .axioms import Profile
from .lines import Scope, pack, pack_notes
from .meanings import columns
from .records import Shard


def make_shard(enrichment: Enrichment, mapper: Mapper) -> Shard:
    extraction = enrichment.extraction
    scope = Scope(extraction.base)
    graphs = {str(name): sorted(map(scope.line, each)) for name, each in enrichment.graphs()}
    return Shard(
        name=extraction.name,
        base=extraction.base,
        nquads=pack(graphs),
        profile=Profile.of(chain.from_iterable(graphs.values())).to_json(),
        columns=list(columns(enrichment, mapper, scope)),
        notes=pack_notes({scope.line(triple): each for triple, each in _notes(enrichment) if each}),
    )


def _notes(enrichment: Enrichment) -> Iterator[tuple[Triple, Sequence[str]]]:
    """What `Enrichment.notes` says of each stated triple, without a search for each value."""
    name = enrichment.extraction.name
    typed: dict[Node, Sequence[str]] = {}
    for field in enrichment.extraction.fields:
        predicate, heading = field.predicate, field.label.text
        for value in field.values:
            origin = Origin(name, field.part, heading, value.row, value.column, value.line)
            note = (f"{origin}, under “{heading}”",)
            yield (value.subject, predicate, value.object), note
            if predicate == TYPE:
                typed.setdefault(value.subject, note)
    for triple in enrichment.axioms:
        yield triple, typed.get(triple[0], ()) if triple[1] == TYPE else enrichment.notes(triple)
