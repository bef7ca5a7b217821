"""What the mapper is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..extract.rdf.names import local_name
from ..extract.rdf.terms import PWN30
from ..lexicon.vocabulary import Role as Role

LinkType = Literal["subPropertyOf", "subClassOf", "relation", "none"]

TOP = 5
"""How many readings of each sort a label is given, for a person to choose from."""
ASSERT = 0.55
"""The score from which the best reading is asserted, unless it is vetoed."""
RELATE = 0.25
"""The score from which it is at least related."""
RELATE_SENSE = 0.5
"""The chance from which the best synset is linked."""


@dataclass(frozen=True, slots=True)
class Question:
    """A label, with whatever is known of its surroundings."""

    label: str
    context: str = ""
    """The caption, or the kind of thing described."""
    siblings: Sequence[str] = ()
    values: Sequence[str] = ()
    role: Role = "property"
    table: str = ""
    """What a mapping file calls the label's table: its caption, its sheet or its file."""


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """The labels of one table, which are read together."""

    columns: Sequence[Question]
    names: Sequence[str] = ()
    """The names of its sheet and its file. Its caption is the columns' `context`."""
    title: str = ""
    """The title of its page."""
    rows: Sequence[str] = ()
    """The IRIs of the classes that the user says its rows belong to."""
    label: str = ""
    """A name of its own, if another table of the document has the same caption or file."""

    @property
    def labels(self) -> list[str]:
        """What a mapping file may call its rows, in order of preference."""
        texts = (self.label, *(each.context for each in self.columns[:1]), *self.names, self.title)
        return list(dict.fromkeys(filter(local_name, texts))) or ["row"]


@dataclass(frozen=True, slots=True)
class Reading:
    """One thing that a label may mean: a vocabulary's term, or a synset."""

    iri: str
    name: str
    """For people: "dcterms:creator", or a synset's lemmas."""
    score: float
    """The estimated chance that it is right. One vocabulary's scores add up to at most 1."""
    link: LinkType = "none"
    """What `enrich` would assert."""
    evidence: tuple[str, ...] = ()
    reviewed: bool = False
    """Whether it comes from a mapping file."""
    via: str | None = None
    """For a column about a related thing, the IRI of the property that leads to it."""
    definition: str = ""
    """A synset's, from WordNet."""

    @property
    def id(self) -> str:
        """A synset's WordNet id, as "10794014-n"."""
        return self.iri.removeprefix(PWN30)

    @property
    def asserted(self) -> bool:
        """Whether the label's values become the term's."""
        return self.link in ("subPropertyOf", "subClassOf")

    def as_json(self) -> dict[str, Any]:
        return {
            "iri": self.iri,
            "name": self.name,
            "score": self.score,
            "link": self.link,
            "evidence": list(self.evidence),
            "via": self.via,
            **({"definition": self.definition} if self.definition else {}),
        }


@dataclass(frozen=True, slots=True, repr=False)
class Mapping:
    """The readings of one label, best first."""

    question: Question
    terms: tuple[Reading, ...] = ()
    synsets: tuple[Reading, ...] = ()
    hypernyms: tuple[Reading, ...] = ()
    """The synsets above the first one, nearest first."""
    glosses: tuple[str, ...] = ()
    """The English words that led to the first synset."""
    head: str = ""
    """For a compound, the part that says what kind of thing it is. The synsets are that part's."""
    denotes: tuple[str, ...] = ()
    """The ids of the synsets that the values are instances of: writers, for 著者 and for 著者名."""
    is_name: bool = False
    """Whether the values are the names of the rows themselves."""
    rows: str = ""
    """What the rows were taken to be, such as "person" or "work"."""
    row_kinds: tuple[str, ...] = ()
    """Every such kind that they are of: a library is a place and an organization."""
    judge: str = ""
    """The language model that chose its term, or that found none."""

    @property
    def label(self) -> str:
        return self.question.label

    @property
    def role(self) -> Role:
        return self.question.role

    def __repr__(self) -> str:
        linked = (f"{each.link} {each.name}" for each in self.terms if each.link != "none")
        return f"<Mapping {self.label!r}: {', '.join(linked) or 'no term'}>"

    def as_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "terms": [reading.as_json() for reading in self.terms],
            "synsets": [reading.as_json() for reading in self.synsets],
            "context": self.question.context,
            "role": self.question.role,
            "glosses": list(self.glosses),
            "head": self.head,
            "rows": self.rows,
        }

    def _repr_html_(self) -> str:
        from ..drawing.notebook import mappings_html

        return mappings_html([self])


@dataclass(frozen=True, slots=True)
class TableMapping:
    """The readings of one table's labels, and of what its rows are."""

    columns: tuple[Mapping, ...]
    rows: Mapping
