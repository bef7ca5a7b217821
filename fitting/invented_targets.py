"""The targets in `fitting/targets/`, and tables drawn at random from their headings."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from kakehashi.extract.rdf.terms import XSD
from kakehashi.extract.values import column_kind
from kakehashi.lexicon import Definition
from kakehashi.mapping.model import Question, TableQuestion

FOLDER = Path(__file__).parent / "targets"
_NAMESPACE = "https://example.org/target#"
_PADDING = (
    *("{1} {0}", "{1}_{0}", "{0} of the {1}", "{0}_raw", "{0} (if known)", "{0} cleaned", "{0} 1"),
    *("src_{0}", "{0} as recorded", "tbl.{0}", "{0}_final", "Please give the {0}", "Q4 {0}"),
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
_LOOKALIKES = {
    True: (
        ("{}_2", "A second one: {}", ()),
        ("previous_{}", "The earlier value: {}", ()),
        ("{}_source", "Where this was taken from: {}", ("Survey", "Register")),
        ("{}_verified", "Whether this has been checked: {}", ("Yes", "No")),
        ("{}_change_date", "When this last changed: {}", ("2021-03-04", "2022-11-30")),
        ("{}_method", "How this was found: {}", ("Manual", "Automatic")),
        ("{}_scheme_id", "The identifier of the scheme for: {}", ("S-01", "S-02")),
        ("{}_missing_reason", "Why this is not given: {}", ("Refused", "Not asked")),
    ),
    False: (
        ("第2{}", "二つ目の{}", ()),
        ("旧{}", "変更前の{}", ()),
        ("{}の出典", "{}の情報源", ("台帳", "聞き取り")),
        ("{}公開可否", "{}を公開してよいか", ("可", "不可")),
        ("{}変更日", "{}を変更した日", ("2021/03/04", "2022/11/30")),
        ("{}確認方法", "{}を確かめた方法", ("目視", "書類")),
    ),
}
"""By whether it is English: a name and a definition made of a field's, and any other values."""
_DATATYPES = {"integer": "integer", "decimal": "decimal", "date": "date", "flag": "boolean"}


@dataclass(frozen=True, eq=False)
class InventedField:
    """A field, or with the name "-" some columns that have none."""

    name: str
    definition: str
    headings: Sequence[str]
    values: Sequence[str]
    is_closed: bool


_NAMELESS = InventedField(
    "-", "", ("2019", "1995", "Column7", "Unnamed 3", "V12", "Q3", "列5", "A", "zq", "*"), (), False
)


@dataclass(frozen=True)
class InventedTarget:
    name: str
    fields: list[InventedField]
    strays: list[InventedField]

    @property
    def subject(self) -> str:
        """A word for its rows, such as a source might put before its headings."""
        return self.name.split()[0] if self.name.isascii() else self.name[:2]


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
) -> dict[InventedField, Definition]:
    """Most of a target's fields, told more or less fully, and at times among other subjects'."""
    fields = [each for each in target.fields if chance.random() < 0.92]
    if chance.random() < 0.25:
        strangers = (
            f for each in chance.sample(others, chance.choice((2, 12))) for f in each.fields
        )
        own = {_plain(t) for f in (*target.fields, *target.strays) for t in (f.name, *f.headings)}
        # A field that shares a heading with this target might be a second right answer.
        fields += (f for f in strangers if own.isdisjoint(map(_plain, (f.name, *f.headings))))
    if chance.random() < 0.5:
        fields += (_lookalike(f, target, chance) for f in target.fields if chance.random() < 0.3)
    defined, typed = chance.choice((0, 0.7, 1, 1)), chance.random() < 0.35
    prefix = target.subject * (chance.random() < 0.15)
    is_titled = chance.random() < 0.6
    terms = {f: _term(f, prefix, is_titled, chance.random() < defined, typed) for f in fields}
    firsts = {term.iri: field for field, term in reversed(terms.items())}
    return {field: terms[field] for field in firsts.values()}


def draw_table(
    target: InventedTarget,
    vocabulary: Mapping[InventedField, Definition],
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
    if chance.random() < 0.3:
        alike = (_lookalike(replace(f, name=h), target, chance) for h, f in columns[::4])
        names = {_plain(each.name) for each in vocabulary}
        columns += [(f.name, f) for f in alike if _plain(f.name) not in names]
    if chance.random() < 0.25:
        columns += ((h, _NAMELESS) for h in chance.sample(_NAMELESS.headings, 2))
    if chance.random() < 0.06:
        columns = [*_unrelated(vocabulary, target, chance.choice(others), chance)]
    if chance.random() < 0.12:
        columns = chance.sample(columns, min(len(columns), 1))
    has_values, caption = chance.random() < 0.7, target.name * (chance.random() < 0.3)
    habit = chance.choice((str, str, str, _clipped, _run_together, _padded, _padded))
    asked = (
        Question(
            heading if habit is str or chance.random() < 0.4 else habit(heading, target, chance),
            caption,
            values=field.values * has_values,
        )
        for heading, field in columns
    )
    return LabelledTable(
        TableQuestion(list(asked)),
        [vocabulary[field].iri if field in vocabulary else None for _, field in columns],
    )


def _lookalike(
    field: InventedField, target: InventedTarget, chance: random.Random
) -> InventedField:
    """Another thing under a name that contains the field's, as "phone type" does "phone"."""
    name, definition, values = chance.choice(_LOOKALIKES[field.name.isascii()])
    group, dot, own = field.name.rpartition(".")
    told = field.definition[:1].lower() + field.definition[1:]
    name = group + dot + name.format(own)
    if any(_plain(name) == _plain(h) for f in target.fields for h in (f.name, *f.headings)):
        name = f"former {name} 3"
    return InventedField(name, definition.format(told), (), values or field.values, False)


def _clipped(heading: str, target: InventedTarget, chance: random.Random) -> str:
    """A heading as a database might have it: CUST_ADDRSS."""

    def short(word: re.Match[str]) -> str:
        bare = word[0][0] + re.sub("[aeiou]", "", word[0][1:])
        return chance.choice((word[0], word[0][:4], word[0][:5], bare))

    return re.sub("[A-Za-z][a-z]{5,}", short, heading).upper().replace(" ", "_")


def _run_together(heading: str, target: InventedTarget, chance: random.Random) -> str:
    """A heading as a shapefile might have it: CUSTOMERAD."""
    return re.sub(r"[\s_.]", "", heading).upper()[: chance.choice((10, 30))]


def _padded(heading: str, target: InventedTarget, chance: random.Random) -> str:
    """A heading with words that change nothing."""
    padding = chance.choice(_PADDING if heading.isascii() else _JAPANESE_PADDING)
    if heading.isascii() != target.subject.isascii() and "{1}" in padding:
        return heading
    return padding.format(heading, target.subject)


def _unrelated(
    vocabulary: Mapping[InventedField, Definition],
    target: InventedTarget,
    other: InventedTarget,
    chance: random.Random,
) -> Iterator[tuple[str, InventedField]]:
    own = {_plain(text) for f in target.fields for text in (f.name, *f.headings)}
    for field in other.fields:
        is_apart = own.isdisjoint(map(_plain, (field.name, *field.headings)))
        if is_apart and field not in vocabulary and chance.random() < 0.4:
            yield chance.choice(field.headings).partition(" + ")[0], field


def _field(line: str) -> InventedField:
    rest, _, values = line.partition(" :: ")
    field, _, headings = rest.partition(" = ")
    name, _, definition = field.partition(": ")
    listed = tuple(filter(None, values.strip("{}").split("; ")))
    return InventedField(name, definition, headings.split(" | "), listed, values.startswith("{"))


def _term(
    field: InventedField, prefix: str, is_titled: bool, is_defined: bool, is_typed: bool
) -> Definition:
    """With a `prefix` the field is called PREFIX.NAME, and a title is a name's last part."""
    datatype = _DATATYPES.get(column_kind(field.values)) if is_typed else None
    name = f"{prefix}.{field.name}" if prefix and "." not in field.name else field.name
    return Definition(
        _NAMESPACE + quote(name.replace(".", "_")),
        "property",
        labels=[name.partition(".")[2]] if is_titled and "." in name else [],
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
