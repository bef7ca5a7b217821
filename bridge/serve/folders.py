"""The folders that an agent may read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ..extract.errors import InputError
from ..pipeline.folders import files_of


@dataclass(frozen=True, slots=True)
class Folders:
    """Guards the files that a request names.

    What a page names in its turn, such as a stylesheet, must lie beside or below the page.
    """

    roots: tuple[Path, ...]

    @classmethod
    def of(cls, names: Iterable[str | os.PathLike[str]]) -> Self:
        roots = []
        for name in names:
            if not Path(name).is_dir():
                raise InputError(os.fspath(name), "no such folder")
            roots.append(Path(name).resolve())
        return cls(tuple(roots))

    def files(self, names: Iterable[str], passed_over: Sequence[Path] = ()) -> Iterator[str]:
        """The real paths of some files, and of the readable files under some folders."""
        for name in names:
            path = self._find(name)
            if not path.is_dir():
                yield str(path)
                continue
            real = (Path(os.path.realpath(file)) for file in files_of(path, passed_over))
            yield from map(str, filter(self._holds, real))

    def _find(self, name: str) -> Path:
        # Even to look at a Windows share would be to reach out.
        if "\0" not in name and not name.replace("\\", "/").startswith("//"):
            for root in self.roots:
                path = Path(os.path.realpath(root / name))
                if self._holds(path) and (os.path.isfile(path) or os.path.isdir(path)):  # noqa: PTH112, PTH113
                    return path
        # One message for both causes, or it would tell which files exist elsewhere.
        where = ", ".join(map(str, self.roots)) or "none; it was started without a FOLDER"
        raise InputError(name, f"no such file under the folders that this server reads ({where})")

    def _holds(self, path: Path) -> bool:
        return any(path.is_relative_to(root) for root in self.roots)
