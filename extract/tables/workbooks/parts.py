"""The zip package that holds an xlsx or xlsb workbook."""

import posixpath
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from lxml.etree import _Element

from ...sources.xml import parse_xml


def is_binary(archive: zipfile.ZipFile) -> bool:
    """Whether it is an xlsb file."""
    return any(part.lower().endswith("workbook.bin") for part in archive.namelist())


class Parts:
    """Finds parts through their relationships, for the reader of each format."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive = archive
        self._name = name
        self._parts = {part.lower().replace("\\", "/"): part for part in archive.namelist()}
        usual = "xl/workbook.bin" if is_binary(archive) else "xl/workbook.xml"
        self._book = next(self._related("", "officeDocument"), usual)
        self._parts_of_book = {
            id: _resolved(self._book, to) for id, _, to in self._relationships(self._book)
        }
        """By the id that the workbook gives each."""

    def _read(self, part: str) -> bytes:
        known = self._parts.get(part.lower())
        return self._archive.read(known) if known else b""

    def _read_related(self, part: str, kind: str) -> bytes:
        return b"".join(map(self._read, self._related(part, kind)))

    def _link_targets(self, part: str) -> dict[str, str]:
        return {id: to for id, kind, to in self._relationships(part) if kind == "hyperlink"}

    def _elements(self, part: str, tag: str) -> list[_Element]:
        xml = self._read(part)
        return list(parse_xml(xml, self._name).iter(f"{{*}}{tag}")) if xml else []

    def _relationships(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, kind and target of each thing that a part refers to."""
        folder, file = posixpath.split(part)
        for each in self._elements(posixpath.join(folder, "_rels", f"{file}.rels"), "Relationship"):
            yield (
                each.get("Id", ""),
                each.get("Type", "").rpartition("/")[2],
                each.get("Target", ""),
            )

    def _related(self, part: str, kind: str) -> Iterator[str]:
        return (_resolved(part, to) for _, own, to in self._relationships(part) if own == kind)


def _resolved(part: str, target: str) -> str:
    path = posixpath.join("/", posixpath.dirname(part), unquote(target))
    return posixpath.normpath(path).lstrip("/")
