"""Doing a command's work on each of its inputs in several processes."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from sys import maxsize
from typing import TypeVar

from ..extract.errors import InputError, KakehashiError
from ..extract.model import log

T = TypeVar("T")
_Logged = list[tuple[int, str]]

# A result is far larger than its input, so few may wait while a slow input holds up the output.
_LEAST_SIZE = 2_000_000


def attempt(work: Callable[[str], T], name: str) -> T | KakehashiError:
    """The result for one input, or the error."""
    try:
        return work(name)
    except KakehashiError as error:
        return error


def in_processes(
    work: Callable[[str], T], names: Sequence[str], jobs: int
) -> Iterator[T | KakehashiError]:
    """What `attempt` gives for each name, with the same messages in the same order."""
    from ..store.workers import Pool, distribute

    sent = [name for name in names if not _is_own_stream(name)]
    task = partial(_attempt_apart, work, log.level)
    with closing(Pool(min(jobs, len(names)))) as pool:
        answers = distribute(pool, task, sent, _size)
        for name in names:
            if _is_own_stream(name):
                yield attempt(work, name)
            elif (answer := next(answers)[1]) is None:
                yield InputError(name, "its process ended, perhaps for lack of memory")
            else:
                for level, message in answer[1]:
                    log.log(level, "%s", message)
                yield answer[0]


def _attempt_apart(
    work: Callable[[str], T], level: int, name: str
) -> tuple[T | KakehashiError, _Logged]:
    from logging.handlers import BufferingHandler

    messages = BufferingHandler(maxsize)
    log.handlers = [messages]
    log.setLevel(level or logging.WARNING)
    outcome = attempt(work, name)
    return outcome, [(record.levelno, record.getMessage()) for record in messages.buffer]


def _is_own_stream(name: str) -> bool:
    """Whether an input is open in this process alone, as with `-` or the shell's `<(...)`."""
    return name == "-" or name.startswith(("/dev/", "/proc/self/"))


def _size(name: str) -> int:
    return max(_LEAST_SIZE, Path(name).stat().st_size if os.path.isfile(name) else 0)  # noqa: PTH113
