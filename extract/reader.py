"""Choosing how to read an input, and reading it."""

from .decoding import decode
from .errors import UsageError
from .formats import FORMATS, RDF_FORMATS, declared_format, sniffed_format
from .model import Extraction
from .options import Options
from .sources import Source


def read(source: Source, options: Options) -> Extraction:
    """What a page, a spreadsheet or an RDF file says."""
    format = options.input_format or declared_format(source)
    if format not in (None, *FORMATS):
        raise UsageError(f"there is no input format {format!r}: choose from {', '.join(FORMATS)}")
    if format in RDF_FORMATS:
        return _read_graph(source, format, options)
    if format == "xlsx":
        return _read_workbook(source, options)
    markup = format in (None, "html")
    decoded = decode(source.data, source.charset, forced=options.encoding, markup=markup)
    format = format or sniffed_format(decoded.text)
    if format in RDF_FORMATS:
        return _read_graph(source, format, options)
    if format == "html":
        return _read_page(decoded.text, decoded.warning, source, options)
    return _read_delimited(decoded.text, decoded.warning, source, options)


def _read_graph(source: Source, format: str, options: Options) -> Extraction:
    from .rdf import read_rdf

    triples = read_rdf(source, options.base, format=format)
    return Extraction(source.name, source.iri(options.base), statements=list(triples))


def _read_page(text: str, warning: str | None, source: Source, options: Options) -> Extraction:
    from .documents import parse_text
    from .registry import read_dialects

    document = parse_text(text, source, options)
    found = Extraction(source.name, document.address)
    if warning:
        found.warn(warning)
    read_dialects(document, options, found)
    return found


def _read_delimited(text: str, warning: str | None, source: Source, options: Options) -> Extraction:
    from .tables import read_grids
    from .tables.delimited import delimited_grids

    found = Extraction(source.name, source.iri(options.base))
    if warning:
        found.warn(warning)
    read_grids(delimited_grids(text, source, options), options, found)
    return found


def _read_workbook(source: Source, options: Options) -> Extraction:
    from .tables import read_grids
    from .tables.workbooks import workbook_grids

    found = Extraction(source.name, source.iri(options.base))
    read_grids(workbook_grids(source, options, found), options, found)
    return found
