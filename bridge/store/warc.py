"""The pages in web archives (WARC), one at a time."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser

from ..extract.errors import InputError, LimitError
from ..extract.sources.fetch import content_type
from ..extract.sources.loading import opened, too_large
from ..extract.sources.source import Source
from ..extract.sources.transport import without_login
from .arrivals import Arrival, Failure, Page, Repeated, is_readable
from .payloads import header, payload
from .sitemaps import is_sitemap

T = TypeVar("T")
_Key: TypeAlias = tuple[str, str]
"""One way to refer to a record: its id, its payload's digest, or its URL and date."""

_GZIP = b"\x1f\x8b"
_HTTP = StatusAndHeadersParser(["HTTP/1.0", "HTTP/1.1"], verify=False)


@dataclass(frozen=True, slots=True)
class _Revisit:
    """A capture whose body the crawler left out, as it had the same in an earlier record."""

    repeated: Repeated
    original: tuple[_Key, ...]
    served: tuple[str | None, str | None]


def read_warcs(names: Sequence[str], *, max_bytes: int) -> Iterator[Arrival]:
    """The successful responses that we can read, then those that are kept only as revisits."""
    revisits: dict[str, _Revisit] = {}
    for name in names:
        for found in _walk(name, partial(_capture, name=name, max_bytes=max_bytes)):
            if not isinstance(found, _Revisit):
                yield found
            else:
                address = found.repeated.address
                rivals = revisits.get(address, found), found
                revisits[address] = max(rivals, key=lambda each: each.repeated.captured)
    yield from _revisited(revisits, names, max_bytes)


def _revisited(
    waiting: dict[str, _Revisit], names: Sequence[str], max_bytes: int
) -> Iterator[Arrival]:
    """An original may be in any of the archives, so they are read again for the wanted ones."""
    wanted = defaultdict(list)
    for address, revisit in waiting.items():
        for key in revisit.original:
            wanted[key].append(address)

    def copies(record: ArcWarcRecord) -> list[Page]:
        asking = {
            each: waiting[each]
            for key in _keys(record)
            for each in wanted.get(key, ())
            if each in waiting
        }
        if not asking or record.rec_type not in ("response", "resource"):
            return []
        http = _http(record)
        if http and http.get_statuscode() != "200":  # An error page may have the same digest.
            return []
        page = _page(record, http, max_bytes)
        for address in asking:
            del waiting[address]
        return [_copy(page, revisit) for revisit in asking.values()] if page else []

    for name in names if waiting else ():
        for found in _walk(name, copies):
            if not isinstance(found, Failure):  # The first reading has reported it.
                yield from found
            if not waiting:
                return
    yield from (revisit.repeated for revisit in waiting.values())


def _copy(original: Page, revisit: _Revisit) -> Page:
    address, source = revisit.repeated.address, original.source
    media_type, charset = (
        revisit.served if revisit.served[0] else (source.media_type, source.charset)
    )
    source = replace(source, name=address, address=address, media_type=media_type, charset=charset)
    return Page(address, source, captured=revisit.repeated.captured)


def _walk(name: str, read: Callable[[ArcWarcRecord], T | None]) -> Iterator[T | Failure]:
    """Whatever `read` makes of each whole record, up to any damage."""
    count = 0
    try:
        with opened(Path(name), name) as file:
            # If warcio parsed the HTTP headers, it would take a cut before them for the end.
            for record in WARCIterator(_Unpacked(cast(BufferedIOBase, file)), no_record_parse=True):
                count += 1
                if not _field(record, "Content-Length").isdecimal():
                    raise EOFError
                found: T | Failure | None
                try:
                    found = read(record)
                except (InputError, LimitError) as error:
                    found = Failure(f"{name}: {error}")
                while record.raw_stream.read(1 << 20):
                    pass
                if record.raw_stream.limit:
                    raise EOFError
                if found:
                    yield found
    except (ArchiveLoadFailed, EOFError):
        cause = f"the archive is damaged or cut short near record {count}"
        yield Failure(f"{name}: {cause if count else 'not a WARC file'}")
    except InputError as error:
        yield Failure(str(error))
    else:
        if not count:
            yield Failure(f"{name}: the archive is empty")


def _field(record: ArcWarcRecord, name: str) -> str:
    # Some writers put brackets round a URI, and a date compares as text only without its "Z".
    value: str = record.rec_headers.get_header(name, "").strip("<>")
    return value.removesuffix("Z") if name.endswith("Date") else value


def _keys(record: ArcWarcRecord) -> list[_Key]:
    return [
        ("id", _field(record, "WARC-Record-ID")),
        ("digest", _field(record, "WARC-Payload-Digest")),
        (_field(record, "WARC-Target-URI"), _field(record, "WARC-Date")),
    ]


def _http(record: ArcWarcRecord) -> StatusAndHeaders | None:
    has_headers = record.rec_type in ("response", "revisit") and record.length
    return _HTTP.parse(record.raw_stream) if has_headers else None


def _capture(record: ArcWarcRecord, name: str, max_bytes: int) -> Page | _Revisit | None:
    url = _field(record, "WARC-Target-URI")
    if not url.startswith(("http:", "https:")):
        return None
    http = _http(record)
    if record.rec_type != "revisit":
        return _page(record, http, max_bytes)
    address, served = without_login(url), content_type(http and header(http, "content-type"))
    if (http and http.get_statuscode() not in ("200", "304")) or (
        served[0] and not is_readable(Source(address, b"", address, *served))
    ):
        return None
    first, date = (
        _field(record, "WARC-Refers-To-Target-URI") or url,
        _field(record, "WARC-Refers-To-Date"),
    )
    keys = [
        ("id", _field(record, "WARC-Refers-To")),
        ("digest", _field(record, "WARC-Payload-Digest")),
        (first, date),
    ]
    repeated = Repeated(address, _field(record, "WARC-Date"), date if first == url else None, name)
    return _Revisit(repeated, tuple(key for key in keys if key[1]), served)


def _page(record: ArcWarcRecord, http: StatusAndHeaders | None, max_bytes: int) -> Page | None:
    if http and http.get_statuscode() == "200":
        served = content_type(header(http, "content-type"))
    elif record.rec_type == "resource" and record.length:
        served = content_type(record.content_type)
    else:
        return None
    address = without_login(_field(record, "WARC-Target-URI"))
    if not is_readable(Source(address, b"", address, *served)):
        return None
    if reason := _field(record, "WARC-Truncated"):
        raise InputError(address, f"the crawler kept only part of it ({reason})")
    if record.length > max_bytes:
        raise too_large(address, max_bytes)
    data = record.raw_stream.read()
    if http:
        data = payload(address, data, http, max_bytes)
    if is_sitemap(data):
        return None
    source = Source(address, data, address, *served)
    return Page(address, source, captured=_field(record, "WARC-Date"))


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
