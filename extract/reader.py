"""The registry of readers, and choosing one for an input."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from .errors import InputError, UsageError
from .model import Extraction, uncollected
from .options import Options
from .readers.offer import Offer
from .sources.formats import (
    FORMATS,
    HTML_ROOT,
    RDF_FORMATS,
    WORKBOOK_FORMATS,
    WORKBOOK_SIGNATURES,
    extension,
    is_marc,
    root_tag,
)
from .sources.mhtml import is_mhtml
from .sources.source import Source, for_source

_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_WEKO = re.compile(r'\s*"?#ItemType"?[\t,;]')
_PAGE_ROOTS = ("", "html", "body", "div", "p")
_MORE_THAN_RDF = re.compile(rb":transformation\s*=|/annotation-ns#")
"""Signs that RDF/XML has work for the dialects: a GRDDL transformation, or annotations."""


class FormatReader(NamedTuple):
    """A module of `readers/`, which is loaded only for an input that it claims."""

    module: str
    claims: Callable[[Offer], bool]


def _is_workbook(offer: Offer) -> bool:
    if offer.declared not in (None, *WORKBOOK_FORMATS):
        return False
    if offer.source.data.startswith(WORKBOOK_SIGNATURES):
        return True
    tag, attributes = root_tag(offer.decoded.text)
    return tag.endswith("Workbook") and "office:spreadsheet" in attributes


def _is_page(offer: Offer) -> bool:
    if offer.declared in WORKBOOK_FORMATS:
        return offer.format == "html" and bool(_TABLE.search(offer.decoded.text))
    is_annotated = offer.format == "xml" and _MORE_THAN_RDF.search(offer.source.data)
    return offer.format == "html" or bool(is_annotated)


def _is_marc(offer: Offer) -> bool:
    return offer.declared == "marc" if offer.options.input_format else is_marc(offer.source.data)


def _is_xml(offer: Offer) -> bool:
    """XML that is no page and no graph. A file named a.rdf or a.mrc may be that too."""
    if offer.declared not in (None, "xml", "marc") or offer.format not in ("html", "xml", "marc"):
        return False
    tag, attributes = root_tag(offer.decoded.text)
    if offer.format == "xml":
        return bool(tag) and "22-rdf-syntax-ns#" not in offer.decoded.text[:65536]
    says_xml = offer.decoded.text.startswith("<?xml") or extension(offer.source.name) == ".xml"
    is_named_xml = says_xml and "/1999/xhtml" not in attributes
    is_like_html = HTML_ROOT.fullmatch(tag) and not (
        is_named_xml and tag.lower() not in _PAGE_ROOTS
    )
    return not is_like_html and tag.rpartition(":")[2] not in ("svg", "RDF")


def _is_json(offer: Offer) -> bool:
    return offer.format in ("json", "jsonl") and offer.declared not in WORKBOOK_FORMATS


def _is_weko(offer: Offer) -> bool:
    return offer.format in ("csv", "tsv") and bool(_WEKO.match(offer.decoded.text))


def _is_graph(offer: Offer) -> bool:
    return offer.format in RDF_FORMATS and offer.declared not in WORKBOOK_FORMATS


READERS = (
    FormatReader("pages", lambda offer: is_mhtml(offer.source.data)),
    FormatReader("marc", _is_marc),
    FormatReader("workbooks", _is_workbook),
    FormatReader("graphs", lambda offer: offer.owl_format is not None),
    FormatReader("xml_records", _is_xml),
    FormatReader("pages", _is_page),
    FormatReader("graphs", _is_graph),
    FormatReader("json_records", _is_json),
    FormatReader("weko", _is_weko),
    FormatReader("delimited", lambda offer: offer.format in ("csv", "tsv")),
)
"""The first that claims an input reads it."""


@uncollected()
def read(source: Source, options: Options) -> Extraction:
    """What a page, a table, a file of records or an RDF file says."""
    offer = Offer(source, for_source(options, source))
    if offer.declared not in (None, *FORMATS):
        choices = ", ".join(FORMATS)
        raise UsageError(f"there is no input format {offer.declared!r}: choose from {choices}")
    for reader in READERS:
        if reader.claims(offer):
            found: Extraction = import_module(f".readers.{reader.module}", __package__).read(offer)
            if any("dc." in each.lower() for one in found.record_sets for each in one.headings):
                import_module(".nested.dspace", __package__).read_as_dspace(found)
            return found
    if offer.declared == "marc":
        raise InputError(source.name, "not MARC 21: it does not begin with a leader")
    raise InputError(source.name, "not a workbook, nor a table saved under its name")
