"""OWL/XML and OWL's functional syntax, which py-horned-owl turns into RDF/XML."""

import re
from importlib import import_module
from itertools import combinations
from types import ModuleType
from typing import Any
from urllib.parse import urljoin

from ..errors import InputError, import_extra
from ..rdf.iris import resolve
from ..rdf.nesting import MAX_NESTING, check_parentheses, too_deep
from ..rdf.terms import OWL, PREFIXES

OWL_FORMATS = ("owx", "ofn")

_PREDEFINED = ("rdf", "rdfs", "xsd", "owl")
_FUNCTIONAL = re.compile(r"(?:\s|#.*\n)*+(?:Prefix\s*\(\s*\S*:\s*=|Ontology\s*\(\s*[<A-Z)])")
_XML = re.compile(
    r"(?:\s|<\?.*?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:\w+:)?Ontology\s([^>]*)",
    re.DOTALL,
)
_PLACE = re.compile(r"line_col: (?:Pos|Span)\(\((\d+),")


def owl_format(text: str) -> str | None:
    """The one of these syntaxes that a text's beginning shows, if any."""
    root = _XML.match(text)
    if root and re.search(r"2002/07/owl#|&owl;", root[1]) and ":about" not in root[1]:
        return "owx"
    return "ofn" if _FUNCTIONAL.match(text) else None


def as_rdfxml(text: str, format: str, name: str, base: str) -> str:
    """The ontology in RDF/XML. Raises `SyntaxError` if it nests too deeply."""
    horned = import_extra("pyhornedowl", "owl")
    if format == "owx":
        text = _with_whole_iris(text, name, base)
    else:
        check_parentheses(text.encode())
        missing = (p for p in _PREDEFINED if not re.search(rf"Prefix\s*\(\s*{p}:", text))
        text = "".join(f"Prefix({prefix}:=<{PREFIXES[prefix]}>)" for prefix in missing) + text
    try:
        ontology = horned.open_ontology_from_string(text, format)
        _pair_off_disjoints(ontology, import_module("pyhornedowl.model"))
        return str(ontology.save_to_string("rdf"))
    except BaseException as error:
        # The library's panics derive from BaseException alone, and cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        syntax = "OWL/XML" if format == "owx" else "OWL functional syntax"
        if place := _PLACE.search(str(error)):
            raise InputError(name, f"not valid {syntax}", int(place[1])) from None
        cause = " ".join(str(error).removeprefix("Failed to open ontology: ").split())[:200]
        raise InputError(name, f"not valid {syntax}: {cause}") from None


def _pair_off_disjoints(ontology: Any, model: ModuleType) -> None:
    """Of three or more disjoint classes, the library sets only the first apart from the others."""
    for axiom in ontology.get_axioms():
        if isinstance(axiom.component, model.DisjointClasses):
            for pair in combinations(axiom.component.first[1:], 2):
                ontology.add_axiom(model.DisjointClasses(list(pair)))


def _with_whole_iris(text: str, name: str, base: str) -> str:
    """The library would append a relative IRI to the ontology's, and not resolve it by the base."""
    from lxml import etree

    from .xml import parse_xml, standalone

    def whole(reference: str, element: etree._Element) -> str:
        iri = resolve(reference, urljoin(base, element.base or ""))
        return iri.value if iri else reference

    root = parse_xml(standalone(text), name)
    if root.xpath("boolean(" + "/*" * (MAX_NESTING + 1) + ")"):
        raise too_deep()
    for element in root.iter(etree.Element):
        for attribute in ("IRI", "datatypeIRI"):
            if (reference := element.get(attribute)) is not None:
                element.set(attribute, whole(reference, element))
        if element.tag in (f"{{{OWL}}}IRI", f"{{{OWL}}}Import"):
            element.text = whole(element.text or "", element)
    return etree.tostring(root, encoding="unicode")
