"""Applying an XSLT stylesheet to a document, for its triples."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from lxml import etree

from ..errors import InputError, UsageError
from ..html.attributes import as_xml
from ..html.carried_rdf import complaint, read_output
from ..model import Document
from ..rdf.terms import Triple
from ..sources.locator import Locator, read_file
from ..sources.source import Source
from . import sandbox

XSLT = "application/xslt+xml, text/xsl, application/xml, */*;q=0.1"


def apply(stylesheet: Source, document: Document, locator: Locator) -> list[Triple]:
    """Run a stylesheet that a page names. Raises `StylesheetError`."""
    return _run(stylesheet, document, locator, trusted=False)


def apply_own(path: str | os.PathLike[str], document: Document, locator: Locator) -> list[Triple]:
    """Run the user's stylesheet. One that could work on no page raises `UsageError`."""
    try:
        stylesheet = read_file(Path(path).resolve().as_uri(), Path(path))
        return _run(stylesheet, document, locator, trusted=True)
    except InputError as error:
        raise UsageError(f"--xslt: {error.cause}") from None
    except sandbox.InvalidStylesheetError as error:
        raise UsageError(f"--xslt {path}: {error}") from None


def _run(stylesheet: Source, document: Document, locator: Locator, trusted: bool) -> list[Triple]:
    locator = locator.after(stylesheet)

    def load(url: str) -> bytes:
        nonlocal locator, trusted
        if trusted and url.startswith("file:"):
            from urllib.request import url2pathname

            return read_file(url, Path(url2pathname(urlsplit(url).path))).data
        imported = locator.get(url, XSLT)
        # libxslt does not say who is importing, so one fetched import closes the disk to the rest.
        locator, trusted = locator.after(imported), trusted and imported.path is not None
        return imported.data

    output = sandbox.run(
        stylesheet.address or stylesheet.name,
        stylesheet.data,
        etree.tostring(as_xml(document).getroottree(), encoding="utf-8"),
        load=load,
        limits=sandbox.StylesheetLimits.from_environment(),
        adapt=document.root.tag == "html" and (trusted or document.xml is None),
    )
    try:
        return read_output(output, document.base)
    except SyntaxError as error:
        raise sandbox.StylesheetError(f"its output is not RDF: {complaint(error)}") from None
