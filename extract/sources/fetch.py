"""The one fetcher. Every request that Kakehashi makes goes through it.

It speaks only HTTP and HTTPS, reaches a private address only where the user named the origin, and
bounds time, size and redirects. It keeps no state, so threads and processes can share one.
"""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urljoin

from ..errors import InputError, LimitError

AGENT = "Kakehashi"
"""The product token in `User-Agent`, and so the name that a robots.txt knows us by."""

_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_LIST_ITEM = re.compile(r'(?:"[^"]*"|[^,])+')
_PAGES = "text/html, application/xhtml+xml, */*;q=0.8"


@dataclass(frozen=True, slots=True)
class Response:
    """What a server answered, after any redirects."""

    url: str
    """Where the answer came from, after redirects and without a fragment or a password."""
    status: int
    body: bytes
    media_type: str | None
    charset: str | None
    header_lines: Sequence[tuple[str, str]]
    """Each header as it was sent, with its name in lower case."""

    @property
    def headers(self) -> Mapping[str, str]:
        """The first value of each header."""
        return dict(reversed(self.header_lines))

    def all_of(self, name: str) -> list[str]:
        """The values of a header that may be repeated."""
        return [value for key, value in self.header_lines if key == name]

    @property
    def redirect(self) -> str | None:
        """The URL that the server sends us on to."""
        if self.status not in _REDIRECTS or "location" not in self.headers:
            return None
        try:
            return urljoin(self.url, self.headers["location"])
        except ValueError:
            raise InputError(self.url, "the server redirects to something that is no URL") from None

    def check(self) -> None:
        """Raise `InputError` unless this is a success or a "not modified"."""
        from http.client import responses

        if not (200 <= self.status < 300 or self.status == 304):
            answer = f"{self.status} {responses.get(self.status, '')}".strip()
            raise InputError(self.url, f"the server answered {answer}")


def content_type(header: str | None) -> tuple[str | None, str | None]:
    """The media type and the charset that `Content-Type` headers give, joined by commas.

    As in the WHATWG's Fetch, the last type counts, and keeps a charset that it had just before.
    """
    media_type: str | None = None
    charset: str | None = None
    for value in _LIST_ITEM.findall(header or ""):
        if "/" in (essence := value.partition(";")[0].strip()) and essence != "*/*":
            message = Message()
            message["content-type"] = value
            earlier = charset if message.get_content_type() == media_type else None
            media_type, charset = (
                message.get_content_type(),
                message.get_content_charset() or earlier,
            )
    return media_type, charset


class Fetcher:
    """Fetches URLs within bounds. `named` are the URLs that the user gave."""

    def __init__(
        self,
        *,
        named: Iterable[str] = (),
        timeout: float = 60,
        max_bytes: int = 100_000_000,
        max_redirects: int = 10,
    ) -> None:
        self.named = tuple(dict.fromkeys(named))
        self.timeout = timeout
        self.max_bytes = max_bytes
        self.max_redirects = max_redirects

    def get(
        self, url: str, *, accept: str | None = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        """The document at a URL, following redirects. An error status raises `InputError`."""
        deadline = time.monotonic() + self.timeout
        target = url
        for _ in range(self.max_redirects + 1):
            response = self._exchange(target, accept, headers, deadline)
            if (onward := response.redirect) is None:
                response.check()
                return response
            target = onward
        raise LimitError(f"{url}: gave up after {self.max_redirects} redirects")

    def request(self, url: str, *, headers: Mapping[str, str] | None = None) -> Response:
        """The answer to one request, whatever its status. No redirect is followed."""
        return self._exchange(url, None, headers, time.monotonic() + self.timeout)

    def _exchange(
        self, url: str, accept: str | None, headers: Mapping[str, str] | None, deadline: float
    ) -> Response:
        from .transport import exchange

        sent = {"user-agent": AGENT, "accept": accept or _PAGES}
        sent |= {name.lower(): value for name, value in (headers or {}).items()}
        try:
            address, status, received, body = exchange(
                url, sent, named=self.named, deadline=deadline, max_bytes=self.max_bytes
            )
        except TimeoutError:
            raise LimitError(
                f"{url}: no whole answer in {self.timeout:g} seconds: "
                "download it and give the file instead"
            ) from None
        types = ",".join(value for name, value in received if name == "content-type")
        return Response(address, status, body, *content_type(types), received)
