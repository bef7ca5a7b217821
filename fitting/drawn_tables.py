"""Tables drawn at random from the headings of an invented target, with their right fields."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kakehashi.lexicon import Definition
from kakehashi.mapping.model import Question, TableQuestion

from .drawn_vocabularies import clipped, lookalike, of_another_party
from .invented_targets import InventedField, InventedTarget, plain

_PADDING = (
    *("{1} {0}", "{1}_{0}", "{0} of the {1}", "{0}_raw", "{0} (if known)", "{0} cleaned", "{0} 1"),
    *("src_{0}", "{0} as recorded", "tbl.{0}", "{0}_final", "Please give the {0}", "Q4 {0}"),
    *("{1} {0}", "KRT {0}", "{0}_txt", "Reported {0}", "{0} (2019)"),
)
_JAPANESE_PADDING = (
    "{1}{0}",
    "{1}の{0}",
    "{1}_{0}",
    "{0}等",
    "{0}（必須）",
    "{0}※1",
    "{0}（公表用）",
)
_NAMELESS = InventedField(
    "-", "", ("2019", "1995", "Column7", "Unnamed 3", "V12", "Q3", "列5", "A", "zq", "*"), ()
)
_MOST_SHARED = 0.13
"""The share of its fields that a target may have in common with one on another subject."""
_ROWS = 12

Column = tuple[str, InventedField]


@dataclass(frozen=True)
class LabelledTable:
    question: TableQuestion
    answers: Sequence[frozenset[str] | None]
    """Each column's right fields, or None if that is not known."""


Trial = tuple[Sequence[Definition], Sequence[LabelledTable]]
"""A target's fields, and tables to map to them."""


def draw_table(
    target: InventedTarget,
    vocabulary: Mapping[InventedField, Definition],
    others: Sequence[InventedTarget],
    chance: random.Random,
) -> LabelledTable:
    """A source's table: some of the fields under its own headings, and columns that have none."""
    other, source = chance.choice(others), target
    shared = sum(not target.spellings.isdisjoint(each.spellings) for each in other.fields)
    if chance.random() < 0.12 and shared <= _MOST_SHARED * len(other.fields):
        source, columns = other, _own_columns(other, chance)
    else:
        columns = _own_columns(target, chance)
        columns += _further_columns(target, vocabulary, columns, other, chance)
    if chance.random() < 0.1:
        columns = chance.sample(columns, min(len(columns), 1))
    has_values, caption = chance.random() < 0.8, source.name * (chance.random() < 0.3)
    habit = chance.choice((str, str, str, str, _clipped, _run_together, _padded, _padded))
    asked = [
        Question(
            heading if habit is str or chance.random() < 0.4 else habit(heading, source, chance),
            caption,
            values=_values(field, chance) if has_values else (),
        )
        for heading, field in columns
    ]
    iris = {plain(field.name): term.iri for field, term in vocabulary.items()}
    right = [iris.get(plain(field.name)) if source is target else None for _, field in columns]
    # One column alone does not say that its table is on another subject.
    is_told = source is target or len(columns) > 3
    answers = [frozenset(filter(None, [iri])) if is_told else None for iri in right]
    return LabelledTable(TableQuestion(asked), answers)


def _own_columns(target: InventedTarget, chance: random.Random) -> list[Column]:
    share, spelt = chance.uniform(0.25, 0.9), chance.choice((0, 0.1, 0.3))
    language = chance.choice((True, True, target.name.isascii(), target.name.isascii(), None))
    columns: list[Column] = []
    for field in (each for each in target.fields if each.headings and chance.random() < share):
        headings = [each for each in field.headings if each.isascii() == language]
        heading = chance.choice(headings or field.headings)
        heading = field.name.rpartition(".")[2] if chance.random() < spelt else heading
        if plain(heading) not in {plain(each) for each, _ in columns}:
            columns += ((each, field) for each in heading.split(" + "))
    share = chance.choice((0.1, 0.25, 0.4, 0.7))
    for each in ((h, f) for f in target.strays for h in f.headings if chance.random() < share):
        columns.insert(chance.randint(min(1, len(columns)), len(columns)), each)
    return columns


def _further_columns(
    target: InventedTarget,
    vocabulary: Mapping[InventedField, Definition],
    own: Sequence[Column],
    other: InventedTarget,
    chance: random.Random,
) -> Iterator[Column]:
    names = {plain(each.name) for each in vocabulary}
    if chance.random() < 0.3:
        for field in (each for each in other.fields if each.headings and chance.random() < 0.4):
            if target.spellings.isdisjoint(field.spellings) and plain(field.name) not in names:
                yield chance.choice(field.headings).partition(" + ")[0], field
    if chance.random() < 0.25:
        alike = (lookalike(replace(f, name=h), target, chance) for h, f in own[::4])
        yield from ((each.name, each) for each in alike if plain(each.name) not in names)
    added = [each for each in vocabulary if each not in target.fields and each.headings]
    if chance.random() < 0.5:
        yield from ((chance.choice(f.headings), f) for f in added if chance.random() < 0.6)
    if chance.random() < 0.3:
        taken = {each.name[:3] for each in added}
        strangers = (f for f in of_another_party(target, chance) if f.name[:3] not in taken)
        yield from ((chance.choice(f.headings), f) for f in strangers if chance.random() < 0.7)
    if chance.random() < 0.25:
        yield from ((heading, _NAMELESS) for heading in chance.sample(_NAMELESS.headings, 2))


def _values(field: InventedField, chance: random.Random) -> Sequence[str]:
    """A list of choices fills its column, and any other value may."""
    repeats = chance.random() < (0.85 if field.is_closed else 0.2)
    return [*field.values] * (_ROWS if repeats else 1)


def _clipped(heading: str, target: InventedTarget, chance: random.Random) -> str:
    return clipped(heading, chance).upper().replace(" ", "_")


def _run_together(heading: str, target: InventedTarget, chance: random.Random) -> str:
    """A heading as a shapefile might have it: CUSTOMERAD."""
    return re.sub(r"[\s_.]", "", heading).upper()[: chance.choice((10, 30))]


def _padded(heading: str, target: InventedTarget, chance: random.Random) -> str:
    """A heading with words that change nothing."""
    padding = chance.choice(_PADDING if heading.isascii() else _JAPANESE_PADDING)
    if heading.isascii() != target.subject.isascii() and "{1}" in padding:
        return heading
    return padding.format(heading, target.subject)
