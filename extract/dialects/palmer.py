"""Every link and anchor as a related resource, after Sean B. Palmer's XHTML to RDF Extractor.

It is opt-in because a page's navigation would swamp its data.
"""

from pyoxigraph import Literal, NamedNode

from ..html.attributes import hyperlinks, text_of
from ..html.text import collapse
from ..model import Document, Extraction
from ..options import Options
from ..rdf.terms import DC, DCTERMS, LABEL

_ABOUT_THE_TARGET = {"title": DC("title"), "hreflang": DC("language"), "type": DC("format")}


def read(document: Document, options: Options, found: Extraction) -> None:
    page = NamedNode(found.base)
    for element, target in hyperlinks(document):
        if target.value.partition("#")[0] in (found.base, document.base):
            continue
        relation = DC("relation") if element.tag == "link" else DCTERMS("references")
        found.statements.append((page, relation, target))
        alternatives = (each.get("alt", "") for each in element.iter("area", "img"))
        if label := text_of(element) or collapse(" ".join(alternatives)):
            found.statements.append((target, LABEL, Literal(label)))
        for attribute, predicate in _ABOUT_THE_TARGET.items():
            if value := collapse(element.get(attribute, "")):
                found.statements.append((target, predicate, Literal(value)))
