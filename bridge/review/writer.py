"""Writing an SSSOM file, alone or over an earlier one."""

import csv
import hashlib
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..extract.errors import InputError
from ..output.files import Destination, is_stream, replacing
from .mapping_file import FileRow, MappingFile
from .metadata import header
from .sssom import Prefixes, RowCells, expanded

_PATIENCE = 60
"""The seconds to wait for another run to finish writing."""
_IRI_COLUMNS = ("subject_id", "predicate_id", "object_id", "object_source", "via")


class SssomWriter:
    """Writes rows under some columns, with the metadata and the extra columns of earlier files."""

    def __init__(
        self, columns: Sequence[str], files: Sequence[MappingFile] = (), *, licence: str = ""
    ) -> None:
        self._files = files
        self.metadata = [file.metadata for file in files]
        """The lines of each earlier file's header that are to be kept."""
        self._licence = licence
        self.prefixes = Prefixes({k: v for file in files[::-1] for k, v in file.prefixes.items()})
        typed = {key: heading for file in files for key, heading in file.columns.items()}
        self.columns = {key: key for key in columns} | {
            key: heading for key, heading in typed.items() if key not in columns
        }
        """The heading of each column, by its key."""

    def carried(self, file: MappingFile, row: FileRow) -> RowCells:
        """A row of an earlier file, with this file's prefixes."""
        cells = dict(row.cells)
        if row.is_remark:
            # The # must stay at the start of the line, whichever column now comes first.
            remark, first = cells.pop(next(iter(cells))), next(iter(self.columns))
            return cells | {first: f"{remark} {cells.get(first, '')}".strip()}
        return self.adopted(cells, file.prefixes)

    def adopted(self, cells: RowCells, prefixes: Mapping[str, str] = {}) -> RowCells:
        """A row that has other prefixes, or whole IRIs, with this file's prefixes."""
        iris = _iris(cells, prefixes)
        return cells | {key: self.prefixes.curie(iri) for key, iri in iris.items()}

    def header(self, name: str) -> str:
        """The metadata. Ask for it last, when every prefix has been used."""
        first, *others = self.metadata or [[]]
        # Two files have the same keys, so the later ones' lines stay only as YAML's comments.
        rest = [f" #{line}" for each in others for line in each if line not in first]
        return header(self.prefixes, name, [*first, *rest], licence=self._licence)

    def text(self, rows: Iterable[RowCells], delimiter: str = "\t") -> str:
        """The whole file. A key that is none of the columns adds one."""
        rows = list(rows)
        added = {key: key for cells in rows for key, text in cells.items() if text}
        columns = self.columns | {key: key for key in added if key not in self.columns}
        body = io.StringIO()
        writer = csv.writer(body, delimiter=delimiter, lineterminator="\n")
        writer.writerow(columns.values())
        writer.writerows([cells.get(key, "") for key in columns] for cells in rows)
        table = body.getvalue()
        return self.header(hashlib.sha256(table.encode()).hexdigest()[:16]) + table

    def write(self, rows: Iterable[RowCells], path: Destination) -> None:
        """Replace a file, or write to standard output. An earlier file keeps its delimiter."""
        earlier = file_at(path, self._files)
        delimiter = earlier.delimiter if earlier else "\t"
        text = self.text(rows, delimiter)
        with replacing(path) as stream:
            # Excel opens a CSV as UTF-8 only if it has a byte-order mark. SSSOM's TSV may not.
            stream.write(text.encode("utf-8" if delimiter == "\t" else "utf-8-sig", "replace"))


def with_iris(cells: RowCells, prefixes: Mapping[str, str]) -> RowCells:
    """A row with whole IRIs in place of its CURIEs."""
    return cells | _iris(cells, prefixes)


def _iris(cells: RowCells, prefixes: Mapping[str, str]) -> RowCells:
    found = ((key, expanded(cells.get(key, ""), prefixes)) for key in _IRI_COLUMNS)
    return {key: iri for key, iri in found if iri}


def file_at(path: Destination, files: Iterable[MappingFile]) -> MappingFile | None:
    """The one of these files that writing to a path would replace."""
    target = Path(path or "-").resolve()
    return next((file for file in files if Path(file.name).resolve() == target), None)


@contextmanager
def locked(path: Destination) -> Iterator[None]:
    """Keep other runs from writing a mapping file. Read it again within, and then write it."""
    if path is None or is_stream(path):
        yield
        return
    from filelock import SoftFileLock, Timeout

    target = Path(path).resolve()
    lock = SoftFileLock(target.with_name(f".{target.name}.lock"))
    try:
        held = lock.acquire(_PATIENCE)
    except Timeout:
        cause = f"another run is writing it; if none is, delete {lock.lock_file}"
        raise InputError(str(path), cause) from None
    with held:
        yield
