"""GRDDL: the transformations that a page names, and the user's own stylesheets."""

from ..grddl import agent, stylesheets
from ..grddl.sandbox import StylesheetError
from ..html.carried_rdf import settled
from ..model import Document, Extraction
from ..options import Options
from ..sources.locator import Locator


def read(document: Document, options: Options, found: Extraction) -> None:
    locator = Locator.of(document, options)
    for path in options.xslt:
        try:
            triples = stylesheets.apply_own(path, document, locator)
        except StylesheetError as error:
            found.warn(f"skipped the stylesheet {path}: {error}")
        else:
            found.statements += settled(triples, document.address)
    # Under `only`, a stylesheet of the user's does not bring the page's own along.
    if not options.only or "grddl" in (*options.only, *options.also):
        found.statements += agent.results(document, locator, found.warn)
