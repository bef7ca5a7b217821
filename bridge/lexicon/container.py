"""The lexicon's file: a signature, a JSON header, and sections that are used where they lie.

    "KAKEHASHI LEXICON\\n", then the header's length as 4 little-endian bytes, then the header

The header holds `format`, whatever the builder says about the contents, and for each section its
offset from the header's end, its length and its CRC-32. Everything starts on a multiple of 8.
"""

import json
import mmap
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from ..extract.errors import InputError

FORMAT = 1
_SIGNATURE = b"KAKEHASHI LEXICON\n"
_START = len(_SIGNATURE) + 4


def pack(stream: BinaryIO, header: Mapping[str, Any], sections: Mapping[str, bytes]) -> None:
    places, body = {}, bytearray()
    for name, data in sections.items():
        places[name] = [len(body), len(data), zlib.crc32(data)]
        body += data + bytes(-len(data) % 8)
    text = json.dumps({"format": FORMAT, **header, "sections": places}, ensure_ascii=False).encode()
    text += b" " * (-(_START + len(text)) % 8)
    stream.write(_SIGNATURE + len(text).to_bytes(4, "little") + text)
    stream.write(body)


def unpack(path: Path) -> tuple[dict[str, Any], dict[str, memoryview]]:
    """The header, and each section as a view of the memory-mapped file."""
    try:
        with path.open("rb") as stream:
            if stream.read(len(_SIGNATURE)) != _SIGNATURE:
                raise InputError(
                    str(path), "not a lexicon: make one with `kakehashi lexicon build`"
                )
            data = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise InputError(str(path), f"cannot read the lexicon: {error.strerror}") from None
    end = _START + int.from_bytes(data[len(_SIGNATURE) : _START], "little")
    sections = {}
    try:
        header = json.loads(bytes(data[_START:end]))
        if header["format"] > FORMAT:
            raise InputError(
                str(path), f"a lexicon of format {header['format']} needs a newer Kakehashi"
            )
        for name, (offset, length, checksum) in header["sections"].items():
            sections[name] = data[end + offset : end + offset + length]
            # The tries are read by C++ that trusts them, so damage must be caught here. Records
            # are most of the file, and each block of them has a checksum that inflating checks.
            is_sound = name.endswith(".records") or zlib.crc32(sections[name]) == checksum
            if not is_sound or len(sections[name]) != length:
                raise damaged(path)
    except (ValueError, KeyError, TypeError):
        raise damaged(path) from None
    return header, sections


def damaged(path: Path) -> InputError:
    return InputError(str(path), "the lexicon is damaged or cut short: copy or build it again")
