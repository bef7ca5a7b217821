"""From an enriched page to what the store keeps of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from ..enrichment import Enrichment
from ..extract.model import Origin
from ..extract.terms import RDFS, SENSE, TYPE, Node, Term, Triple
from ..mapping import Mapper
from .axioms import Profile
from .lines import Scope, pack, pack_notes
from .meanings import columns
from .records import Shard

_SUBPROPERTY = RDFS("subPropertyOf")


def make_shard(enrichment: Enrichment, mapper: Mapper) -> Shard:
    extraction = enrichment.extraction
    scope = Scope(extraction.base)
    # Sorted, because the names that a parser gives to blank nodes would decide the order.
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
    places: dict[tuple[Node, Term, str], Sequence[str]] = {}
    for field in enrichment.extraction.fields:
        predicate, heading = field.predicate, field.label.text
        for value in field.values:
            origin = Origin(name, field.part, heading, value.row, value.column, value.line)
            note = (f"{origin}, under “{heading}”",)
            yield (value.subject, predicate, value.object), note
            for text in ("",) if predicate == TYPE else (value.text, value.object.value):
                places.setdefault((value.subject, predicate, text), note)
    # A value that is stated again with a sense stands where it does under the sense's word.
    words: dict[Term, list[Term]] = defaultdict(list)
    for subject, predicate, term in enrichment.axioms:
        if predicate == _SUBPROPERTY:
            words[subject].append(term)
    for triple in enrichment.axioms:
        subject, predicate, term = triple
        if predicate == TYPE:
            yield triple, places.get((subject, TYPE, ""), ())
        elif predicate.value.startswith(SENSE):
            found = (places.get((subject, word, term.value)) for word in words[predicate])
            yield triple, next(filter(None, found), ())
        else:
            yield triple, enrichment.notes(triple)
