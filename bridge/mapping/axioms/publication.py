"""What makes the `jp:` ontology fit to publish: its header, and a declaration of every entity."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote

from pyoxigraph import Literal, NamedNode

from ...extract.errors import UsageError
from ...extract.rdf.iris import resolve
from ...extract.rdf.names import language
from ...extract.rdf.terms import (
    DCTERMS,
    LABEL,
    OWL,
    PWN30,
    RDF,
    RDFS,
    SENSE,
    TYPE,
    WN,
    XSD,
    Term,
    Triple,
)
from ...lexicon import Lexicon
from ...lexicon.vocabulary import split_iri

FORMAT = 1

_TITLE = "Japanese words linked to WordNet"
_RESERVED = (RDF, RDFS, OWL, XSD)
_BUILT_IN_ANNOTATIONS = {*map(RDFS, ("label", "comment", "seeAlso", "isDefinedBy"))}
_SUBCLASS, _SUBPROPERTY = RDFS("subClassOf"), RDFS("subPropertyOf")


@dataclass(frozen=True, kw_only=True)
class Publication:
    """What a publisher may choose of the ontology."""

    title: str | None = None
    creator: str | Sequence[str] = ()
    """Names or IRIs."""
    version: str | None = None
    sense_namespace: str = SENSE

    def __post_init__(self) -> None:
        try:
            NamedNode(self.sense_namespace)
        except ValueError:
            cause = (
                f"the sense namespace must be an absolute IRI, and {self.sense_namespace!r} is not"
            )
            raise UsageError(cause) from None

    def header(self, namespace: str, lexicon: Lexicon) -> Iterator[Triple]:
        from importlib.metadata import version

        name, title = NamedNode(namespace), self.title or _TITLE
        made = (
            f"Kakehashi {version('kakehashi')}, ontology format {FORMAT}, lexicon {lexicon.version}"
        )
        said: list[tuple[NamedNode, Term]] = [(DCTERMS("title"), _text(title))]
        for creator in [self.creator] if isinstance(self.creator, str) else self.creator:
            iri = resolve(creator, "") if creator.startswith(("http://", "https://")) else None
            said.append((DCTERMS("creator"), iri or Literal(creator)))
        said.append((OWL("versionInfo"), Literal(self.version or made)))
        if self.version:
            versioned = f"{namespace.rstrip('/#')}/{quote(self.version, safe='')}"
            said.append((OWL("versionIRI"), NamedNode(versioned)))
            said.append((DCTERMS("provenance"), Literal(made)))
        said.append((DCTERMS("license"), NamedNode(lexicon.licence)))
        for source in lexicon.header["sources"].values():
            credit = "{title} {version}. {credit}. {licence}: {licence_url}".format_map(source)
            said.append((DCTERMS("source"), NamedNode(source["url"])))
            said.append((DCTERMS("rights"), Literal(credit, language="en")))
        yield name, TYPE, OWL("Ontology")
        yield from ((name, predicate, value) for predicate, value in said)
        for predicate in dict.fromkeys(p for p, _ in said if p.value.startswith(DCTERMS)):
            yield predicate, TYPE, OWL("AnnotationProperty")

    def declared(self, triples: Iterable[Triple]) -> Iterator[Triple]:
        """The triples as OWL 2 DL, each after the declarations that it needs.

        A column may hold text or links, and only an annotation property takes both.
        """
        known: set[Term] = set()
        for subject, predicate, value in triples:
            if predicate == TYPE:  # A word may be both a class and a property, and says so itself.
                known.add(subject)
            is_axiom = predicate in (_SUBCLASS, _SUBPROPERTY)
            if (
                is_axiom
                and value.value.startswith(_RESERVED)
                and value not in _BUILT_IN_ANNOTATIONS
            ):
                continue  # OWL 2 DL allows nothing below rdf:type or rdfs:Class.
            for term in (subject, predicate, value):
                if term not in known and isinstance(term, NamedNode):
                    known.add(term)
                    yield from self._declaration(term, predicate == _SUBCLASS)
            if subject.value.startswith(SENSE):
                subject = self._moved(subject.value)
            yield subject, predicate, value

    def _declaration(self, term: NamedNode, is_class: bool) -> Iterator[Triple]:
        iri, name = term.value, unquote(split_iri(term.value)[1])
        if iri.startswith(SENSE):
            word, _, meaning = name.partition(".")
            yield self._moved(iri), TYPE, OWL("Class" if is_class else "AnnotationProperty")
            yield self._moved(iri), LABEL, _text(f"{word} ({meaning.replace('.', ':', 1)})")
        elif iri.startswith(WN) and not name[:1].islower():
            yield term, TYPE, OWL("Class")
            yield term, LABEL, Literal(name.replace("_", " ").strip(), language="en")
        elif not iri.startswith(_RESERVED):
            yield (
                term,
                TYPE,
                OWL("Class" if is_class or iri.startswith(PWN30) else "AnnotationProperty"),
            )

    def _moved(self, sense: str) -> NamedNode:
        return NamedNode(self.sense_namespace + sense.removeprefix(SENSE))


def _text(text: str) -> Literal:
    return Literal(text, language=language(text))
