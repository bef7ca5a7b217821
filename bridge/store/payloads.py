"""The body of an archived response.

One crawler keeps the bytes as they were sent. Another decodes them, and keeps headers that are no
longer true.
"""

import re
from io import BytesIO

import brotli
from warcio.bufferedreaders import ChunkedDataReader
from warcio.statusandheaders import StatusAndHeaders

from ..extract.errors import InputError
from ..extract.sources.loading import too_large
from ..extract.sources.transport import read_body

# Text without control characters, text in UTF-16, or a workbook.
_DECODED = re.compile(
    rb"[^\x00-\x08\x0e-\x1a\x1c-\x1f]+\Z|\xff\xfe|\xfe\xff|PK\x03\x04|\xd0\xcf\x11"
)


def header(http: StatusAndHeaders, name: str) -> str:
    """A header's values, joined as HTTP joins those of one that is repeated."""
    return ", ".join(value for key, value in http.headers if key.lower() == name)


def payload(address: str, data: bytes, http: StatusAndHeaders, max_bytes: int) -> bytes:
    if header(http, "transfer-encoding").lower() == "chunked":
        data = ChunkedDataReader(BytesIO(data)).read()
    encoding = header(http, "content-encoding").strip().lower()
    try:
        if encoding == "br":
            body = _without_brotli(address, data, max_bytes)
        else:
            body = read_body(address, [data], encoding, max_bytes)
    except InputError:
        if _DECODED.match(data[:256]):
            return data
        raise
    promised = header(http, "content-length")
    if promised.isdecimal() and int(promised) > len(data):
        raise InputError(address, "the crawler kept only part of it")
    return body


def _without_brotli(address: str, data: bytes, max_bytes: int) -> bytes:
    decompressor = brotli.Decompressor()
    try:
        body: bytes = decompressor.process(data, output_buffer_limit=max_bytes + 1)
    except brotli.error:
        raise InputError(address, "the compressed answer is damaged") from None
    if len(body) > max_bytes:
        raise too_large(address, max_bytes)
    if not decompressor.is_finished():
        raise InputError(address, "the compressed answer is cut short")
    return body
