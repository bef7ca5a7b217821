"""The terms of a vocabulary, and what is said of two of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, TypeAlias

from pyoxigraph import NamedNode

from ..extract.rdf.terms import OWL, RDFS, SKOS, Triple

EntityKind: TypeAlias = Literal["class", "property", "concept"]
Relation: TypeAlias = Literal["=", "<", ">", "close", "related"]
"""The source term is equivalent to the target term, narrower than it, or broader. Only a vocabulary
or a mapping file says that two are close or related."""
TermPair: TypeAlias = tuple[int, int]
"""The places of a source term and a target term in their vocabularies."""

READ = ("en", "ja", "")
"""The languages whose words are understood. A name with no tag is in one of them."""

INVERSES: dict[Relation, Relation] = {"<": ">", ">": "<"}
PREDICATES: dict[Relation, str] = {
    "=": SKOS + "exactMatch",
    "<": SKOS + "broadMatch",
    ">": SKOS + "narrowMatch",
    "close": SKOS + "closeMatch",
    "related": SKOS + "relatedMatch",
}

_AXIOMS = {
    "class": (OWL("equivalentClass"), RDFS("subClassOf")),
    "property": (OWL("equivalentProperty"), RDFS("subPropertyOf")),
    "concept": (SKOS("exactMatch"), SKOS("broadMatch")),
}


class TermName(NamedTuple):
    """A label or a synonym."""

    text: str
    language: str = ""
    """The tag's first part, or "" if there is none."""
    weight: float = 1
    """1 for a label, and less for a synonym."""


@dataclass(frozen=True, slots=True, repr=False)
class Entity:
    """A class, a property or a SKOS concept."""

    iri: str
    kind: EntityKind
    names: Sequence[TermName]
    """The one to show comes first."""
    definitions: Sequence[str] = ()
    parents: Sequence[str] = ()
    domains: Sequence[str] = ()
    ranges: Sequence[str] = ()
    related: Sequence[str] = ()
    """What it is otherwise tied to: by a restriction, as an inverse, or by `skos:related`."""
    same_as: Sequence[str] = ()
    """What its own vocabulary says that it is equivalent to."""
    literal: bool | None = None
    """For a property, whether its values are literals, if that is known."""
    matches: Sequence[tuple[Relation, str]] = ()
    """What its own vocabulary says that it matches, but not exactly."""

    @property
    def label(self) -> str:
        return self.names[0].text

    @property
    def is_property(self) -> bool:
        """A property matches only a property. A class and a concept may match."""
        return self.kind == "property"

    def __hash__(self) -> int:
        return hash(self.iri)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.label!r}>"


@dataclass(frozen=True, eq=False)
class Terminology:
    """One side of an alignment."""

    name: str
    entities: Sequence[Entity]
    axioms: Sequence[Triple] = ()
    """What the reasoner needs to know of it."""
    places: dict[str, int] = field(init=False)

    @property
    def short_name(self) -> str:
        """A file's name without its folders."""
        return PurePath(self.name).name

    def __post_init__(self) -> None:
        places = {entity.iri: place for place, entity in enumerate(self.entities)}
        object.__setattr__(self, "places", places)


@dataclass(frozen=True, slots=True, repr=False)
class Correspondence:
    """A source term that is equivalent to a target term, or narrower, or broader."""

    source: Entity
    relation: Relation
    target: Entity
    score: float
    """The estimated chance that it is right."""
    evidence: tuple[str, ...] = ()
    reviewed: bool = False
    """Whether a person said so, in a mapping file or in one of the vocabularies."""
    judge: str = ""
    """The language model that chose it, if one did."""

    @property
    def kind(self) -> EntityKind:
        """A link to or from a concept is SKOS's, whatever is at its other end."""
        return self.source.kind if self.source.kind == self.target.kind else "concept"

    @property
    def axiom(self) -> Triple:
        source, target = NamedNode(self.source.iri), NamedNode(self.target.iri)
        if self.relation in ("close", "related"):
            return source, NamedNode(PREDICATES[self.relation]), target
        same, below = _AXIOMS[self.kind]
        if self.relation == ">":
            return target, below, source
        return source, same if self.relation == "=" else below, target

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.source.iri,
            "source_label": self.source.label,
            "relation": self.relation,
            "target": self.target.iri,
            "target_label": self.target.label,
            "kind": self.kind,
            "score": self.score,
            "evidence": list(self.evidence),
            "reviewed": self.reviewed,
        }

    def __repr__(self) -> str:
        return f"<{self.source.label} {self.relation} {self.target.label}, {self.score:.2f}>"
