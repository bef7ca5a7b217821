"""Sandro Hawke's "namespace" profile, in which links declare prefixes for other links' types."""

from pyoxigraph import Literal, NamedNode

from ..html.attributes import hyperlinks, profiles, text_of, tokens, without_scheme
from ..html.carried_rdf import iri
from ..model import Document, Extraction
from ..options import Options
from ..rdf.terms import DC, LABEL

_PROFILE = "//www.w3.org/2002/12/namespace"
_NATURE = NamedNode("http://www.rddl.org/#nature")


def read(document: Document, options: Options, found: Extraction) -> None:
    if _PROFILE not in map(without_scheme, profiles(document)):
        return
    page, links = NamedNode(found.base), list(hyperlinks(document))
    namespaces = {
        name.partition(":")[2]: target.value
        for element, target in links
        for name in tokens(element, "rel")
        if name.partition(":")[0] == "namespace"
    }
    for element, target in links:
        before = len(found.statements)
        for attribute, (subject, term) in (("rel", (page, target)), ("rev", (target, page))):
            for name in tokens(element, attribute):
                prefix, _, local = name.rpartition(":")
                if name.partition(":")[0] == "namespace":
                    continue
                if prefix in namespaces and (relation := iri(namespaces[prefix] + local)):
                    found.statements.append((subject, relation, term))
                elif prefix and "/" not in name:
                    found.warn(f"skipped the link type {name}: no link declares namespace:{prefix}")
        if len(found.statements) > before:
            if label := text_of(element):
                found.statements.append((target, LABEL, Literal(label)))
            if kind := element.get("type", "").strip():
                nature = iri(kind)
                predicate = _NATURE if nature else DC("format")
                found.statements.append((target, predicate, nature or Literal(kind)))
