"""The text files in `data/precedents/`, whose README explains their format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...data import FOLDER
from ...extract.errors import InputError

CORPUS = FOLDER / "precedents"
UNKNOWN = "?"
NO_TERM = "-"


@dataclass(frozen=True, slots=True)
class Precedent:
    """A heading that someone has used, with what it meant."""

    heading: str
    terms: tuple[str, ...]
    """As written: "director", "author/birthDate", "dbo:budget", "~about", "-" or "?"."""
    values: tuple[str, ...] = ()


@dataclass
class Collection:
    """The precedents under one `==` line: one table's columns, or wordings for one class."""

    source: str
    """The file, such as "tables/media"."""
    classes: tuple[str, ...]
    caption: str = ""
    is_table: bool = False
    called: list[str] = field(default_factory=list)
    """What captions and name columns call the things of the class."""
    precedents: list[Precedent] = field(default_factory=list)


def read_corpus(folder: Path = CORPUS) -> list[Collection]:
    return [each for file in _files(folder) for each in _collections(file)]


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*.txt"), key=Path.as_posix)


def _collections(file: Path) -> Iterator[Collection]:
    current = None
    for number, line in enumerate(map(str.strip, file.read_text("utf-8").split("\n")), 1):
        if not line or (line.startswith("# ") and " => " not in line):
            continue
        if line.startswith("== "):
            classes, _, caption = line[3:].partition(" |")
            source = f"{file.parent.name}/{file.stem}"
            yield (current := Collection(source, tuple(classes.split()), caption.strip()))
        elif current and line.startswith("called: "):
            current.called += _items(line.removeprefix("called: "))
        elif current and "=> " in line:
            heading, _, rest = line.partition("=> ")
            terms, _, values = rest.partition(" ::")
            current.is_table = True
            current.precedents.append(Precedent(heading.strip(), (*terms.split(),), _items(values)))
        elif current and " = " in line:
            terms, _, headings = line.partition(" = ")
            current.precedents += (Precedent(each, (*terms.split(),)) for each in _items(headings))
        else:
            raise InputError(str(file), "not a class, a list of wordings or a column", number)


def _items(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(" | "))))
