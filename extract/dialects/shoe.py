"""SHOE, the Simple HTML Ontology Extensions, in HTML or in its XML form.

An ontology's terms are named `URL#name`, so a page that uses it agrees with the page that holds it.
"""

from __future__ import annotations

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import ClassVar
from urllib.parse import quote

from lxml.etree import _Element
from pyoxigraph import BlankNode, Literal, NamedNode

from ..errors import InputError
from ..html.attributes import tokens
from ..html.carried_rdf import iri, settled
from ..html.documents import referred_document
from ..model import Document, Extraction, log
from ..options import Options
from ..rdf.iris import fragment, resolve
from ..rdf.literals import NUMBERS, datatype_of
from ..rdf.terms import LABEL, OWL, RDF, RDFS, TYPE, XSD, Namespace, Node, Term, Triple
from ..sources.locator import Locator

SWRL = Namespace("http://www.w3.org/2003/11/swrl#")
SWRLB = Namespace("http://www.w3.org/2003/11/swrlb#")

_BASE_ONTOLOGY = "http://www.cs.umd.edu/projects/plus/SHOE/onts/base1.0.html"
_NO_URL = "https://w3id.org/kakehashi/shoe/"
_TYPES = {"STRING": "string", "NUMBER": "double", "DATE": "dateTime", "TRUTH": "boolean"}
_POSITIONS = {"FROM": "1", "TO": "2"}
_MAX_ONTOLOGIES = 32


def read(document: Document, options: Options, found: Extraction) -> None:
    holders = list(_named(document.root, "ontology", "instance"))
    if not holders:
        return
    library = _Library(document, Locator.of(document, options))
    triples: list[Triple] = []
    for holder in holders:
        if not holder.get("id" if _tag(holder) == "ontology" else "key"):
            continue
        scope = library.scope(holder, document)
        reader = (_Ontology if _tag(holder) == "ontology" else _Instance)(scope, document)
        for element in (holder, *_within(holder, *reader.TAGS)):
            try:
                triples += list(reader.triples(element))
            except ValueError as error:
                found.warn(f"skipped SHOE's {_tag(element)} at line {element.sourceline}: {error}")
    found.statements += settled(triples, document.address)


def _tag(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _named(root: _Element, *tags: str) -> Iterator[_Element]:
    return root.iter(*(f"{{*}}{tag}" for tag in tags))


def _within(holder: _Element, *tags: str) -> Iterator[_Element]:
    """A holder's own elements. SHOE leaves many tags open, which nests them in an HTML parser."""
    walls = [f"{{*}}{tag}" for tag in (_tag(holder), "ontology", "instance", "def-inference")]
    return (e for e in _named(holder, *tags) if next(e.iterancestors(*walls), None) is holder)


def _required(element: _Element, attribute: str) -> str:
    if value := element.get(attribute, "").strip():
        return value
    raise ValueError(f"it has no {attribute}")


def _arguments(relation: _Element, tag: str = "arg") -> dict[int, _Element]:
    places = ((_required(each, "pos").upper(), each) for each in _within(relation, tag))
    try:
        return dict(sorted((int(_POSITIONS.get(p, p)), e) for p, e in dict(places).items()))
    except ValueError:
        raise ValueError("an argument's pos must be a number, FROM or TO") from None


@dataclass
class _Scope:
    """The names that an ontology or an instance can use."""

    library: _Library
    address: str
    element: _Element | None = None
    uses: Mapping[str, _Element] = field(default_factory=dict)
    document: Document | None = None

    def find(self, name: str) -> tuple[_Scope, str]:
        """The ontology that a name such as `cs.gen.Person` leads to, and the name there."""
        scope, (*prefixes, local) = self, name.strip().split(".")
        for prefix in prefixes:
            if not prefix:
                scope = _Scope(self.library, _BASE_ONTOLOGY)
            elif prefix in scope.uses and scope.document:
                scope = self.library.used(scope.uses[prefix], scope.document)
            elif scope.element is None:
                raise ValueError(f"{name} needs {scope.address}: pass --fetch or --catalog")
            else:
                raise ValueError(f"no use-ontology declares the prefix of {name}")
        return scope, local

    def term(self, name: str) -> NamedNode:
        scope, local = self.find(name)
        return XSD(_TYPES[local]) if local in _TYPES else fragment(scope.address, local)

    def signature(self, name: str) -> dict[int, str]:
        """The type of each of a relation's arguments, if its ontology is at hand."""
        scope, local = self.find(name)
        for relation in () if scope.element is None else _within(scope.element, "def-relation"):
            if relation.get("name") == local:
                arguments = _arguments(relation, "def-arg").items()
                return {n: each.get("type", "").rpartition(".")[2] for n, each in arguments}
        return {}


class _Library:
    """The ontologies on this page, and those elsewhere that we may read."""

    def __init__(self, page: Document, locator: Locator) -> None:
        self.pages: dict[str, Document | None] = {page.address: page}
        self.locators = {page.address: locator}
        self.indexed: set[_Element] = set()
        self.uses: dict[_Element, dict[str, _Element]] = defaultdict(dict)
        self.ontologies: dict[tuple[str, ...], _Scope] = {}

    def scope(self, element: _Element, document: Document, address: str = "") -> _Scope:
        """An instance also sees what the instances around it, or the page itself, use."""
        if document.root not in self.indexed:
            self.indexed.add(document.root)
            for use in _named(document.root, "use-ontology"):
                owner = next(use.iterancestors("{*}instance", "{*}ontology"), document.root)
                self.uses[owner][use.get("prefix", "")] = use
        around = [element, *element.iterancestors("{*}instance"), document.root]
        uses = ChainMap(*(self.uses[each] for each in around))
        return _Scope(self, address or document.address, element, uses, document)

    def used(self, use: _Element, document: Document) -> _Scope:
        key = document.address, use.get("url", ""), use.get("id", ""), use.get("version", "")
        if key not in self.ontologies:
            self.ontologies[key] = self._ontology(document, *key[1:])
        return self.ontologies[key]

    def _ontology(self, document: Document, reference: str, name: str, version: str) -> _Scope:
        url = resolve(reference, document.base) if reference else None
        address = url.value.partition("#")[0] if url else document.address
        holder = self._page(address, document) if url else document
        for ontology in _named(holder.root, "ontology") if holder else ():
            if holder and ontology.get("id") == name:
                return self.scope(ontology, holder, address)
        if url is None:
            nameless = f"{_NO_URL}{quote(name, safe='')}/{quote(version, safe='')}"
            address = _BASE_ONTOLOGY if name == "base-ontology" else nameless
        return _Scope(self, address)

    def _page(self, address: str, referrer: Document) -> Document | None:
        if address not in self.pages and len(self.pages) <= _MAX_ONTOLOGIES:
            self.pages[address] = None
            try:
                document, locator = referred_document(self.locators[referrer.address], address)
            except InputError as error:
                log.info("%s: read without the ontology %s", referrer.name, error)
            else:
                self.pages[address] = document
                self.locators.setdefault(document.address, locator)
        return self.pages.get(address)


@dataclass
class _Instance:
    """Reads the claims of one SHOE instance."""

    scope: _Scope
    document: Document

    TAGS: ClassVar[tuple[str, ...]] = ("category", "relation")

    def triples(self, element: _Element) -> Iterator[Triple]:
        if _tag(element) == "category":
            member = self._resource(element.get("for") or "me")
            yield member, TYPE, self.scope.term(_required(element, "name"))
        elif _tag(element) == "relation":
            yield from self._relation(element)

    def _relation(self, element: _Element) -> Iterator[Triple]:
        name = _required(element, "name")
        relation, types = self.scope.term(name), self.scope.signature(name)
        given = {n: each.get("value", "") for n, each in _arguments(element).items()}
        if not given:
            raise ValueError("it has no arg")
        if max(*given, *types, 2) > 2 or len(types) == 1:
            node = BlankNode()
            yield node, TYPE, relation
            for n, text in given.items():
                yield node, RDF(f"_{n}"), self._value(text, types.get(n))
            return
        # The argument that is left out is the instance itself.
        first, second = given.get(1, "me"), given.get(2, "me")
        yield self._resource(first), relation, self._value(second, types.get(2))

    def _value(self, text: str, kind: str | None) -> Term:
        if kind in _TYPES:
            return _typed(text, kind)
        is_key = kind or text.lower() == "me" or text[:1] == "!" or ("://" in text and iri(text))
        return self._resource(text) if is_key or text.startswith("mailto:") else Literal(text)

    def _resource(self, key: str) -> NamedNode:
        if key.startswith("!"):
            return self.scope.term(key[1:])
        if key.lower() == "me" and self.scope.element is not None:
            key = self.scope.element.get("key", "")
        if resource := resolve(key, self.document.base):
            return resource
        raise ValueError(f"{key} is not a key")


def _typed(text: str, kind: str) -> Literal:
    value = text.strip()
    if kind == "NUMBER":
        return Literal(value, datatype=datatype_of(value, NUMBERS))
    if kind == "TRUTH" and value.upper() in ("YES", "NO"):
        return Literal(value.upper() == "YES")
    if kind == "DATE":
        with suppress(ValueError, OverflowError):
            return Literal(parsedate_to_datetime(value).isoformat(), datatype=XSD("dateTime"))
    return Literal(text)


class _Ontology(_Instance):
    """Reads the definitions and rules of one SHOE ontology."""

    TAGS = (
        *("use-ontology", "def-category", "def-relation", "def-rename"),
        *("def-constant", "def-type", "def-inference"),
    )

    def triples(self, element: _Element) -> Iterator[Triple]:
        tag, ontology, term = _tag(element), NamedNode(self.scope.address), self.scope.term
        subject: Node = ontology
        if tag == "ontology":
            yield ontology, TYPE, OWL("Ontology")
            yield ontology, LABEL, Literal(_required(element, "id"))
            yield ontology, OWL("versionInfo"), Literal(element.get("version", ""))
        elif tag == "use-ontology":
            used = self.scope.library.used(element, self.document)
            yield ontology, OWL("imports"), NamedNode(used.address)
        elif tag == "def-rename":
            yield term(_required(element, "to")), OWL("sameAs"), term(_required(element, "from"))
        elif tag == "def-inference":
            subject = BlankNode()
            yield from self._rule(subject, element)
        else:
            subject = term(_required(element, "name"))
            yield subject, LABEL, Literal(element.get("short") or _required(element, "name"))
            yield from ((subject, *said) for said in self._definition(element))
        if description := element.get("description"):
            yield subject, RDFS("comment"), Literal(description)

    def _definition(self, element: _Element) -> Iterator[tuple[NamedNode, NamedNode]]:
        tag, term = _tag(element), self.scope.term
        if tag == "def-category":
            yield TYPE, RDFS("Class")
            yield from ((RDFS("subClassOf"), term(name)) for name in tokens(element, "isa"))
        elif tag == "def-constant":
            yield from ((TYPE, term(name)) for name in tokens(element, "category"))
        elif tag == "def-type":
            yield TYPE, RDFS("Datatype")
        elif list(arguments := _arguments(element, "def-arg")) != [1, 2]:
            yield TYPE, RDFS("Class")
        else:
            yield TYPE, RDF("Property")
            yield RDFS("domain"), term(_required(arguments[1], "type"))
            # A page that is read without its ontology gives plain text, which a datatype as the
            # range would make inconsistent.
            if not (kind := term(_required(arguments[2], "type"))).value.startswith(XSD):
                yield RDFS("range"), kind

    def _rule(self, rule: Node, element: _Element) -> Iterator[Triple]:
        yield rule, TYPE, SWRL("Imp")
        atoms: dict[str, list[Term]] = {"inf-if": [], "inf-then": []}
        for clause in _named(element, "category", "relation", "comparison"):
            side = next(clause.iterancestors("{*}inf-if", "{*}inf-then"), None)
            if side is not None:
                atoms[_tag(side)].append(atom := BlankNode())
                yield from self._atom(atom, clause)
        yield from _listed(rule, SWRL("body"), atoms["inf-if"])
        yield from _listed(rule, SWRL("head"), atoms["inf-then"])

    def _atom(self, atom: Node, clause: _Element) -> Iterator[Triple]:
        is_category = _tag(clause) == "category"
        values: list[Term] = []
        for holder in [clause] if is_category else _arguments(clause).values():
            text = _required(holder, "for" if is_category else "value")
            if holder.get("usage", "").upper() == "VAR" or holder.get("var") is not None:
                values.append(variable := fragment(self.scope.address, f"variable-{text.lower()}"))
                yield variable, TYPE, SWRL("Variable")
            else:
                values.append(self._value(text, "NUMBER" if datatype_of(text, NUMBERS) else None))
        if _tag(clause) == "comparison":
            yield atom, TYPE, SWRL("BuiltinAtom")
            yield atom, SWRL("builtin"), SWRLB(_required(clause, "op"))
            yield from _listed(atom, SWRL("arguments"), values)
            return
        if len(values) != (1 if is_category else 2):
            raise ValueError("SWRL has atoms only for relations with two arguments")
        role = "class" if is_category else "property"
        yield atom, TYPE, SWRL("ClassAtom" if is_category else "IndividualPropertyAtom")
        yield atom, SWRL(f"{role}Predicate"), self.scope.term(_required(clause, "name"))
        yield from ((atom, SWRL(f"argument{n}"), value) for n, value in enumerate(values, 1))


def _listed(subject: Node, predicate: NamedNode, items: Iterable[Term]) -> Iterator[Triple]:
    for item in items:
        cell = BlankNode()
        yield subject, predicate, cell
        yield cell, RDF("first"), item
        subject, predicate = cell, RDF("rest")
    yield subject, predicate, RDF("nil")
