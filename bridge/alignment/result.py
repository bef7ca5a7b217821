"""All that an alignment found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

from pyoxigraph import BlankNode

from ..extract.rdf.terms import DC, DCTERMS, OWL, RDF, RDFS, SCHEMA, SKOS, TYPE, Triple
from .model import Correspondence, Entity, Terminology
from .review import LinkDecisions

if TYPE_CHECKING:
    import rdflib

_SUBJECT_PROPERTIES = (DC("subject"), DCTERMS("subject"), SCHEMA("about"))


@dataclass(frozen=True, eq=False, repr=False)
class Correspondences(Sequence[Correspondence]):
    """The correspondences between two vocabularies: equivalences first, and the surest first."""

    source: Terminology
    target: Terminology
    correspondences: Sequence[Correspondence]
    withdrawn: Sequence[Correspondence]
    """The links that made a term unsatisfiable. The evidence of each ends with the proof."""
    runners_up: Sequence[Correspondence]
    """The equivalences that were possible but not likely enough, best first."""
    decisions: LinkDecisions
    why_empty: str
    """Why nothing matches, or "" if something does."""

    @overload
    def __getitem__(self, index: int) -> Correspondence: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Correspondence]: ...
    def __getitem__(self, index: int | slice) -> Correspondence | Sequence[Correspondence]:
        return self.correspondences[index]

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)

    def __len__(self) -> int:
        return len(self.correspondences)

    def __repr__(self) -> str:
        return (
            f"<Alignment of {self.source.short_name} and {self.target.short_name}: {self.summary}>"
        )

    @property
    def unmatched(self) -> list[Entity]:
        """The source terms that have no link."""
        linked = {link.source for link in self}
        return [entity for entity in self.source.entities if entity not in linked]

    @property
    def summary(self) -> str:
        relations: list[str] = [link.relation for link in self]
        same, broader, narrower = map(relations.count, "=<>")
        loose = len(relations) - same - broader - narrower
        total = len(self.source.entities)
        return (
            f"{same:,} equivalent, {broader:,} broader, {narrower:,} narrower, "
            f"{f'{loose:,} close or related, ' if loose else ''}"
            f"{len(self.withdrawn):,} withdrawn; "
            f"{total - len(self.unmatched):,} of {total:,} source terms are linked"
        )

    @property
    def axioms(self) -> list[Triple]:
        """The links as OWL, RDFS and SKOS, for `enrich` and `reason` to apply."""
        has_concepts = any(link.kind == "concept" for link in self)
        return [*(link.axiom for link in self), *(_skos_axioms() if has_concepts else ())]

    @property
    def graph(self) -> rdflib.Graph:
        """The axioms as an rdflib graph."""
        from ..extract.rdf.rdflib_terms import to_graph

        return to_graph(self.axioms)


def _skos_axioms() -> Iterator[Triple]:
    """What makes a link between concepts do its work: SKOS's own axioms, and that whatever has a
    concept as its subject has that concept's exact matches too."""
    yield SKOS("exactMatch"), TYPE, OWL("SymmetricProperty")
    yield SKOS("exactMatch"), TYPE, OWL("TransitiveProperty")
    yield SKOS("narrowMatch"), OWL("inverseOf"), SKOS("broadMatch")
    yield SKOS("broadMatch"), RDFS("subPropertyOf"), SKOS("broader")
    for number, subject in enumerate(_SUBJECT_PROPERTIES):
        first, second = BlankNode(f"about{number}"), BlankNode(f"match{number}")
        yield subject, OWL("propertyChainAxiom"), first
        yield from ((first, RDF("first"), subject), (first, RDF("rest"), second))
        yield from ((second, RDF("first"), SKOS("exactMatch")), (second, RDF("rest"), RDF("nil")))
