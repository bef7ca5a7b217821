"""Writing a file so that it is whole or untouched."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..extract.errors import InputError


@contextmanager
def replacing(path: str | os.PathLike[str] | None) -> Iterator[BinaryIO]:
    """A stream that replaces `path` once it is complete. `None` and "-" are standard output."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    target = Path(path)
    if target.is_char_device() or target.is_fifo():
        with target.open("wb") as stream:
            yield stream
        return
    target = target.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise InputError(os.fspath(path), f"cannot write: {error.strerror or error}") from None
    finally:
        if draft.exists():
            draft.unlink()
