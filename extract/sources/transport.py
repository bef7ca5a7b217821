"""One HTTP exchange, on which `fetch` is built. Importing it loads httpx.

The work is done one layer below httpx's client, in httpcore, because only there can we choose the
address that is connected to and hold every read to one deadline.
"""

from __future__ import annotations

import socket
import ssl
import time
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpcore
import httpx

from ..errors import InputError, LimitError
from .addresses import forbidden

Origin = tuple[str, str, int]

_PORTS = {"http": 80, "https": 443}
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_FAILURES = (
    httpcore.NetworkError,
    httpcore.ProtocolError,
    httpcore.ProxyError,
    httpcore.UnsupportedProtocol,
    OSError,
)


def parse(url: str) -> httpx.URL:
    """The URL as it is sent: with an ASCII host and path, and no fragment."""
    try:
        parsed = httpx.URL(url).copy_with(fragment=None)
        if parsed.scheme not in _PORTS:
            raise InputError(url, "only http and https URLs are fetched")
        if not parsed.host or not 0 <= (parsed.port or 0) < 2**16:
            raise InputError(url, "not a valid URL: it needs a host, and a port below 65536")
        return parsed.copy_with(raw_path=parsed.raw_path)
    except (httpx.InvalidURL, ValueError) as error:
        raise InputError(url, f"not a valid URL: {error}") from None


def without_login(url: str) -> str:
    """The URL as it is sent, without a user's name or password."""
    return str(parse(url).copy_with(userinfo=b""))


def exchange(
    url: str, headers: Mapping[str, str], *, named: tuple[str, ...], deadline: float, max_bytes: int
) -> tuple[str, int, list[tuple[str, str]], bytes]:
    """GET a URL, for its plain form and the answer's status, headers and decompressed body."""
    target = parse(url)
    address = without_login(url)
    sent = {**headers, "host": target.netloc.decode(), "accept-encoding": "gzip"}
    if target.userinfo:
        secret = f"{target.username}:{target.password}".encode()
        sent["authorization"] = f"Basic {b64encode(secret).decode()}"
    wire = httpcore.URL(
        scheme=target.raw_scheme, host=target.raw_host, port=target.port, target=target.raw_path
    )
    try:
        with (
            _pool(address, _origin(target), named, deadline) as pool,
            pool.stream("GET", wire, headers=httpx.Headers(sent, "utf-8").raw) as answer,
        ):
            received = httpx.Headers(answer.headers)
            wanted = answer.iter_stream() if 200 <= answer.status < 300 else ()
            body = read_body(address, wanted, received.get("content-encoding", ""), max_bytes)
    except (httpcore.TimeoutException, TimeoutError):
        raise TimeoutError from None
    except _FAILURES as error:
        raise InputError(address, f"cannot fetch: {str(error) or 'connection lost'}") from None
    return address, answer.status, received.multi_items(), body


def _origin(url: httpx.URL) -> Origin:
    return url.scheme, url.raw_host.decode(), url.port or _PORTS[url.scheme]


@lru_cache(maxsize=8)
def _named_origins(urls: tuple[str, ...]) -> frozenset[Origin]:
    origins = set()
    for url in urls:
        with suppress(InputError):  # A file's name, say, names no origin.
            origins.add(_origin(parse(url)))
    upgrades = {("https", host, 443) for _, host, port in origins if port == 80}
    return frozenset(origins | upgrades)


def _pool(
    url: str, origin: Origin, named: tuple[str, ...], deadline: float
) -> httpcore.ConnectionPool:
    scheme, host, port = origin
    is_named = origin in _named_origins(named)
    proxy = _proxy(scheme, host, port)
    # A proxy finds a named host by itself, and may be the only one that can.
    addresses = [] if proxy and is_named else _resolve(url, host, port)
    if private := forbidden(addresses, named=is_named):
        raise InputError(url, f"refused: {private} is a private address that you did not name")
    return httpcore.ConnectionPool(
        ssl_context=_tls() if scheme == "https" else None,
        proxy=proxy,
        network_backend=_Network([] if proxy else addresses, deadline),
    )


def _resolve(url: str, host: str, port: int) -> list[str]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(url, f"cannot find the host {host}") from None
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def _proxy(scheme: str, host: str, port: int) -> httpcore.Proxy | None:
    setting = getproxies().get(scheme)
    authority = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if not setting or proxy_bypass(host) or proxy_bypass(authority):
        return None
    try:
        proxy = httpx.Proxy(setting if "://" in setting else f"http://{setting}")
    except (httpx.InvalidURL, ValueError):
        raise InputError(f"{scheme}_proxy", "not the URL of a proxy") from None
    return httpcore.Proxy(str(proxy.url), auth=proxy.raw_auth)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def read_body(url: str, chunks: Iterable[bytes], encoding: str, max_bytes: int) -> bytes:
    """A body without its `Content-Encoding`."""
    if encoding.strip().lower() in ("gzip", "x-gzip", "deflate"):
        chunks = _inflated(url, chunks)
    elif encoding.strip().lower() in ("br", "zstd", "compress") and chunks:
        raise InputError(url, f"the server sent {encoding} compression, which we did not ask for")
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > max_bytes:
            raise LimitError(
                f"{url}: larger than {max_bytes:,} bytes: download it and give the file instead"
            )
    return bytes(body)


def _inflated(url: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Decompress a piece at a time, since a few kilobytes can hold gigabytes."""
    inflater = None
    try:
        for chunk in chunks:
            while chunk:
                if inflater is None or inflater.eof:
                    # Many servers send "deflate" without the zlib wrapper that HTTP asks for.
                    is_wrapped = chunk[0] == 0x1F or chunk[0] & 0x0F == zlib.DEFLATED
                    inflater = zlib.decompressobj(_GZIP_OR_ZLIB if is_wrapped else -zlib.MAX_WBITS)
                yield inflater.decompress(chunk, 1 << 20)
                chunk = inflater.unconsumed_tail or inflater.unused_data
        if inflater is not None:
            yield inflater.flush()
    except zlib.error:
        raise InputError(url, "the compressed answer is damaged") from None
    if inflater is not None and not inflater.eof:
        raise InputError(url, "the compressed answer is cut short")


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


class _Network(httpcore.NetworkBackend):
    """Connects to the addresses that were checked, so a second DNS answer changes nothing."""

    def __init__(self, addresses: list[str], deadline: float) -> None:
        self._addresses = addresses
        self._deadline = deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        *others, last = self._addresses or [host]
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return self._connect(address, port, _left(self._deadline) / (len(others) + 1))
        return self._connect(last, port, _left(self._deadline))

    def _connect(self, address: str, port: int, timeout: float) -> httpcore.NetworkStream:
        return _Stream(httpcore.SyncBackend().connect_tcp(address, port, timeout), self._deadline)


class _Stream(httpcore.NetworkStream):
    """A connection with one deadline, which a server cannot put off by trickling bytes."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _left(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _left(self._deadline))

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> _Stream:
        secured = self._stream.start_tls(ssl_context, server_hostname, _left(self._deadline))
        return _Stream(secured, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()
