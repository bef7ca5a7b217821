"""HTML, MHTML and other markup, which the dialects read."""

import re

from ..dialects.registry import read_dialects
from ..errors import InputError, LimitError
from ..html.documents import parse_text, title_of
from ..model import Extraction
from ..options import SMALL_LIMIT
from ..sources.decoding import decode
from ..sources.mhtml import is_mhtml, mhtml_page
from .offer import Offer

_TAG = re.compile(r"</[A-Za-z]|<(?:p|br|div|html|body|meta|svg|img|!doctype)\b|/>", re.IGNORECASE)
_NOT_UNDERSTOOD = (
    "not understood: it is no page, table, JSON, XML, MARC or RDF; --input-format says what it is"
)
_PAGE_SHARE = 4
"""Parsed, a page can take 70 times its size, so it gets only a share of the limit."""


def read(offer: Offer) -> Extraction:
    source, options = offer.source, offer.options
    limit = min(options.max_bytes, max(options.max_bytes // _PAGE_SHARE, SMALL_LIMIT))
    if len(source.data) > limit:
        raise LimitError(
            f"{source.name}: larger than the limit of {limit:,} bytes for a page, "
            "a quarter of --max-bytes, which raises it"
        )
    if is_mhtml(source.data):
        decoded = mhtml_page(source.data, source.name, options.encoding)
    else:
        decoded = decode(source.data, source.charset) if offer.declared == "xml" else offer.decoded
    document = parse_text(decoded.text, source, options)
    found = Extraction(source.name, document.address, title=title_of(document))
    if decoded.warning:
        found.warn(decoded.warning)
    read_dialects(document, options, found)
    if offer.declared is None and not (
        found.fields or found.statements or _TAG.search(decoded.text)
    ):
        raise InputError(source.name, _NOT_UNDERSTOOD)
    return found
