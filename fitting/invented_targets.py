"""The targets in `fitting/targets/`, each with the headings that sources give its fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

FOLDER = Path(__file__).parent / "targets"


@dataclass(frozen=True, eq=False)
class InventedField:
    """A field, or with the name "-" some columns that have none."""

    name: str
    definition: str
    headings: Sequence[str]
    values: Sequence[str]
    is_closed: bool = False

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(plain, (self.name, *self.headings)))


@dataclass(frozen=True, eq=False)
class InventedTarget:
    name: str
    fields: list[InventedField]
    strays: list[InventedField]

    @property
    def subject(self) -> str:
        """A word for its rows, such as a source might put before its headings."""
        return self.name.split()[0] if self.name.isascii() else self.name[:2]

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset().union(*(each.spellings for each in (*self.fields, *self.strays)))


def invented_targets() -> list[InventedTarget]:
    targets: list[InventedTarget] = []
    for path in sorted(FOLDER.glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("== "):
                targets.append(InventedTarget(line[3:], [], []))
            elif line and not line.startswith("# "):
                field = _field(line)
                (targets[-1].strays if field.name == "-" else targets[-1].fields).append(field)
    return targets


def plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _field(line: str) -> InventedField:
    rest, _, values = line.partition(" :: ")
    field, has_headings, headings = rest.partition(" = ")
    name, _, definition = field.partition(": ")
    listed = tuple(filter(None, values.strip("{}").split("; ")))
    given = headings.split(" | ") if has_headings else []
    return InventedField(name, definition, given, listed, values.startswith("{"))
