"""Annotea: each annotation's XPointer, resolved to the text that it annotates.

The text is stated as a Web Annotation target, which is what Annotea's `context` became.
"""

from pyoxigraph import BlankNode, Literal, NamedNode

from ..errors import InputError
from ..html.carried_rdf import settled
from ..html.documents import referred_document
from ..html.text import collapse
from ..model import Document, Extraction
from ..options import Options
from ..rdf.iris import resolve
from ..rdf.terms import TYPE, Namespace, Triple
from ..sources.locator import Locator
from .xpointer import Pointers

ANNOTEA = Namespace("http://www.w3.org/2000/10/annotation-ns#")
OA = Namespace("http://www.w3.org/ns/oa#")

_MAX_PAGES = 100


def read(document: Document, options: Options, found: Extraction) -> None:
    if options.only and not {"embedded", "grddl"} & {*options.only, *options.also}:
        from . import embedded

        embedded.read(document, options, found)
    context, annotates = ANNOTEA("context"), ANNOTEA("annotates")
    annotated = {s: o.value for s, p, o in found.statements if p == annotates}
    contexts = dict.fromkeys((s, o.value) for s, p, o in found.statements if p == context)
    pages = _Pages(document, Locator.of(document, options), found)
    triples: list[Triple] = []
    for annotation, pointer in contexts:
        address, _, fragment = pointer.strip().partition("#")
        page = resolve(address or annotated.get(annotation, "").partition("#")[0], document.base)
        if page is None or not fragment or (pointers := pages.open(page)) is None:
            continue
        try:
            text = collapse(pointers.select(fragment))
        except ValueError as error:
            found.warn(f"could not resolve the XPointer {pointer}: {error}")
            continue
        target, selector = BlankNode(), BlankNode()
        triples += [
            (annotation, OA("hasTarget"), target),
            (target, OA("hasSource"), page),
            (target, OA("hasSelector"), selector),
            (selector, TYPE, OA("TextQuoteSelector")),
            (selector, OA("exact"), Literal(text)),
        ]
    # The annotations' own blank nodes are named already, and must keep their names.
    found.statements += settled(triples, document.address, keep={s for s, _ in contexts})


class _Pages:
    """The annotated pages, each read once."""

    def __init__(self, document: Document, locator: Locator, found: Extraction) -> None:
        self.document, self.locator, self.found = document, locator, found
        self.opened: dict[NamedNode, Pointers | None] = {}

    def open(self, page: NamedNode) -> Pointers | None:
        if page not in self.opened:
            self.opened[page] = None
            try:
                self.opened[page] = Pointers(self._document(page.value).root)
            except InputError as error:
                self.found.warn(f"could not read the annotated page {page.value}: {error.cause}")
        return self.opened[page]

    def _document(self, url: str) -> Document:
        if url in (self.document.address, self.document.base):
            return self.document
        if len(self.opened) > _MAX_PAGES:
            raise InputError(url, f"past the limit of {_MAX_PAGES} pages")
        return referred_document(self.locator, url)[0]
