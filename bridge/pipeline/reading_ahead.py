"""Working ahead on small files, while each one's messages wait for its turn."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from ..extract.errors import KakehashiError
from ..extract.model import log
from ..extract.sources.loading import Input

T = TypeVar("T")

_MOST_BYTES, _MOST_FILES = 2_000_000, 64


def in_groups(sources: Iterable[Input]) -> Iterator[list[Input]]:
    """Small files some at a time, and anything that may be large or slow by itself."""
    group: list[Input] = []
    total = 0
    for source in sources:
        size = _size(source)
        if group and (total + size > _MOST_BYTES or len(group) == _MOST_FILES):
            yield group
            group, total = [], 0
        group.append(source)
        if (total := total + size) >= _MOST_BYTES:
            yield group
            group, total = [], 0
    if group:
        yield group


class EarlyWork(Generic[T]):
    """Work that is done at once, but whose warnings and error come only with `collect`."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._thread = threading.get_ident()
        self._messages: list[logging.LogRecord] = []
        self._error: KakehashiError | None = None
        self.result: T | None = None
        log.addFilter(self._passes)
        try:
            self.result = work()
        except KakehashiError as error:
            self._error = error
        finally:
            log.removeFilter(self._passes)

    def collect(self) -> T:
        for message in self._messages:
            log.handle(message)
        if self._error:
            raise self._error
        assert self.result is not None
        return self.result

    def _passes(self, message: logging.LogRecord) -> bool:
        if message.thread == self._thread:
            self._messages.append(message)
        return message.thread != self._thread


def _size(source: Input) -> int:
    with suppress(OSError, ValueError):  # A URL may be no possible path.
        if isinstance(source, str | os.PathLike) and Path(source).is_file():
            return Path(source).stat().st_size
    return _MOST_BYTES
