"""What passes between the server and its workers."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Self

from ..settings import Settings
from ..store import Store
from ..store.description import class_counts


@dataclass(frozen=True, slots=True)
class Site:
    """What a worker needs to know to answer for a store."""

    folder: str
    settings: Settings
    most_rows: int
    namespace: str
    """Where the store's Japanese names are."""

    @property
    def store(self) -> Store:
        """The store, which each worker opens once and keeps."""
        return _opened(self.folder)

    @property
    def classes(self) -> Counter[str]:
        """How many things each class has. The store cannot change while it is served."""
        return _classes(self.folder)


@dataclass(frozen=True, slots=True)
class Reply:
    """A worker's answer to one request."""

    text: str | bytes
    """A download's is encoded already."""
    media_type: str
    status: int = 200
    filename: str = ""
    """What a browser is to save it as, if it is a download."""

    @classmethod
    def refusal(cls, status: int, cause: str) -> Self:
        return cls(f"{cause}\n", "text/plain", status)


@cache
def _opened(folder: str) -> Store:
    return Store(folder, read_only=True)


@cache
def _classes(folder: str) -> Counter[str]:
    with _opened(folder).reading() as graphs:
        return class_counts(graphs)
