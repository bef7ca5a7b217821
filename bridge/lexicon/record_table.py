"""Records by key, in three sections of the lexicon's file.

`NAME.keys` is a marisa trie, which numbers the keys and finds a text's prefixes. `NAME.records`
holds one line of JSON for each key in that order, deflated in blocks small enough to open for one
look-up. `NAME.blocks` has their offsets, as 4 little-endian bytes each.
"""

import json
import struct
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from marisa_trie import Trie

from .container import damaged

_BLOCK = 32
_BLOCKS_KEPT = 2_000
_parse = json.JSONDecoder().raw_decode


class RecordTable:
    """Records of one kind, looked up by key where they lie in the file."""

    def __init__(self, name: str, sections: Mapping[str, memoryview], path: Path) -> None:
        self.keys = Trie().map(sections[f"{name}.keys"])
        self._blocks = sections[f"{name}.blocks"]
        self._records = sections[f"{name}.records"]
        self._path = path
        self._inflated = lru_cache(_BLOCKS_KEPT)(self._inflate)

    def get(self, key: str) -> Any:
        """The fields of the record under `key`, or None."""
        number = self.keys.get(key) if key.isprintable() else None
        if number is None:
            return None
        block, line = divmod(number, _BLOCK)
        return _parse(self._inflated(block).split(b"\n", line + 1)[line].decode())[0]

    def _inflate(self, block: int) -> bytes:
        start, end = struct.unpack_from("<II", self._blocks, 4 * block)
        try:
            return zlib.decompress(self._records[start:end])
        except zlib.error:
            raise damaged(self._path) from None


def compile_table(name: str, records: Mapping[str, Sequence[Any]]) -> dict[str, bytes]:
    """The sections that `RecordTable` reads."""
    keys = Trie(sorted(records))
    lines = [_line(records[keys.restore_key(number)]) for number in range(len(keys))]
    blocks = [
        zlib.compress(b"\n".join(lines[start : start + _BLOCK]), 9)
        for start in range(0, len(lines), _BLOCK)
    ]
    offsets = list(accumulate(map(len, blocks), initial=0))
    return {
        f"{name}.keys": keys.tobytes(),
        f"{name}.blocks": struct.pack(f"<{len(offsets)}I", *offsets),
        f"{name}.records": b"".join(blocks),
    }


def _line(record: Sequence[Any]) -> bytes:
    fields = list(record)
    while len(fields) > 1 and not fields[-1]:
        fields.pop()
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()
