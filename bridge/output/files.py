"""Writing a file so that it is whole or untouched."""

import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import BinaryIO, TypeAlias

from ..extract.errors import InputError, UsageError

Destination: TypeAlias = str | os.PathLike[str] | None

_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")
_STANDARD = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_drafts: set[Path] = set()


def _descriptor_of(path: Destination) -> int | None:
    """The number of the open stream that a name such as "-" or /dev/stdout stands for."""
    name = "-" if path is None else os.fspath(path)
    return int(found[1]) if (found := _DESCRIPTOR.fullmatch(name)) else _STANDARD.get(name)


def is_stream(path: Destination) -> bool:
    """Whether writing there adds to a stream, and so replaces nothing."""
    target = Path(path or "")
    return _descriptor_of(path) is not None or target.is_char_device() or target.is_fifo()


@contextmanager
def replacing(path: Destination) -> Iterator[BinaryIO]:
    """A stream that replaces `path` once it is complete. `None` and "-" are standard output."""
    descriptor = _descriptor_of(path)
    if path is None or descriptor == 1:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if is_stream(path):
        # Opened by its name, a redirected stream would start its file afresh.
        with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:  # noqa: PTH123
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".kakehashi.{os.getpid()}.{abs(hash(target)):x}.part")
    try:
        with _removed_at_the_end(draft):
            with draft.open("wb") as stream:
                yield stream
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise InputError(os.fspath(path), f"cannot write: {error.strerror or error}") from None


@contextmanager
def _removed_at_the_end(draft: Path) -> Iterator[None]:
    """Remove a draft after the block, or on a signal that would end the process within it."""
    with ExitStack() as afterwards:
        if threading.current_thread() is threading.main_thread():
            for ending in _ENDINGS:
                if signal.getsignal(ending) == signal.SIG_DFL:
                    signal.signal(ending, _end)
                    afterwards.callback(signal.signal, ending, signal.SIG_DFL)
        _drafts.add(draft)
        afterwards.callback(_remove, draft)
        yield


def _remove(draft: Path) -> None:
    if draft.exists():
        draft.unlink()
    _drafts.discard(draft)


def _end(number: int, _frame: FrameType | None) -> None:
    for draft in list(_drafts):
        _remove(draft)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def chosen_format(
    path: Destination, format: str | None, extensions: Mapping[str, str], what: str
) -> str:
    """The format that was asked for, or else the one that a file's extension names."""
    suffix, formats = Path(path or "").suffix.lower(), dict.fromkeys(extensions.values())
    chosen = format or extensions.get(suffix, "")
    if chosen not in formats:
        cause = f"not {format!r}" if format else f"and {suffix} names none of them: give -f"
        raise UsageError(f"{what} are written as {', '.join(formats)}, {cause}")
    return chosen
