"""Inputs that are compressed with gzip."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError

GZIP = b"\x1f\x8b"


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    """Say in words that the gzip stream that is read inside is damaged."""
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(name, f"a damaged gzip file: {error}") from None


def unpacked(data: bytes, name: str, limit: int) -> bytes:
    """What gzip data holds, or enough of it to show that it passes the limit."""
    content = bytearray()
    with unpacking(name), gzip.open(io.BytesIO(data)) as stream:
        while len(content) <= limit and (chunk := stream.read(1 << 20)):
            content += chunk
    return bytes(content)
