"""A scheme, its concepts, and what is said of a value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from statistics import mode
from typing import Any, Literal

from ..lexicon.vocabulary import split_iri
from ..lexicon.walking import distances


@dataclass(frozen=True, slots=True, repr=False)
class Concept:
    """A SKOS concept, an individual, or a row of a table of codes."""

    iri: str
    labels: Sequence[str]
    """Its preferred names, in any language. The one to show comes first."""
    synonyms: Sequence[str] = ()
    codes: Sequence[str] = ()
    broader: Sequence[str] = ()
    """The IRIs of the concepts that are directly above it."""
    definition: str = ""
    types: Sequence[str] = ()
    """The IRIs of its classes, or of the SKOS schemes that it is in."""
    language: str = ""
    """The tag of its first label."""

    @property
    def label(self) -> str:
        return self.labels[0]

    def __repr__(self) -> str:
        return f"<Concept {self.label!r}>"


@dataclass(frozen=True, eq=False)
class Scheme:
    """The concepts that values are reconciled against."""

    name: str
    """Its file or URL."""
    concepts: Sequence[Concept]

    @property
    def short_name(self) -> str:
        return PurePath(self.name).name

    @cached_property
    def by_iri(self) -> dict[str, Concept]:
        return {concept.iri: concept for concept in self.concepts}

    @cached_property
    def namespace(self) -> str:
        """What most of its IRIs begin with. A mapping file knows the scheme by it."""
        return mode(split_iri(concept.iri)[0] for concept in self.concepts)

    def parents(self, concept: Concept) -> list[Concept]:
        return [self.by_iri[iri] for iri in concept.broader if iri in self.by_iri]

    def above(self, concept: Concept) -> list[Concept]:
        """All that is broader than a concept, nearest first."""
        found = distances(concept.iri, lambda iri: [c.iri for c in self.parents(self.by_iri[iri])])
        return [self.by_iri[iri] for iri in list(found)[1:]]

    def description(self, concept: Concept) -> str:
        """What tells a concept from its namesakes: what it is under, and its definition."""
        path = " < ".join(each.label for each in self.above(concept)[:3])
        return ": ".join(filter(None, (path, concept.definition)))


@dataclass(frozen=True, slots=True)
class ConceptMatch:
    """A concept that a value may name."""

    concept: Concept
    score: float
    """The estimated chance that it is right. One value's add up to at most 1."""
    evidence: tuple[str, ...] = ()
    match: bool = False
    """Whether it is asserted."""

    @property
    def iri(self) -> str:
        return self.concept.iri

    @property
    def label(self) -> str:
        return self.concept.label

    def as_json(self) -> dict[str, Any]:
        return {
            "iri": self.iri,
            "label": self.label,
            "score": self.score,
            "evidence": list(self.evidence),
            "match": self.match,
        }


@dataclass(frozen=True, slots=True, repr=False)
class ReconciledValue:
    """A value, and the concepts that it may name, best first."""

    value: str
    concepts: tuple[ConceptMatch, ...] = ()
    decided_by: Literal["", "person", "model"] = ""
    """Who chose its match or said that it has none, if the scores did not."""

    @property
    def match(self) -> ConceptMatch | None:
        """The asserted concept. `None` is an answer too."""
        return next((each for each in self.concepts if each.match), None)

    def as_json(self) -> dict[str, Any]:
        return {"value": self.value, "concepts": [each.as_json() for each in self.concepts]}

    def __repr__(self) -> str:
        found = f"{self.match.label}, {self.match.score:.2f}" if self.match else "none"
        return f"<{self.value!r}: {found}>"
