"""Choosing how to read an input, and reading it."""

import re

from .dialects.registry import read_dialects
from .errors import UsageError
from .html.documents import parse_text, title_of
from .model import Extraction, uncollected
from .options import Options
from .sources.decoding import Decoded, decode
from .sources.formats import FORMATS, RDF_FORMATS, declared_format, sniffed_format
from .sources.imports import read_graph
from .sources.loading import Source
from .sources.owl_syntaxes import owl_format
from .tables.delimited import delimited_grid
from .tables.grid import Allowance
from .tables.sheets import record_sheets
from .tables.workbooks import workbook_grids

_HTML = re.compile(r"\s*<(?:!doctype html|html|table)[\s>]", re.IGNORECASE)
_MORE_THAN_RDF = re.compile(rb":transformation\s*=|/annotation-ns#")
"""Signs that RDF/XML has work for the dialects: a GRDDL transformation, or annotations."""


@uncollected()
def read(source: Source, options: Options) -> Extraction:
    """What a page, a spreadsheet or an RDF file says."""
    format = options.input_format or declared_format(source)
    if format not in (None, *FORMATS):
        raise UsageError(f"there is no input format {format!r}: choose from {', '.join(FORMATS)}")
    if format == "xlsx":
        return _read_workbook(source, options)
    if format in (None, "xml") and (owl := owl_format(decode(source.data[:65536]).text)):
        return read_graph(source, owl, options)
    if format not in RDF_FORMATS:
        markup = format in (None, "html")
        decoded = decode(source.data, source.charset, forced=options.encoding, markup=markup)
        # Many a "table.xls" or "export.csv" is a page.
        if format is None or (not options.input_format and _HTML.match(decoded.text)):
            format = sniffed_format(decoded.text)
        if format == "html":
            return _read_page(decoded, source, options)
        if format not in RDF_FORMATS:
            return _read_delimited(decoded, format, source, options)
    if format == "xml" and _MORE_THAN_RDF.search(source.data):
        return _read_page(decode(source.data, source.charset), source, options)
    return read_graph(source, format, options)


def _read_page(decoded: Decoded, source: Source, options: Options) -> Extraction:
    document = parse_text(decoded.text, source, options)
    found = Extraction(source.name, document.address, title=title_of(document))
    if decoded.warning:
        found.warn(decoded.warning)
    read_dialects(document, options, found)
    return found


def _read_delimited(decoded: Decoded, format: str, source: Source, options: Options) -> Extraction:
    found = Extraction(source.name, source.iri(options.base))
    if decoded.warning:
        found.warn(decoded.warning)
    allowance = Allowance(source.name, options.max_cells)
    grid = delimited_grid(decoded.text, "\t" if format == "tsv" else ",", allowance, found)
    record_sheets([grid], options, found)
    return found


def _read_workbook(source: Source, options: Options) -> Extraction:
    found = Extraction(source.name, source.iri(options.base))
    allowance = Allowance(source.name, options.max_cells)
    record_sheets(workbook_grids(source.data, options.max_bytes, allowance, found), options, found)
    return found
