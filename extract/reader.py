"""The registry of readers, and choosing one for an input."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from .errors import InputError, UsageError
from .model import Extraction, uncollected
from .options import Options
from .readers.offer import Offer
from .sources.formats import FORMATS, RDF_FORMATS, WORKBOOK_FORMATS, WORKBOOK_SIGNATURES, root_tag
from .sources.mhtml import is_mhtml
from .sources.source import Source, for_source

_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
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


def _is_graph(offer: Offer) -> bool:
    return offer.format in RDF_FORMATS and offer.declared not in WORKBOOK_FORMATS


READERS = (
    FormatReader("pages", lambda offer: is_mhtml(offer.source.data)),
    FormatReader("workbooks", _is_workbook),
    FormatReader("graphs", lambda offer: offer.owl_format is not None),
    FormatReader("pages", _is_page),
    FormatReader("graphs", _is_graph),
    FormatReader("delimited", lambda offer: offer.format in ("csv", "tsv")),
)
"""The first that claims an input reads it."""


@uncollected()
def read(source: Source, options: Options) -> Extraction:
    """What a page, a spreadsheet or an RDF file says."""
    offer = Offer(source, for_source(options, source))
    if offer.declared not in (None, *FORMATS):
        choices = ", ".join(FORMATS)
        raise UsageError(f"there is no input format {offer.declared!r}: choose from {choices}")
    for reader in READERS:
        if reader.claims(offer):
            found: Extraction = import_module(f".readers.{reader.module}", __package__).read(offer)
            return found
    raise InputError(source.name, "not a workbook, nor a table saved under its name")
