"""The user's catalog: local copies of what pages refer to."""

import csv
import io
import os
from functools import lru_cache
from pathlib import Path

from ..errors import UsageError
from ..rdf.iris import resolve
from .decoding import decode


def read_catalog(path: str | os.PathLike[str]) -> dict[str, Path]:
    """The file for each URL. Relative files lie beside the catalog."""
    try:
        return _entries(Path(path).read_bytes(), os.fspath(path), Path(path).resolve().parent)
    except OSError as error:
        raise UsageError(f"{path}: cannot read the catalog: {error.strerror or error}") from None


@lru_cache(maxsize=4)
def _entries(data: bytes, name: str, folder: Path) -> dict[str, Path]:
    lines = io.StringIO(decode(data, markup=False).text, newline="")
    try:
        rows = [
            (number, [cell.strip() for cell in row])
            for number, row in enumerate(csv.reader(lines, delimiter="\t"), 1)
            if "".join(row).strip() and not row[0].startswith("#")
        ]
    except csv.Error as error:
        raise UsageError(f"{name}: the catalog is not TSV: {error}") from None
    header = [cell.lower() for cell in rows[0][1]] if rows else []
    if not {"url", "file"} <= set(header):
        raise UsageError(f"{name}: a catalog begins with the tab-separated headings url and file")
    entries = {}
    for number, cells in rows[1:]:
        row = dict(zip(header, cells, strict=False))
        url = resolve(row.get("url", "").partition("#")[0], "")
        if url is None or not row.get("file"):
            raise UsageError(f"{name}:{number}: a row needs an absolute URL, a tab and a file")
        entries[url.value] = folder / row["file"]
    return entries
