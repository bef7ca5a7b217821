"""Lining up what the sources say of their records. Each term chooses its comparison."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, partial
from itertools import islice

import numpy as np

from ..data import knowledge
from ..extract.rdf.names import local_name
from ..extract.rdf.terms import SCHEMA
from ..extract.values import column_kind
from ..harmonise.formats import text_of
from ..harmonise.merging import UNITS
from ..harmonise.model import Cell, Column, atoms
from ..lexicon.vocabulary import split_iri
from ..names.folding import plain
from ..names.parsing import NameKind, ParsedName, parse_name
from . import normal_forms
from .bags import Ints, numbered
from .pooling import PooledRecords, title_of

GIVEN_NAME = "givenName"

_OF_KIND = ("number", "numerals", "date", "people", "text")
_MOST_ALIKE = 5
"""A value that identifies a thing stands in no more of its records than this, as a rule."""
_MOST_NAMES = 3
_SAMPLE = 2000
_ISO_DATE = re.compile(r"\d{4}(?:-\d\d){1,2}(?:T.*)?")
_CODE = re.compile(r"(?=.*[A-Za-z])(?=.*\d)[!-~]{5,}|\d{5,}")
_BY_KIND = {"address": "address", "telephone": "telephone", "url": "code", "email": "code"}
_NAMELIKE = 0.5
"""The least share of distinct values in a column that stands in for a missing name."""
_SAME_VALUES = 0.3
"""The share of their values that two columns with other headings must have in common."""


@dataclass(frozen=True)
class Facet:
    """One thing that records are compared in."""

    title: str
    comparison: str
    """One of the `beliefs` in `data/linking.toml`."""
    values: Ints
    """For each record, the place of its value among the texts. For names, a row of several."""
    texts: Sequence[str]
    """In normal form. The first is empty."""
    names: Sequence[ParsedName] = ()
    """For names, in step with the texts."""

    @property
    def is_decisive(self) -> bool:
        """Whether two records that differ in it are two things, whatever else they share."""
        return self.comparison in ("key", "part")

    @cached_property
    def tells_kind(self) -> bool:
        """Whether its values are of a sort that many things share, as a category or a size is."""
        if self.is_place or self.is_decisive or self.title in ("name", "birthDate"):
            return False
        counts = np.bincount(self.values)[self.values[self.values > 0]]
        is_of_another = "." in self.title  # Such as author.identifier.
        return is_of_another or self.comparison in _OF_KIND or bool(np.median(counts) > _MOST_ALIKE)

    @property
    def is_place(self) -> bool:
        return (
            self.comparison in ("address", "point")
            or self.title in knowledge("linking")["places"]["terms"].split()
        )

    @classmethod
    def of(cls, title: str, comparison: str, texts: Sequence[str]) -> "Facet":
        return cls(title, comparison, *numbered(texts))


class _Unused(PooledRecords):
    """The columns that are not yet in a facet."""

    def take(self, terms: Iterable[str]) -> list[list[Cell]]:
        """The records' own columns under some terms or headings, which are then used."""
        own = [c for c in self.columns if len(c.path) + bool(c.heading) == 1]
        wanted = [c for term in terms for c in own if term == (c.term or local_name(c.heading))]
        return [self.columns.pop(column) for column in wanted]


def facets_of(records: PooledRecords, *, within: bool) -> tuple[list[Facet], list[str]]:
    """The facets, with that of the names first, and each record's name as it was typed.

    Unless `within`, a column that only one source has is of no use.
    """
    pooled = _Unused(sources=records.sources, types=records.types, columns=dict(records.columns))
    parts = [pooled.take(each.split()) for each in knowledge("linking")["name-parts"].values()]
    columns, name_kind = _name_columns(pooled, [_either(each) for each in parts if each])
    names = [
        [text_of(a) for cell in row for a in atoms(cell)] for row in zip(*columns, strict=True)
    ]
    facets = list(_name_facets(names, name_kind, pooled))
    if parts[0]:
        given = _normalised(_either(parts[0]), normal_forms.text, "text")
        facets.append(Facet.of(GIVEN_NAME, "text", given))
    points = pooled.take(["latitude"]), pooled.take(["longitude"])
    if all(points):
        places = zip(points[0][0], points[1][0], strict=True)
        facets.append(Facet.of("place", "point", [_point(*each) for each in places]))
    for title, column, cells in _lined_up(pooled, within):
        comparison = _comparison(column, cells)
        texts = _normalised(cells, normal_forms.BY_COMPARISON[comparison], comparison)
        facets.append(Facet.of(title, comparison, texts))
    firsts = [next(iter(each), "") for each in names] or [""] * len(pooled.sources)
    sources = np.array(pooled.sources)
    homes = (set(sources[each.values.reshape(len(sources), -1)[:, 0] > 0]) for each in facets)
    return [f for f, each in zip(facets, homes, strict=True) if len(each) > (not within)], firsts


def _name_columns(pooled: _Unused, parts: list[list[Cell]]) -> tuple[list[list[Cell]], NameKind]:
    known = knowledge("linking")
    columns = pooled.take(known["comparisons"]["name"].split())
    if parts:
        whole = (
            " ".join(text_of(each) for each in row if each != "")
            for row in zip(*parts, strict=True)
        )
        columns.insert(0, list(whole))
    is_person = bool(parts) or {split_iri(t)[1] for each in set(pooled.types) for t in each} == {
        "Person"
    }
    named = set().union(*map(pooled.sources_of, columns))
    for source in sorted(set(pooled.sources) - named):
        columns += _stand_in(pooled, source, columns)
    return columns, "person" if is_person else ""


def _stand_in(pooled: _Unused, source: int, names: list[list[Cell]]) -> list[list[Cell]]:
    """For a source with no name, the column that is most like the others' names."""
    known = {parse_name(text_of(each)).key for cells in names for each in _sample(cells, 20_000)}
    fitness: dict[Column, tuple[int, int]] = {}
    for column, cells in pooled.columns.items():
        own = [
            c for c, each in zip(cells, pooled.sources, strict=True) if each == source and c != ""
        ]
        if own and _comparison(column, own) in ("text", "people"):
            keys = {parse_name(text_of(each)).key for each in _sample(own)}
            shared = len(keys & known)
            if shared > 1 or len(set(own)) >= _NAMELIKE * pooled.sources.count(source):
                is_short = sum(map(len, keys)) < 100 * len(keys)
                fitness[column] = shared, is_short * len(keys)
    if not fitness:
        return []
    cells = pooled.columns[best := max(fitness, key=fitness.__getitem__)]
    found = [c if each == source else "" for c, each in zip(cells, pooled.sources, strict=True)]
    pooled.columns[best] = [
        "" if each == source else c for c, each in zip(cells, pooled.sources, strict=True)
    ]
    return [found]


def _name_facets(rows: list[list[str]], kind: NameKind, pooled: _Unused) -> Iterator[Facet]:
    """A record's names, and the numbers, the volume and the edition that the first has in it."""
    width = min(max(map(len, rows), default=0), _MOST_NAMES)
    typed = [row[n] if n < len(row) else "" for row in rows for n in range(width)]
    if typed:
        parsed = {
            text: parse_name(text if kind else normal_forms.title(text), kind)
            for text in dict.fromkeys(typed)
        }
        keys = {text: _name_key(name) for text, name in parsed.items()}
        values, texts = numbered(list(map(keys.__getitem__, typed)))
        firsts = {keys[text]: name for text, name in reversed(parsed.items())}
        names = [firsts.get(text) or parse_name("") for text in texts]
        yield Facet("name", "name", values.reshape(-1, width), texts, names)
        if kind != "person":
            own = _normalised(typed[::width], normal_forms.numerals, "text")
            yield Facet.of("numbers in the name", "numerals", own)
    for mark, term in (("volume", "volumeNumber"), ("edition", "bookEdition")):
        found = [_normalised(each, normal_forms.part, "part") for each in pooled.take([term])]
        if typed:
            found.append(_normalised(typed[::width], partial(normal_forms.mark, kind=mark), "part"))
        if found:
            yield Facet.of(
                mark, "part", [next(filter(None, each), "") for each in zip(*found, strict=True)]
            )


def spelling_of(name: ParsedName) -> str:
    """A name's letters. A person's words may come in any order."""
    is_unordered = name.kind == "person" and not name.is_japanese
    return " ".join(sorted(name.words)) if is_unordered else name.key


def _name_key(name: ParsedName) -> str:
    form = "" if name.form.isascii() else name.form
    return " ".join(filter(None, (spelling_of(name), normal_forms.text(name.qualifier), form)))


def _lined_up(pooled: _Unused, within: bool) -> Iterator[tuple[str, Column, list[Cell]]]:
    """Columns meet by their term, else by their heading, else by the values that they share."""
    for concept in [each for each in pooled.columns if each.term == "sameAs" and each.path[1:]]:
        # A value that has been reconciled is compared as its concept, and only once.
        own = Column(concept.path[:-1], concept.heading)
        both = [pooled.columns.pop(each) for each in (concept, own) if each in pooled.columns]
        pooled.columns.pop(own.under(SCHEMA + "alternateName"), None)
        pooled.columns[own] = _either(both)
    groups: dict[str, list[Column]] = defaultdict(list)
    for column in pooled.columns:
        if column.term not in UNITS:
            title = title_of(column)
            groups["address" if title == "streetAddress" else local_name(title)].append(column)
    lone: list[tuple[str, Column, list[Cell]]] = []
    for columns in groups.values():
        column = max(columns, key=lambda each: (each.term == "address", len(each.path)))
        cells = _either([pooled.columns[each] for each in sorted(columns, key=column.__ne__)])
        title = title_of(column)
        if len(pooled.sources_of(cells)) > 1:
            yield title, column, cells
        else:
            lone.append((title, column, cells))
    values = [{normal_forms.text(text_of(c)) for c in _sample(cells)} for *_, cells in lone]
    homes = [pooled.sources_of(cells) for *_, cells in lone]
    overlaps = sorted(
        (-len(values[a] & values[b]) / max(min(len(values[a]), len(values[b])), 5), a, b)
        for b in range(len(lone))
        for a in range(b)
        if homes[a] != homes[b]
    )
    free = set(range(len(lone)))
    for overlap, a, b in overlaps:
        if -overlap >= _SAME_VALUES and {a, b} <= free:
            free -= {a, b}
            title, column, _ = max(lone[a], lone[b], key=lambda each: bool(each[1].path))
            yield title, column, _either([lone[a][2], lone[b][2]])
    yield from (lone[each] for each in sorted(free) if within and homes[each])


def _either(columns: Sequence[list[Cell]]) -> list[Cell]:
    if len(columns) == 1:
        return columns[0]
    return [next((each for each in row if each != ""), "") for row in zip(*columns, strict=True)]


def _sample(cells: Iterable[Cell], most: int = _SAMPLE) -> list[Cell]:
    return list(islice((each for each in dict.fromkeys(cells) if each != ""), most))


@cache
def _by_term() -> dict[str, str]:
    listed = knowledge("linking")["comparisons"]
    return {term.lower(): kind for kind, terms in listed.items() for term in terms.split()}


def same_form(column: Column, text: str) -> str:
    """What two spellings of one value have in common, for merging."""
    comparison = _by_term().get(column.term.lower())
    if comparison in ("key", "people"):
        return normal_forms.BY_COMPARISON[comparison](text) or text
    return text if comparison == "code" else " ".join(plain(text).casefold().split())


def _comparison(column: Column, cells: Sequence[Cell]) -> str:
    by_term = _by_term().get((column.term or local_name(column.heading)).lower())
    if by_term and by_term != "name":
        # The author's ISBN, or an edition of something else, does not tell the records apart.
        return "code" if by_term in ("key", "part") and len(column.path) > 1 else by_term
    values = [value for cell in _sample(cells, 200) for value in atoms(cell)]
    if values and all(type(each) in (int, Decimal) for each in values):
        is_measure = bool(column.path) or Decimal in map(type, values)
        return "number" if is_measure else "code"
    texts = list(map(text_of, values))
    if sum(bool(_ISO_DATE.fullmatch(each)) for each in texts) > len(texts) / 2:
        return "date"
    if texts and all(map(_CODE.fullmatch, texts)):
        return "code"
    kind = column_kind(texts)
    return "date" if kind == "year" else _BY_KIND.get(kind, "text")


def _normalised(cells: Sequence[Cell], normal: Callable[[str], str], comparison: str) -> list[str]:
    def whole(cell: Cell) -> str:
        if type(cell) is not tuple:
            return normal(text_of(cell)) if cell != "" else ""
        texts = [normal(text_of(each)) for each in cell]
        return (
            texts[0] if comparison in ("number", "date") else " ".join(sorted(filter(None, texts)))
        )

    return list(map({cell: whole(cell) for cell in set(cells)}.__getitem__, cells))


def _point(latitude: Cell, longitude: Cell) -> str:
    are_numbers = {type(latitude), type(longitude)} <= {int, Decimal}
    return f"{latitude:.5f} {longitude:.5f}" if are_numbers and (latitude or longitude) else ""
