"""A catalog of local copies of what documents refer to: our TSV, or XML as Protégé writes it."""

import csv
import io
import os
from functools import lru_cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit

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
    text = decode(data, markup=False).text
    if text.lstrip().startswith("<"):
        return _xml_entries(text, name, folder)
    lines = io.StringIO(text, newline="")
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


def _xml_entries(text: str, name: str, folder: Path) -> dict[str, Path]:
    """The `uri` entries of an OASIS catalog that name files."""
    from urllib.request import url2pathname

    from .xml import parse_xml, standalone

    root = parse_xml(standalone(text), name)
    if not str(root.tag).endswith("catalog"):
        raise UsageError(f"{name}: the root of an XML catalog is the element catalog")
    entries = {}
    for entry in root.iter("{*}uri"):
        url = resolve(entry.get("name", "").partition("#")[0], "")
        base = urljoin(f"{folder.as_uri()}/", entry.base or "")
        copy = urlsplit(urljoin(base, entry.get("uri", "")))
        if url and copy.scheme == "file" and not copy.netloc:
            entries[url.value] = Path(url2pathname(copy.path))
    return entries
