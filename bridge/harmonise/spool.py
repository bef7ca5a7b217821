"""Where records wait. A table's header is known only once every source has been read."""

import pickle
import weakref
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from .model import RecordBatch

_MOST_IN_MEMORY = 8_000_000
_MOST_HELD = 6
"""How many blocks of the last source stay unpacked. Their cells were in memory anyway."""


class Spool:
    """Blocks of records, in memory while they are few and then in a private temporary file."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self._starts: list[int] = []
        self._held: list[RecordBatch] = []
        weakref.finalize(self, self._file.close)

    def append(self, block: RecordBatch) -> None:
        if self._held and (len(self._held) == _MOST_HELD or self._held[0].source != block.source):
            self._starts += map(self._packed, self._held)
            self._held = []
        self._held.append(block)

    def replace(self, number: int, block: RecordBatch) -> None:
        """Put a block in another's place, even while the spool is being read."""
        if number < len(self._starts):
            self._starts[number] = self._packed(block)
        else:
            self._held[number - len(self._starts)] = block

    def _packed(self, block: RecordBatch) -> int:
        start = self._file.seek(0, 2)
        pickle.dump(block, self._file)
        return start

    def __iter__(self) -> Iterator[RecordBatch]:
        for start in self._starts:
            self._file.seek(start)
            yield pickle.load(self._file)
        yield from self._held
