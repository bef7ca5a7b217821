"""A page saved as one file (MHTML), as browsers do, and Excel under the name "book.xls"."""

import re

from ..errors import InputError
from .decoding import Decoded, decode

_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*((?:[\w-]+:.*\n|[ \t]+\S.*\n){0,40}?)"
    rb"content-type:\s*(?:multipart/related|text/html)",
    re.IGNORECASE,
)


def is_mhtml(data: bytes) -> bool:
    head = data[:4096]
    return b"mime-version:" in head.lower() and _HEADERS.match(head) is not None


def mhtml_page(data: bytes, name: str, encoding: str | None) -> Decoded:
    """The file's pages, one after another. Excel writes one for each sheet."""
    from email import message_from_bytes

    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    pages = [
        decode(payload, part.get_content_charset(), forced=encoding)
        for part in message.walk()
        if part.get_content_type() == "text/html"
        and isinstance(payload := part.get_payload(decode=True), bytes)
    ]
    if not pages:
        raise InputError(name, "a MIME archive with no page in it")
    # A frameset would leave no body for the sheets after it.
    pages = [page for page in pages if "<frameset" not in page.text.lower()] or pages
    warning = next(filter(None, (page.warning for page in pages)), None)
    return Decoded("\n".join(page.text for page in pages), pages[0].encoding, warning)
