"""Hyperlinks with `rel` or `rev`, which relate the document to what they lead to."""

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..html.linktypes import link_types
from ..html.outline import Outline, language_of
from ..model import Document, Extraction
from ..options import Options
from ..rdf.iris import resolve
from ..recording import Recorder, value_of
from .classes import types_of

# Under one of these, RDFa or microdata has made something else the subject.
_OTHER_SUBJECT = frozenset({"about", "typeof", "resource", "itemscope"})


def read(document: Document, options: Options, found: Extraction) -> None:
    outline = Outline(document)
    page = NamedNode(found.base)
    recorder = Recorder(found, options, "links", language_of(document.root))
    for link in document.elements("a", "area"):
        rel, rev = link.get("rel", ""), link.get("rev", "")
        if not (rel or rev) or link.get("href", "").strip() in ("", "#"):
            continue
        forward, backward = list(link_types(rel, outline)), list(link_types(rev, outline))
        if not (forward or backward) or _is_about_something_else(link, outline):
            continue
        if target := resolve(link.get("href", ""), document.base):
            for predicate in forward:
                value = value_of(page, outline.reader.text(link), target)
                recorder.add_statements(predicate, [value])
            found.statements += [(target, predicate, page) for predicate in backward]


def _is_about_something_else(link: _Element, outline: Outline) -> bool:
    return any(
        each.tag not in ("html", "body")
        and (types_of(each, outline) or not _OTHER_SUBJECT.isdisjoint(each.keys()))
        for each in (link, *link.iterancestors())
    )
