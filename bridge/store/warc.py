"""The pages in a web archive (WARC), one at a time."""

import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import cast

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord
from warcio.statusandheaders import StatusAndHeadersParser

from ..extract.errors import InputError, LimitError
from ..extract.sources.fetch import content_type
from ..extract.sources.loading import Source, opened, too_large
from ..extract.sources.transport import parse, read_body
from .arrivals import Arrival, Failure, Page, is_readable

_GZIP = b"\x1f\x8b"
_HTTP = StatusAndHeadersParser(["HTTP/1.0", "HTTP/1.1"], verify=False)


def read_warc(name: str, *, max_bytes: int) -> Iterator[Arrival]:
    """The successful responses that we can read. Damage raises `InputError` where it begins."""
    count = 0
    with opened(Path(name), name) as file:
        # If warcio parsed the HTTP headers, it would take a cut before them for the end.
        records = WARCIterator(_Unpacked(cast(BufferedIOBase, file)), no_record_parse=True)
        try:
            for record in records:
                count += 1
                if not record.rec_headers.get_header("Content-Length", "").isdecimal():
                    raise EOFError
                try:
                    page = _page(record, max_bytes)
                except (InputError, LimitError) as error:
                    page = Failure(f"{name}: {error}")
                while record.raw_stream.read(1 << 20):
                    pass
                if record.raw_stream.limit:
                    raise EOFError
                if page:
                    yield page
        except (ArchiveLoadFailed, EOFError):
            cause = f"the archive is damaged or cut short near record {count}"
            raise InputError(name, cause if count else "not a WARC file") from None
    if not count:
        raise InputError(name, "the archive is empty")


def _page(record: ArcWarcRecord, max_bytes: int) -> Arrival | None:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    if not (url.startswith(("http:", "https:")) and record.length):
        return None
    http = _HTTP.parse(record.raw_stream) if record.rec_type == "response" else None
    if http and http.get_statuscode() == "200":
        served = content_type(http.get_header("Content-Type"))
    elif record.rec_type == "resource":
        served = content_type(record.content_type)
    else:
        return None
    address = str(parse(url).copy_with(userinfo=b""))
    if not is_readable(Source(address, b"", address, *served)):
        return None
    if reason := record.rec_headers.get_header("WARC-Truncated"):
        raise InputError(address, f"the crawler kept only part of it ({reason})")
    if record.length > max_bytes:
        raise too_large(address, max_bytes)
    data = record.raw_stream.read()
    if http:
        headers = {name.lower(): value.lower() for name, value in http.headers}
        data = _payload(address, data, headers, max_bytes)
    captured = record.rec_headers.get_header("WARC-Date", "").removesuffix("Z")
    return Page(address, Source(address, data, address, *served), captured=captured)


def _payload(address: str, data: bytes, headers: dict[str, str], max_bytes: int) -> bytes:
    """The page, whether the crawler kept the bytes as sent or decoded them and kept the headers."""
    if headers.get("transfer-encoding") == "chunked":
        data = ChunkedDataReader(BytesIO(data)).read()
    encoding = headers.get("content-encoding", "")
    promised = headers.get("content-length", "")
    if promised.isdecimal() and int(promised) > len(data):
        raise InputError(address, "the crawler kept only part of it")
    if encoding.endswith("gzip") and not data.startswith(_GZIP):
        return data
    return read_body(address, [data], encoding, max_bytes)


class _Unpacked:
    """An archive's bytes. Left to unpack them itself, warcio takes a cut for the end."""

    def __init__(self, file: BufferedIOBase) -> None:
        packed = file.read(2) == _GZIP
        file.seek(0)
        self._stream = gzip.GzipFile(fileobj=file) if packed else file

    def read(self, size: int = -1) -> bytes:
        try:
            return self._stream.read1(size)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise ArchiveLoadFailed("bad gzip data") from None
