"""Workbooks: Excel's three kinds, and OpenDocument's."""

from ..model import Extraction
from ..sources.formats import WORKBOOK_SIGNATURES
from ..tables.grid import Allowance
from ..tables.spreadsheets import record_sheets
from ..tables.workbooks import workbook_sheets
from ..tables.workbooks.xml2003 import xml_sheets
from .offer import Offer


def read(offer: Offer) -> Extraction:
    source, options, found = offer.source, offer.options, offer.extraction()
    allowance = Allowance(source.name, options.max_cells)
    if source.data.startswith(WORKBOOK_SIGNATURES):
        sheets = workbook_sheets(
            source.data,
            source.name,
            found.base,
            options.max_bytes,
            allowance,
            with_hidden=options.hidden,
        )
    else:
        sheets = xml_sheets(
            offer.decoded.text, source.name, found.base, allowance, with_hidden=options.hidden
        )
    record_sheets(sheets, options, found)
    return found
