"""Where records wait. A table's header is known only once every source has been read."""

import pickle
import weakref
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from .model import RecordBatch

_MOST_IN_MEMORY = 8_000_000


class Spool:
    """Blocks of records, in memory while they are few and then in a private temporary file."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self._starts: list[int] = []
        weakref.finalize(self, self._file.close)

    def append(self, block: RecordBatch) -> None:
        self._starts.append(self._file.seek(0, 2))
        pickle.dump(block, self._file)

    def replace(self, number: int, block: RecordBatch) -> None:
        """Put a block in another's place, even while the spool is being read."""
        self.append(block)
        self._starts[number] = self._starts.pop()

    def __iter__(self) -> Iterator[RecordBatch]:
        for start in self._starts:
            self._file.seek(start)
            yield pickle.load(self._file)
