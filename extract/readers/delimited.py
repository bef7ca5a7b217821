"""CSV, TSV and data frames."""

from ..model import Extraction
from ..sources.frames import FRAME_TYPE
from ..tables.delimited import delimited_sheet
from ..tables.grid import Allowance
from ..tables.spreadsheets import record_sheets
from .offer import Offer


def read(offer: Offer) -> Extraction:
    name, decoded = offer.source.name, offer.decoded
    found = offer.extraction(decoded.warning)
    allowance = Allowance(name, offer.options.max_cells)
    delimiter = "\t" if offer.format == "tsv" else ","
    is_exact = offer.source.media_type == FRAME_TYPE
    sheet = delimited_sheet(decoded.text, delimiter, allowance, name, is_exact=is_exact)
    found.separator = sheet.separator
    record_sheets([sheet], offer.options, found, is_exact=is_exact)
    return found
