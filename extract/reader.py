"""Choosing how to read an input, and reading it."""

import re

from .dialects.registry import read_dialects
from .errors import InputError, LimitError, UsageError
from .html.documents import parse_text, title_of
from .model import Extraction, uncollected
from .options import SMALL_LIMIT, Options
from .sources.decoding import Decoded, decode
from .sources.formats import (
    FORMATS,
    RDF_FORMATS,
    WORKBOOK_FORMATS,
    WORKBOOK_SIGNATURES,
    declared_format,
    root_tag,
    sniffed_format,
)
from .sources.frames import FRAME_TYPE
from .sources.imports import read_graph
from .sources.loading import Source
from .sources.mhtml import is_mhtml, mhtml_page
from .sources.owl_syntaxes import owl_format
from .tables.delimited import delimited_sheet
from .tables.grid import Allowance
from .tables.spreadsheets import record_sheets

_PAGE_SHARE = 4
"""Parsed, a page can take 70 times its size, so it gets only a share of the limit."""

_HTML = re.compile(r"\s*<(?:!doctype html|html|table)[\s>]", re.IGNORECASE)
_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_MORE_THAN_RDF = re.compile(rb":transformation\s*=|/annotation-ns#")
"""Signs that RDF/XML has work for the dialects: a GRDDL transformation, or annotations."""


@uncollected()
def read(source: Source, options: Options) -> Extraction:
    """What a page, a spreadsheet or an RDF file says."""
    format = options.input_format or declared_format(source)
    if format not in (None, *FORMATS):
        raise UsageError(f"there is no input format {format!r}: choose from {', '.join(FORMATS)}")
    if format in WORKBOOK_FORMATS and source.data.startswith(WORKBOOK_SIGNATURES):
        return _read_workbook(source, options)
    if is_mhtml(source.data):
        return _read_page(mhtml_page(source.data, source.name, options.encoding), source, options)
    if format == "xml" and (owl := owl_format(decode(source.data[:65536]).text)):
        return read_graph(source, owl, options)
    if format not in RDF_FORMATS:
        markup = format in (None, "html") or (
            format in WORKBOOK_FORMATS and b"<" in source.data[:9]
        )
        decoded = decode(source.data, source.charset, forced=options.encoding, markup=markup)
        if format is None and (owl := owl_format(decoded.text[:65536])):
            return read_graph(source, owl, options)
        if format in (None, *WORKBOOK_FORMATS) and _is_xml_workbook(decoded.text):
            return _read_workbook(source, options, decoded.text)
        if format in WORKBOOK_FORMATS:
            format = sniffed_format(decoded.text)
            if format != "csv" and not _TABLE.search(decoded.text):
                raise InputError(source.name, "not a workbook, nor a table saved under its name")
        # Many an "export.csv" is a page.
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
    limit = min(options.max_bytes, max(options.max_bytes // _PAGE_SHARE, SMALL_LIMIT))
    if len(source.data) > limit:
        raise LimitError(
            f"{source.name}: larger than the limit of {limit:,} bytes for a page, "
            "a quarter of --max-bytes, which raises it"
        )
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
    delimiter, is_exact = "\t" if format == "tsv" else ",", source.media_type == FRAME_TYPE
    sheet = delimited_sheet(decoded.text, delimiter, allowance, source.name, is_exact=is_exact)
    record_sheets([sheet], options, found, is_exact=is_exact)
    return found


def _is_xml_workbook(text: str) -> bool:
    tag, attributes = root_tag(text)
    return tag.endswith("Workbook") and "office:spreadsheet" in attributes


def _read_workbook(source: Source, options: Options, xml: str | None = None) -> Extraction:
    from .tables.workbooks import workbook_sheets
    from .tables.workbooks.xml2003 import xml_sheets

    found = Extraction(source.name, source.iri(options.base))
    allowance = Allowance(source.name, options.max_cells)
    if xml is None:
        sheets = workbook_sheets(source.data, source.name, found.base, options.max_bytes, allowance)
    else:
        sheets = xml_sheets(xml, source.name, found.base, allowance)
    record_sheets(sheets, options, found)
    return found
