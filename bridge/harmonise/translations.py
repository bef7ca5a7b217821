"""Values in the language that their heading names, such as those under タイトル(英語).

Each language has a column of its own. The plain column has the source's plain value, or else a
translation, so that a record with only an English title still has a name.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Self

from ..extract.values.languages import may_be_in
from .measures import Columns
from .model import Atom, Cell, Column, atoms


class Translated(str):
    """One value, as it is written in each of its languages."""

    versions: dict[str, str]
    """By their tags, with "" for the plain text."""

    @classmethod
    def of(cls, versions: Mapping[str, str]) -> Self:
        tagged = {tag: text for tag, text in versions.items() if tag and may_be_in(tag, text)}
        plain = next((text for text in versions.values() if text not in tagged.values()), "")
        value = cls(next(iter(versions.values())))
        value.versions = ({"": plain} if plain else {}) | tagged
        return value


def versions_of(value: Atom) -> Mapping[str, str]:
    return value.versions if isinstance(value, Translated) else {"": str(value)}


def with_plain_columns(cells: Columns) -> Columns:
    """Fill the gaps of each plain column from its translations, with Japanese and English first."""
    filled = dict(cells)
    for column in sorted(filter(_language, cells), key=_precedence):
        plain = column._replace(language="")
        pairs = zip(filled.get(plain) or repeat(""), cells[column], strict=False)
        filled[plain] = [other if own == "" else own for own, other in pairs]
    return filled


def folded(cells: Mapping[Column, Sequence[Cell]], columns: Iterable[Column]) -> Columns:
    """Some columns for RDF, in which a value and its translations are one."""
    by_plain: dict[Column, list[Column]] = defaultdict(list)
    for column in filter(cells.__contains__, columns):
        by_plain[column._replace(language="")].append(column)
    found: Columns = {}
    for plain, own in by_plain.items():
        own.sort(key=_precedence)
        tags, rows = list(map(_language, own)), zip(*(cells[each] for each in own), strict=True)
        found[plain] = cells[plain] if own == [plain] else [_one_cell(tags, row) for row in rows]
    return found


def _language(column: Column) -> str:
    return column.language


def _precedence(column: Column) -> tuple[bool, bool, bool, str]:
    tag = column.language
    return tag != "", tag != "ja", tag != "en", tag


def _one_cell(tags: Sequence[str], cells: Sequence[Cell]) -> Cell:
    """Two authors and their two English names go in step. Lists that differ are just joined."""
    by_length: dict[int, dict[str, tuple[Atom, ...]]] = defaultdict(dict)
    for tag, cell in zip(tags, cells, strict=True):
        by_length[len(atoms(cell))][tag] = atoms(cell)
    values: list[Atom] = []
    for lists in by_length.values():
        for same in zip(*lists.values(), strict=True):
            if lists.keys() == {""} or any(type(each) is not str for each in same):
                values += dict.fromkeys(same)
            else:
                values.append(Translated.of(dict(zip(lists, map(str, same), strict=True))))
    # A merged record may have taken its plain value from a translation.
    tagged = {
        text for each in values if isinstance(each, Translated) for text in each.versions.values()
    }
    return tuple(e for e in values if isinstance(e, Translated) or e not in tagged) or ""
