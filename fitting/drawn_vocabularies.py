"""An invented target as a standard might publish it, with fields that are nearly alike."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from kakehashi.extract.rdf.terms import XSD
from kakehashi.extract.values import column_kind
from kakehashi.lexicon import Definition
from kakehashi.mapping.meanings.base import stems
from kakehashi.mapping.meanings.paraphrases import FORMS

from .invented_targets import InventedField, InventedTarget, plain

_NAMESPACE = "https://example.org/target#"
_DATES, _CODES = ("2021-03-04", "2022-11-30"), ("40213", "40877")
_LOOKALIKES = {
    True: (
        ("{}_2", "A second one: {}", ()),
        ("previous_{}", "The earlier value: {}", ()),
        ("{}_source", "Where this was taken from: {}", ("Survey", "Register")),
        ("{}_verified", "Whether this has been checked: {}", ("Yes", "No")),
        ("{}_change_date", "When this last changed: {}", _DATES),
        ("{}_method", "How this was found: {}", ("Manual", "Automatic")),
        ("{}_scheme_id", "The identifier of the scheme for: {}", ("S-01", "S-02")),
        ("{}_missing_reason", "Why this is not given: {}", ("Refused", "Not asked")),
        ("{}_remarks", "Comments on: {}", ("To be checked against the paper file.",)),
        ("{}_local_language", "In the language of the place: {}", ()),
        ("{}_accuracy", "How far this may be trusted: {}", ("0.9", "0.75")),
    ),
    False: (
        ("第2{}", "二つ目の{}", ()),
        ("旧{}", "変更前の{}", ()),
        ("{}の出典", "{}の情報源", ("台帳", "聞き取り")),
        ("{}公開可否", "{}を公開してよいか", ("可", "不可")),
        ("{}変更日", "{}を変更した日", _DATES),
        ("{}確認方法", "{}を確かめた方法", ("目視", "書類")),
        ("{}（英語）", "{}を英語で", ("North Star", "Blue Fern")),
        ("{}備考", "{}に関する備考", ("詳細は窓口へお問い合わせください。",)),
    ),
}
"""By whether it is English: a name and a definition made of a field's, and any other values."""
_CONVERTED = ("{}_usd", "{}_in_eur", "{}_percent", "minimum_{}", "maximum_{}")
_OTHER_FORMS = {
    "code": (
        ("_id", "_code", "_concept_id", "_key"),
        ("コード", "ID"),
        "The identifier for",
        _CODES,
    ),
    "name": (("_name", "_label"), ("名称", "名"), "The name of", ("North Star", "Blue Fern")),
    "type": (("_type", "_category"), ("区分", "種別"), "The kind of", ("Standard", "Special")),
}
_PARTIES = {
    True: (
        ("contractor", "builder"), ("insurer", "underwriter"), ("auditor", "examiner"),
        ("guardian", "parent"), ("broker", "agent"), ("witness",), ("attorney", "lawyer"),
        ("guarantor",), ("landlord", "lessor"), ("installer", "fitter"), ("sponsor", "funder"),
    ),
    False: (("保証人",), ("代理人", "代行者"), ("施工者", "施工業者"), ("保護者",), ("設計者",)),
}  # fmt: skip
"""Others than the rows, each in its synonyms, who may have a phone or an address too."""
_ANYONES = re.compile(
    r"(?i)(e?mail|(tele)?phone|fax|address.{0,7}|street|city|state|zip.{0,5}|post.{0,3}code"
    r"|country|name|website|住所|所在地|電話番号|郵便番号|名称|氏名|メールアドレス)"
)
_QUALIFIERS = ("main", "primary", "original", "reported", "official", "standard", "verbatim")
_ENDINGS = ("_value", "_text", "_source_value", "_info", "_field")
_BOILERPLATE = (
    "The text term used to describe {}.",
    "{}. Recommended best practice is to use a controlled vocabulary where one exists.",
    "This field should contain {}. Leave it blank if it is not known or does not apply.",
    "{}, as recorded in the source system at the time when the record was last updated.",
)
_DATATYPES = {"integer": "integer", "decimal": "decimal", "date": "date", "flag": "boolean"}


def draw_vocabulary(
    target: InventedTarget, others: Sequence[InventedTarget], chance: random.Random
) -> dict[InventedField, Definition]:
    """Most of a target's fields, told more or less fully, and at times among other subjects'."""
    own = [each for each in target.fields if chance.random() < 0.92]
    names, added = {each: each.name for each in own}, []
    if chance.random() < 0.4:
        added += (lookalike(f, target, chance) for f in own if chance.random() < 0.3)
    if chance.random() < 0.4:
        for field in (each for each in own if chance.random() < 0.35):
            names[field], siblings = in_several_forms(field, chance)
            added += siblings
    if chance.random() < 0.35:
        added += of_another_party(target, chance)
    if chance.random() < 0.5:
        added += _foreign_keys(own, chance)
    if chance.random() < 0.25:
        strangers = chance.sample(others, chance.choice((2, 6, 16)))
        added += (replace(f, headings=()) for each in strangers for f in _apart(each, target))
    # A field that is spelt as one of this target's headings might be a second right answer.
    names |= {each: each.name for each in added if plain(each.name) not in target.spellings}
    habit = chance.choice((*[None] * 7, _qualified, _with_ending, _abbreviated))
    ending = chance.choice(_ENDINGS)
    for field in own:
        if habit and field.name.isascii():
            names[field] = habit(names[field], ending, chance)
    defined, typed = chance.choice((0, 0.7, 1, 1, 1)), chance.random() < 0.45
    prefix, is_titled = target.subject * (chance.random() < 0.15), chance.random() < 0.5
    frames = chance.choice((("{}",), ("{}", "{}", *_BOILERPLATE)))
    terms = {}
    for field, name in names.items():
        frame = chance.choice(frames) if field.definition.isascii() else "{}を記載。"
        is_defined = field.definition and chance.random() < defined
        told = replace(field, definition=frame.format(field.definition) if is_defined else "")
        name = f"{prefix}.{name}" if prefix and "." not in name else name
        terms[field] = term_of(name, told, is_titled=is_titled, is_typed=typed)
    firsts = {plain(term.iri): field for field, term in reversed(terms.items())}
    return {field: terms[field] for field in firsts.values()}


def term_of(name: str, field: InventedField, *, is_titled: bool, is_typed: bool) -> Definition:
    """A title is the last part of a name such as `venue.city`."""
    datatype = _DATATYPES.get(column_kind(field.values)) if is_typed else None
    return Definition(
        _NAMESPACE + quote(name.replace(".", "_"), safe=""),
        "property",
        labels=[name.partition(".")[2]] if is_titled and "." in name else [],
        keywords=(),
        domains=(),
        ranges=[XSD + datatype] if datatype else [],
        parents=(),
        literal=True,
        status="",
        comment=field.definition,
        allowed=field.values if field.is_closed and is_typed else (),
    )


def lookalike(field: InventedField, target: InventedTarget, chance: random.Random) -> InventedField:
    """Another thing under a name that contains the field's, as "phone type" does "phone"."""
    name, definition, values = chance.choice(_LOOKALIKES[field.name.isascii()])
    if column_kind(field.values) == "decimal" and field.name.isascii() and chance.random() < 0.4:
        name, definition, values = chance.choice(_CONVERTED), "In a fixed unit: {}", ()
    group, dot, own = field.name.rpartition(".")
    told = field.definition[:1].lower() + field.definition[1:]
    name = group + dot + name.format(own)
    if plain(name) in target.spellings:
        name = f"former {name} 3"
    return InventedField(name, definition.format(told), (), values or field.values)


def of_another_party(target: InventedTarget, chance: random.Random) -> list[InventedField]:
    """The phone, address and so on of someone whom the target does not speak of."""
    is_english = target.fields[0].name.isascii()
    party, joint = chance.choice(_PARTIES[is_english]), " " * is_english
    if any(word in text for word in party for text in target.spellings):
        return []
    return [
        InventedField(
            party[0] + "_" * is_english + leaf,
            f"The {leaf} of the {party[0]}" if is_english else f"{party[0]}の{leaf}",
            [word + joint + text for word in party for text in (leaf, *plainest)],
            field.values,
        )
        for field in target.fields
        if (plainest := [h for h in field.headings if _is_anyones(h, is_english)])
        and (leaf := chance.choice(plainest))
    ]


def clipped(text: str, chance: random.Random) -> str:
    """A name as a database might have it: cust addrss."""

    def short(word: re.Match[str]) -> str:
        bare = word[0][0] + re.sub("[aeiou]", "", word[0][1:])
        return chance.choice((word[0], word[0][:3], word[0][:4], word[0][:5], bare))

    return re.sub("[A-Za-z][a-z]{5,}", short, text)


def _is_anyones(heading: str, is_english: bool) -> bool:
    return heading.isascii() == is_english and bool(_ANYONES.fullmatch(heading))


def _apart(other: InventedTarget, target: InventedTarget) -> Iterator[InventedField]:
    return (each for each in other.fields if target.spellings.isdisjoint(each.spellings))


def in_several_forms(
    field: InventedField, chance: random.Random
) -> tuple[str, list[InventedField]]:
    """A field's name with its form said, and fields for the same thing in other forms."""
    is_english, look = field.name.isascii(), column_kind(field.values)
    last = stems(field.name)[-1]
    form, name, thing = FORMS.get(last, ""), field.name, field.name
    if form in _OTHER_FORMS and name.lower().endswith(last):
        thing = name[: -len(last)].rstrip("_ ")
    elif not form and look in ("words", "person", "organization", "facility", "code"):
        form = "code" if look == "code" else "type" if field.is_closed else "name"
        name += chance.choice(_OTHER_FORMS[form][not is_english]) * (chance.random() < 0.7)
    else:
        return name, []
    if not thing or thing.endswith("."):
        return name, []
    return name, [
        InventedField(thing + chance.choice(row[not is_english]), told, (), row[3])
        for other, row in _OTHER_FORMS.items()
        if other != form and chance.random() < 0.7
        for told in [f"{row[2]} the {thing}" if is_english else f"{thing}の{row[1][0]}"]
    ]


def _foreign_keys(own: Sequence[InventedField], chance: random.Random) -> Iterator[InventedField]:
    groups = list(dict.fromkeys(each.name.partition(".")[0] for each in own if "." in each.name))
    for field in (each for each in own if each.name.endswith((".id", "_id")) and "." in each.name):
        group, _, leaf = field.name.partition(".")
        if leaf in ("id", f"{group}_id"):
            for other in (each for each in groups if each != group and chance.random() < 0.5):
                told = f"The {group} that this {other} belongs to"
                yield InventedField(f"{other}.{group}_id", told, (), field.values)


def _qualified(name: str, ending: str, chance: random.Random) -> str:
    group, dot, own = name.rpartition(".")
    return f"{group}{dot}{chance.choice(_QUALIFIERS)}_{own}" if chance.random() < 0.25 else name


def _with_ending(name: str, ending: str, chance: random.Random) -> str:
    return name + ending * (chance.random() < 0.5)


def _abbreviated(name: str, ending: str, chance: random.Random) -> str:
    group, dot, own = name.rpartition(".")
    return group + dot + clipped(own, chance)
