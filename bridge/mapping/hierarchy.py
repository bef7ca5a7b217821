"""What lies above a term: by its own vocabulary, or by our bridges between vocabularies."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..data import knowledge
from ..extract.rdf.terms import DC, DCTERMS, SCHEMA, expand
from ..lexicon import Definition, Lexicon, Vocabulary
from ..lexicon.vocabulary import OLD_SCHEMA
from ..lexicon.walking import distances
from .model import Role

_BRIDGES, EXACT_BRIDGES = (
    {expand(below): expand(above) for below, above in knowledge("bridges")[table].items()}
    for table in ("subproperties", "exact")
)
BRIDGE = "a bridge between Dublin Core and schema.org"
_BUILT_IN = {DCTERMS: "dc", SCHEMA: "schema"}


class Parent(NamedTuple):
    """A term directly above another, and who says so."""

    iri: str
    role: Role
    why: str


class Hierarchy:
    """The terms of the vocabularies in use, and what lies above each."""

    def __init__(self, lexicon: Lexicon, vocabularies: Sequence[Vocabulary]) -> None:
        self._lexicon = lexicon
        self._vocabularies = vocabularies

    def definition(self, iri: str) -> Definition | None:
        """A term of a target vocabulary, or of a built-in one."""
        for vocabulary in self._vocabularies:
            if term := vocabulary.terms.get(iri):
                return term
        for namespace, name in _BUILT_IN.items():
            if iri.startswith(namespace):
                return self._lexicon.vocabulary(name).terms.get(iri)
        return None

    def takes_literals(self, iri: str) -> bool:
        term = self.definition(iri.replace(DC, DCTERMS))
        return bool(term and term.literal)

    def class_of(self, via: str, iri: str) -> str | None:
        """What a related thing must be, if only one range of its link can have the term."""
        link, term = self.definition(via), self.definition(iri)
        if not link or not term:
            return None
        things = [each for each in link.ranges if each.startswith(SCHEMA) == via.startswith(SCHEMA)]
        fitting = [each for each in things if not set(term.domains).isdisjoint(self.above(each))]
        # Anything has a URL, so that says nothing of what it is.
        return fitting[0] if len(fitting) == 1 and SCHEMA + "Thing" not in term.domains else None

    def parents(self, iri: str) -> Iterator[Parent]:
        if iri.startswith(OLD_SCHEMA) and (name := iri.removeprefix(OLD_SCHEMA)):
            role: Role = "property" if name[0].islower() else "class"
            yield Parent(SCHEMA + name, role, "schema.org's http and https terms are the same")
        if term := self.definition(iri):
            yield from (Parent(each, term.role, "the vocabulary says so") for each in term.parents)
        if iri in _BRIDGES:
            yield Parent(_BRIDGES[iri], "property", BRIDGE)

    def above(self, iri: str) -> list[str]:
        """The term and every term that it implies."""
        found = distances(iri, lambda below: (each.iri for each in self.parents(below)))
        return [*found, *([EXACT_BRIDGES[iri]] if iri in EXACT_BRIDGES else ())]
