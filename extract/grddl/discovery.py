"""Where a document says that its transformations are."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lxml import etree

from ..html.attributes import HTML, declared_prefixes, linked, profiles, without_scheme
from ..model import Document
from ..rdf.iris import resolve
from ..rdf.terms import Namespace

DATA_VIEW = Namespace("http://www.w3.org/2003/g/data-view#")

_PROLOG = re.compile(r"\s*(?:<\?(.*?)>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)", re.S | re.I)
_PSEUDO_ATTRIBUTE = re.compile(r"""\s(\w+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)

_COMMON = (
    "//www.w3.org/1999/",
    "//www.w3.org/2000/svg",
    "//www.w3.org/2001/XMLSchema",
    "//www.w3.org/2005/Atom",
    "//www.w3.org/2005/10/profile",
    "//www.w3.org/2000/07/hs78",
    "//www.w3.org/2002/12/namespace",
    "//www.w3.org/2003/g/data-view",
    "//gmpg.org/xfn/",
    "//ns.inria.fr/grddl/rdfa",
)
"""Named by very many pages or read by another dialect, so only the catalog is asked for them."""


@dataclass(frozen=True, slots=True)
class Reference:
    """A profile or a namespace, whose own document may name transformations."""

    kind: Literal["profile", "namespace"]
    iri: str

    @property
    def is_common(self) -> bool:
        return without_scheme(self.iri).startswith(_COMMON)


def transformations(document: Document) -> list[str]:
    """The transformations that the document names itself, in order."""
    named = [resolve(each, document.base) for each in _attribute(document).split()]
    if without_scheme(DATA_VIEW) in map(without_scheme, profiles(document)):
        named += linked(document, "transformation")
    named += [resolve(href, document.address) for href in _instructions(document.text)]
    return list(dict.fromkeys(iri.value for iri in named if iri))


def references(document: Document) -> list[Reference]:
    """The profiles and the namespace that the document belongs to."""
    found = [Reference("profile", iri) for iri in profiles(document)]
    if document.xml is not None:
        namespace = HTML if document.root.tag == "html" else etree.QName(document.root).namespace
        if namespace and (iri := resolve(namespace, document.base)):
            found.append(Reference("namespace", iri.value))
    return found


def _attribute(document: Document) -> str:
    names = [f"{{{DATA_VIEW}}}transformation"]
    if any(str(name).endswith(":transformation") for name in document.root.attrib):
        prefixes = declared_prefixes(document.text)  # The HTML parser knows no namespaces.
        names += [f"{p.lower()}:transformation" for p, iri in prefixes.items() if iri == DATA_VIEW]
    return " ".join(document.root.get(name, "") for name in names)


def _instructions(text: str) -> Iterator[str]:
    """The stylesheets of `<?xml-stylesheet media="meta"?>`."""
    position = 0
    while part := _PROLOG.match(text, position):
        position = part.end()
        if (part[1] or "").startswith("xml-stylesheet"):
            said = {name: value for name, _, value in _PSEUDO_ATTRIBUTE.findall(part[1])}
            media = said.get("media", "").lower().replace(",", " ").split()
            if "meta" in media and said.get("href") and said.get("type") != "text/css":
                yield html.unescape(said["href"])
