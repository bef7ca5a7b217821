"""Knowing Kakehashi's own outputs in a folder, so that they are not read back as its inputs.

Most syntaxes have no room for a mark. So an output that is written into a folder of inputs is
entered, with its digest, in a hidden list beside it. Once edited, it is the user's own file.
"""

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path

LIST_NAME = ".kakehashi-outputs"
_FORMAT = 1
_HEAD_BYTES = 4096
# Reports and mapping files say what they are, and are never data.
_MARKS = {
    ".html": re.compile(rb'<meta name="generator" content="Kakehashi'),
    ".tsv": re.compile(rb'(?m)^"?# ?mapping_tool: kakehashi'),
}


class EarlierOutputs:
    """Tells outputs from other files. It reads each folder's list once."""

    def __init__(self) -> None:
        self._lists: dict[Path, dict[str, str]] = {}

    def __contains__(self, path: Path) -> bool:
        return self._is_listed(path) or _is_marked(path) or is_open_as(path, 1)

    def _is_listed(self, path: Path) -> bool:
        """Whether the file is in its folder's list, and is still as it was written."""
        if path.parent not in self._lists:
            self._lists[path.parent] = _listed(path.parent)
        digest = self._lists[path.parent].get(path.name)
        return digest is not None and digest == _digest(path)


def remember_output(path: Path) -> None:
    """Enter a finished output in its folder's list."""
    files = _listed(path.parent) | {path.name: _digest(path)}
    files = {name: digest for name, digest in files.items() if (path.parent / name).exists()}
    text = json.dumps({"format": _FORMAT, "files": files}, indent=2)
    (path.parent / LIST_NAME).write_text(text + "\n", encoding="utf-8")


def is_open_as(path: Path, descriptor: int) -> bool:
    """Whether the shell has redirected standard input (0) or output (1) to this file."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    return False


def _listed(folder: Path) -> dict[str, str]:
    # Without its list an output counts as an input, which no command overwrites.
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads((folder / LIST_NAME).read_bytes())["files"])
    return {}


def _digest(path: Path) -> str:
    with suppress(OSError), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""


def _is_marked(path: Path) -> bool:
    if mark := _MARKS.get(path.suffix.lower()):
        with suppress(OSError), path.open("rb") as stream:
            return bool(mark.search(stream.read(_HEAD_BYTES)))
    return False
