"""An SSSOM file as it stands, also after a spreadsheet has saved it again."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from pyoxigraph import NamedNode

from ..extract.errors import InputError
from ..extract.sources.textfiles import read_text
from ..settings import File, HeldFile
from .metadata import entry, read_prefixes, uncommented
from .sssom import FORMAT, JUDGED, MANUAL, Maker, expanded, unguarded

_VERSION = re.compile(r"kakehashi_format=(\d+)")
_PEOPLES = ("", MANUAL.lower(), "semapv:mappingreview")


@dataclass(frozen=True)
class FileRow:
    """One line of the table."""

    line: int
    cells: Mapping[str, str]
    """By the keys of `MappingFile.columns`."""
    is_remark: bool
    """Whether it is a comment between the rows, or a row that was commented out."""

    @property
    def is_about_a_value(self) -> bool:
        """Whether its subject is the text of a cell. `reconcile` reads such a row."""
        return not self.is_remark and self.cells.get("subject_type", "").lower() == "rdfs literal"

    @property
    def confidence(self) -> float:
        """1 if it gives none. A spreadsheet may have written 0.97 as 0,97 or 97%."""
        text = self.cells.get("confidence", "")
        try:
            number = float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
        except ValueError:
            return 1.0
        return number if 0 <= number <= 1 else 1.0

    @property
    def model(self) -> str:
        """The name of the language model, for a row that one made."""
        return unguarded(self.cells.get("mapping_tool", "")) or "a language model"

    def maker(self, seal: str) -> Maker:
        """Who stands behind the row, given the `seal` of what it now says.

        People who edit an exported row seldom change its justification as well.
        """
        justification = self.cells.get("mapping_justification", "").lower()
        other = self.cells.get("other", "")
        if justification in _PEOPLES or ("guess=" in other and seal not in other):
            return "person"
        return "model" if justification == JUDGED.lower() else "tool"


@dataclass(frozen=True, eq=False)
class MappingFile:
    """All that a mapping file holds, so that it can be written again with nothing lost."""

    name: str
    metadata: Sequence[str]
    """The lines above the table, without their #."""
    prefixes: Mapping[str, str]
    delimiter: str
    columns: Mapping[str, str]
    """Each heading as it was typed, by its name in SSSOM's spelling."""
    rows: Sequence[FileRow]

    @classmethod
    def read(cls, file: File) -> Self:
        text = file.text if isinstance(file, HeldFile) else read_text(file)
        name, lines = str(file), text.split("\n")
        start = next((n for n, line in enumerate(lines) if _is_header(line)), None)
        if start is None:
            raise InputError(name, "not an SSSOM file: no row names predicate_id and object_id")
        delimiter = max("\t,;|", key=lines[start].count)
        metadata = [uncommented(line, delimiter) for line in lines[:start]]
        if (found := _VERSION.search("\n".join(metadata))) and int(found[1]) > FORMAT:
            raise InputError(name, f"a mapping file of format {found[1]} needs a newer Kakehashi")
        (_, headings), *records = _records(name, lines, start, delimiter)
        keys = [_key(heading) or f" {place}" for place, heading in enumerate(headings)]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise InputError(name, f"there are two {twice[0]} columns", start + 1)
        rows = list(_rows(name, keys, records))
        columns = {
            key: heading
            for key, heading in zip(keys, headings, strict=True)
            if heading or any(row.cells.get(key) for row in rows)
        }
        return cls(name, metadata, read_prefixes(name, metadata), delimiter, columns, rows)

    def iri(self, row: FileRow, column: str) -> str:
        """The IRI that a cell names. Raises `InputError` if it names none."""
        text = row.cells.get(column, "")
        try:
            return NamedNode(expanded(text, self.prefixes) or "").value
        except ValueError:
            is_declared = expanded(text, self.prefixes) is not None
            fault = "is not a valid IRI" if is_declared else "has no prefix that curie_map declares"
            cause = f"{column} is {text!r}, which {fault}" if text else f"{column} is empty"
            raise InputError(self.name, cause, row.line) from None

    def is_negated(self, row: FileRow) -> bool:
        """Whether a row rejects its link. Raises `InputError` for another modifier than Not."""
        modifier = row.cells.get("predicate_modifier", "")
        if modifier.lower() not in ("", "not"):
            cause = f"predicate_modifier must be Not or empty, not {modifier!r}"
            raise InputError(self.name, cause, row.line)
        return bool(modifier)

    @property
    def is_ours(self) -> bool:
        """Whether Kakehashi has written it."""
        return any(map(_VERSION.search, self.metadata))

    @property
    def is_foreign(self) -> bool:
        """Whether it says that another tool made it."""
        return not self.is_ours and entry(self.metadata, "mapping_tool") not in (None, "kakehashi")


def _key(heading: str) -> str:
    return re.sub("[ -]", "_", heading.lower())


def _is_header(line: str) -> bool:
    return "predicate_id" in _key(line) and "object_id" in _key(line) and not line.startswith("#")


def _records(
    name: str, lines: Sequence[str], start: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            yield start + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(name, f"unbalanced quotes: {error}", start + reader.line_num) from None


def _rows(
    name: str, keys: Sequence[str], records: Sequence[tuple[int, list[str]]]
) -> Iterator[FileRow]:
    for line, record in records:
        cells = dict(zip(keys, record, strict=False))
        if any(record[len(keys) :]):
            raise InputError(name, "more cells than columns", line)
        if any(record) and _key(cells.get("object_id", "")) != "object_id":
            # A label may begin with # too, as "# of pages" does.
            is_label = keys[0] == "subject_label" and bool(cells.get("object_id"))
            yield FileRow(line, cells, record[0].startswith("#") and not is_label)
