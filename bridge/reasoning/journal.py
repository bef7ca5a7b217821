"""Where each fact first came from. The engine keeps a journal only when a proof is wanted."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from .arrays import EMPTY, Ints
from .join import Bindings, Clause


@dataclass(frozen=True)
class Given:
    """Stated, or else true by a rule that needs no premises."""

    rule: str | None


@dataclass(frozen=True)
class Renamed:
    """The same as an earlier fact, but for equal terms."""

    earlier: Ints


@dataclass(frozen=True)
class Derived:
    """One conclusion of a clause. `as_run` has representatives for the clause's constants."""

    clause: Clause
    as_run: Clause
    conclusion: int
    bindings: Bindings


@dataclass(frozen=True)
class Chained:
    """The two ends of a path of earlier facts."""

    clause: Clause
    as_run: Clause
    edges: dict[int, list[int]]


Cause: TypeAlias = Given | Renamed | Derived | Chained


@dataclass(frozen=True)
class JournalEntry:
    """A fact's first mention. It depends only on facts with an earlier time."""

    time: int
    cause: Cause
    row: int


class Journal:
    """The record of how each fact was first found."""

    def __init__(self) -> None:
        self._keys = [EMPTY]
        self._causes: list[Cause] = []

    def note(self, keys: Ints, cause: Cause) -> None:
        if len(keys):
            self._keys.append(keys)
            self._causes.append(cause)

    def entry(self, key: int) -> JournalEntry | None:
        keys, times, starts = self._index
        place = keys.searchsorted(key)
        if place == len(keys) or keys[place] != key:
            return None
        time = int(times[place])
        batch = int(starts.searchsorted(time, "right")) - 1
        return JournalEntry(time, self._causes[batch], time - int(starts[batch]))

    def between(self, lowest: int, beyond: int) -> tuple[Ints, Ints]:
        """The keys in a range, and their times."""
        keys, times, _ = self._index
        span = slice(*keys.searchsorted([lowest, beyond]))
        return keys[span], times[span]

    @cached_property
    def _index(self) -> tuple[Ints, Ints, Ints]:
        keys, times = np.unique(np.concatenate(self._keys), return_index=True)
        return keys, times, np.cumsum([len(part) for part in self._keys])
