"""The targets in `fitting/targets/`, and tables drawn at random from their headings."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from kakehashi.extract.rdf.terms import XSD
from kakehashi.extract.values import column_kind
from kakehashi.lexicon import Definition, Vocabulary
from kakehashi.mapping.model import Question, TableQuestion

FOLDER = Path(__file__).parent / "targets"
_NAMESPACE = "https://example.org/target#"
_DATATYPES = {"integer": "integer", "decimal": "decimal", "date": "date", "flag": "boolean"}


@dataclass(frozen=True)
class InventedField:
    """A field, or with the name "-" some columns that have none."""

    name: str
    definition: str
    headings: Sequence[str]
    values: Sequence[str]
    is_closed: bool

    @property
    def iri(self) -> str:
        return _NAMESPACE + quote(self.name)


@dataclass(frozen=True)
class InventedTarget:
    name: str
    fields: list[InventedField]
    strays: list[InventedField]


@dataclass(frozen=True)
class LabelledTable:
    question: TableQuestion
    answers: Sequence[str | None]
    """Each column's field."""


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


def draw_vocabulary(
    target: InventedTarget, others: Sequence[InventedTarget], chance: random.Random
) -> Vocabulary:
    """Most of a target's fields, told more or less fully, and at times among other subjects'."""
    fields = [each for each in target.fields if chance.random() < 0.92]
    if chance.random() < 0.25:
        strangers = (
            f for each in chance.sample(others, chance.choice((2, 12))) for f in each.fields
        )
        own = {_plain(t) for f in (*target.fields, *target.strays) for t in (f.name, *f.headings)}
        # A field that shares a heading with this target might be a second right answer.
        fields += (f for f in strangers if own.isdisjoint(map(_plain, (f.name, *f.headings))))
    defined, typed = chance.choice((0, 0.7, 1, 1)), chance.random() < 0.35
    terms = (_term(each, chance.random() < defined, typed) for each in fields)
    return Vocabulary(target.name, {term.iri: term for term in terms})


def draw_table(
    target: InventedTarget,
    vocabulary: Vocabulary,
    others: Sequence[InventedTarget],
    chance: random.Random,
) -> LabelledTable:
    """A source's table: some of the fields under its own headings, and columns that have none."""
    share, spelt = chance.uniform(0.3, 0.95), chance.choice((0, 0.1, 0.4))
    columns: list[tuple[str, InventedField]] = []
    for field in (each for each in target.fields if chance.random() < share):
        heading = field.name if chance.random() < spelt else chance.choice(field.headings)
        columns += ((each, field) for each in heading.split(" + "))
    share = chance.choice((0, 0.15, 0.3, 0.6))
    columns += ((h, f) for f in target.strays for h in f.headings if chance.random() < share)
    if chance.random() < 0.3:
        columns += _unrelated(vocabulary, target, chance.choice(others), chance)
    if chance.random() < 0.12:
        columns = chance.sample(columns, min(len(columns), 1))
    has_values, caption = chance.random() < 0.7, target.name * (chance.random() < 0.3)
    return LabelledTable(
        TableQuestion([Question(h, caption, values=f.values * has_values) for h, f in columns]),
        [field.iri if field in target.fields else None for _, field in columns],
    )


def _unrelated(
    vocabulary: Vocabulary, target: InventedTarget, other: InventedTarget, chance: random.Random
) -> Iterator[tuple[str, InventedField]]:
    own = {_plain(text) for f in target.fields for text in (f.name, *f.headings)}
    for field in other.fields:
        is_apart = own.isdisjoint(map(_plain, (field.name, *field.headings)))
        if is_apart and field.iri not in vocabulary.terms and chance.random() < 0.4:
            yield chance.choice(field.headings).partition(" + ")[0], field


def _field(line: str) -> InventedField:
    rest, _, values = line.partition(" :: ")
    field, _, headings = rest.partition(" = ")
    name, _, definition = field.partition(": ")
    listed = tuple(filter(None, values.strip("{}").split("; ")))
    return InventedField(name, definition, headings.split(" | "), listed, values.startswith("{"))


def _term(field: InventedField, is_defined: bool, is_typed: bool) -> Definition:
    datatype = _DATATYPES.get(column_kind(field.values)) if is_typed else None
    return Definition(
        field.iri,
        "property",
        labels=(),
        keywords=(),
        domains=(),
        ranges=[XSD + datatype] if datatype else [],
        parents=(),
        literal=True,
        status="",
        comment=field.definition * is_defined,
        allowed=field.values if field.is_closed and is_typed else (),
    )


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
