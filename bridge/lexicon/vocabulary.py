"""A target vocabulary, reduced to what mapping uses: names, keywords and structure."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple
from urllib.parse import urlsplit

import pyoxigraph

from ..data import word_list
from ..extract.rdf.terms import DCTERMS, OWL, RDF, RDFS, SCHEMA, SKOS, XSD, Term, Triple
from .walking import distances

Role = Literal["property", "class"]

OLD_SCHEMA = "http://schema.org/"
_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_IAO = "http://purl.obolibrary.org/obo/IAO_"
_DCAM = "http://purl.org/dc/dcam/"
_VANN = "http://purl.org/vocab/vann/"
_SHACL = "http://www.w3.org/ns/shacl#"
_PROPERTIES = ("Object", "Datatype", "Annotation", "Functional", "InverseFunctional", "Transitive")
_ROLES: dict[str, Role] = {
    **{f"{OWL}{kind}Property": "property" for kind in _PROPERTIES},
    RDF + "Property": "property",
    RDFS + "Class": "class",
    OWL + "Class": "class",
}
_FIELDS = {
    "labels": [
        RDFS + "label",
        SKOS + "prefLabel",
        SKOS + "altLabel",
        _OBO + "hasExactSynonym",
        _OBO + "hasNarrowSynonym",
        _IAO + "0000118",
    ],
    "comments": [
        RDFS + "comment",
        SKOS + "definition",
        DCTERMS + "description",
        _IAO + "0000115",
        _OBO + "hasRelatedSynonym",
        _OBO + "hasBroadSynonym",
    ],
    "examples": [SKOS + "example", _VANN + "example", _IAO + "0000112"],
    "domains": [RDFS + "domain", SCHEMA + "domainIncludes", _DCAM + "domainIncludes"],
    "ranges": [RDFS + "range", SCHEMA + "rangeIncludes", _DCAM + "rangeIncludes"],
    "parents": [RDFS + "subPropertyOf", RDFS + "subClassOf"],
}
_DATATYPES = (
    {RDFS + "Literal", RDF + "langString"}
    | {SCHEMA + name for name in ("Text", "Number", "Integer", "Float", "Boolean")}
    | {SCHEMA + name for name in ("Date", "DateTime", "Time")}
)
STOP_WORDS = word_list("stop-words")


class Definition(NamedTuple):
    """A property or class of a vocabulary."""

    iri: str
    role: Role
    labels: Sequence[str]
    """Its own label first, then its synonyms."""
    keywords: Sequence[str]
    """The content words of its comments, in alphabetical order."""
    domains: Sequence[str]
    ranges: Sequence[str]
    parents: Sequence[str]
    literal: bool
    """Whether it takes only literals."""
    status: Literal["", "extension", "superseded"]
    objects: bool = False
    """Whether it is an `owl:ObjectProperty`, which takes no literal."""
    comment: str = ""
    """What a user's own vocabulary or layout says that it is, in full."""
    allowed: Sequence[str] = ()
    """The only values that it may have, if it lists them."""
    examples: Sequence[str] = ()

    @property
    def name(self) -> str:
        return split_iri(self.iri)[1]


@dataclass(frozen=True)
class Vocabulary:
    """The properties and classes that labels can be mapped to, by IRI."""

    name: str
    terms: dict[str, Definition]
    is_layout: ClassVar[bool] = False

    @staticmethod
    def from_triples(name: str, triples: Iterable[Triple]) -> Vocabulary:
        """Read RDFS, OWL or schema.org's own style."""
        said: dict[str, dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in triples:
            said[_key(subject)][_key(predicate)].append(value)
        for facts in list(said.values()):
            for path in facts.get(_SHACL + "path", ()):
                said[_key(path)][_SHACL + "in"] += facts.get(_SHACL + "in", ())
        terms = (_definition(iri, said) for iri in sorted(said) if not iri.startswith("_:"))
        return Vocabulary(name, {term.iri: term for term in terms if term})

    @staticmethod
    def from_json(name: str, data: bytes) -> Vocabulary:
        return Vocabulary(name, {row[0]: Definition(*row) for row in json.loads(data)})

    def to_json(self) -> bytes:
        # A lexicon of format 1 ends before `objects`, so that is written only where it is true.
        end = Definition._fields.index("objects")
        rows = [term[: end + term.objects] for term in self.terms.values()]
        return json.dumps(rows, separators=(",", ":")).encode()

    def above(self, iri: str) -> dict[str, int]:
        """The term and everything above it, each with its distance."""
        return distances(iri, lambda each: self.terms[each].parents if each in self.terms else ())


@lru_cache(20_000)
def split_iri(iri: str) -> tuple[str, str]:
    """An IRI's namespace and local name."""
    namespace, slash, name = iri.rpartition("/")
    if name.isalnum():
        return namespace + slash, name
    stem = iri.rstrip("/#")
    cut = max(stem.rfind("#"), stem.rfind("/"), stem.rfind(":")) + 1
    return iri[:cut], stem[cut:]


def site_name(iri: str) -> str:
    """A word to make a prefix of: "dbpedia", for http://dbpedia.org/ontology/author."""
    words = re.findall("[a-z][a-z0-9]*", (urlsplit(iri).hostname or "").removeprefix("www."))
    return words[0] if words else "vocab"


def keywords(text: str) -> set[str]:
    """The lower-case English content words of a comment or a note."""
    plain = re.sub(r"<[^<>]*>|https?://\S+|\\n", " ", text)
    return set(re.findall(r"[a-z]{2,}", plain.lower())) - STOP_WORDS


def _key(term: Term) -> str:
    if isinstance(term, pyoxigraph.BlankNode):
        return str(term)
    return term.value.replace(OLD_SCHEMA, SCHEMA)


def _definition(iri: str, said: dict[str, dict[str, list[Term]]]) -> Definition | None:
    facts = said[iri]
    types = [_key(value) for value in facts[RDF + "type"]]
    role = next((_ROLES[kind] for kind in types if kind in _ROLES), None)
    if role is None and facts[RDFS + "subClassOf"]:
        role = "class"
    if role is None and any(facts[RDFS + p] for p in ("subPropertyOf", "domain", "range")):
        role = "property"
    if role is None:
        return None
    found = {field: [v for p in each for v in facts[p]] for field, each in _FIELDS.items()}
    ranges = _classes(found["ranges"], said)
    status: Literal["", "extension", "superseded"] = ""
    if facts[SCHEMA + "supersededBy"] or any(v.value == "true" for v in facts[OWL + "deprecated"]):
        status = "superseded"
    elif facts[SCHEMA + "isPartOf"]:
        status = "extension"
    return Definition(
        iri,
        role,
        labels=list(
            dict.fromkeys(
                text
                for p in _FIELDS["labels"]
                for text in sorted(v.value for v in facts[p] if _readable(v))
            )
        ),
        keywords=sorted(
            {word for text in found["comments"] if _readable(text) for word in keywords(text.value)}
        ),
        domains=_classes(found["domains"], said),
        ranges=ranges,
        parents=sorted({_key(v) for v in found["parents"] if isinstance(v, pyoxigraph.NamedNode)}),
        literal=OWL + "DatatypeProperty" in types
        or (bool(ranges) and all(r in _DATATYPES or r.startswith(XSD) for r in ranges)),
        status=status,
        objects=OWL + "ObjectProperty" in types,
        comment=" ".join(dict.fromkeys(_texts(found["comments"]))),
        allowed=_allowed([*found["ranges"], *facts[_SHACL + "in"]], said),
        examples=_texts(found["examples"]),
    )


def _texts(values: Iterable[Term]) -> list[str]:
    return sorted(value.value for value in values if _readable(value))


def _allowed(ranges: list[Term], said: dict[str, dict[str, list[Term]]]) -> list[str]:
    """The literals of an `owl:oneOf` or a `sh:in`, and the labels of the things that one lists."""
    found, seen = [], set()
    queue = list(ranges)
    for node in queue:
        if (key := _key(node)) in seen or key not in said:
            continue
        seen.add(key)
        for member in said[key][RDF + "first"]:
            if isinstance(member, pyoxigraph.Literal):
                found.append(member.value)
            else:
                labels = (v for p in _FIELDS["labels"] for v in said[_key(member)][p])
                found += _texts(labels) or [split_iri(_key(member))[1]]
        queue += [
            v for p in (OWL + "equivalentClass", OWL + "oneOf", RDF + "rest") for v in said[key][p]
        ]
    return list(dict.fromkeys(found))


def _readable(value: Term) -> bool:
    return isinstance(value, pyoxigraph.Literal) and (value.language or "en")[:2] in ("en", "ja")


def _classes(values: list[Term], said: dict[str, dict[str, list[Term]]]) -> list[str]:
    """The named classes among the values, with `owl:unionOf` opened."""
    found, seen = set(), set()
    queue = list(values)
    for value in queue:
        key = _key(value)
        if isinstance(value, pyoxigraph.NamedNode):
            found.add(key)
        elif key in said and key not in seen:
            seen.add(key)
            queue += [
                v for p in (OWL + "unionOf", RDF + "first", RDF + "rest") for v in said[key][p]
            ]
    return sorted(found - {RDF + "nil"})
