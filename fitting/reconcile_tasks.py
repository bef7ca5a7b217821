"""Schemes and values whose right concepts are known by construction, for fitting `reconcile`.

Subjects come from thesauri.txt and from Wikidata's properties. Proper names are WordNet's and
those of `data/names/`, respelt as people respell them. Some values' concepts are taken out of each
scheme, so that "none" is right for them.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import marisa_trie

from kakehashi.data import FOLDER
from kakehashi.lexicon import Lexicon
from kakehashi.names.parsing import is_japanese
from kakehashi.reconciling.model import Concept, Scheme

from .gold import public_rows

_MISSING = 0.15
_VALUES = 130
_KINDS_OF_PLACE = (
    ("市", "町", "村"),
    ("駅",),
    ("小学校", "中学校", "高等学校"),
    ("大学", "短期大学"),
)
_TRADES = ("工業", "建設", "商事", "製作所", "電機", "銀行", "運輸", "産業", "ホールディングス")
_BODIES = ("観光協会", "商工会", "病院", "農業協同組合", "振興財団", "同窓会", "保存会")
_OFFICES = ("総務部", "企画課", "大阪支店", "東京事務所", "選挙管理委員会", "水道局")
_OTHER_THINGS = ("{} University", "{} Airport", "Battle of {}", "New {}", "{} Times", "Bank of {}")
_ASIDES = ("{} (2009)", "{} *", "{} [a]", "The {}", "{} (disputed)", "{}, The", "{} (est.)")
_IN_FULL = {
    "city": ("City of {}", "{} City"),
    "country": (
        "Republic of {}",
        "{}, Republic of",
        "Kingdom of {}",
        "{} Rep.",
        "Federal State of {}",
    ),
    "island": ("{} Island", "{} Islands", "{} Is."),
    "river": ("River {}", "{} R."),
    "writer": ("Sir {}", "{} (author)"),
    "scientist": ("Dr. {}", "Prof. {}"),
}


class ValueTask(NamedTuple):
    """A scheme, and some values with their concepts' IRIs, or "" for none."""

    family: str
    scheme: Scheme
    values: list[tuple[str, str]]


def tasks(lexicon: Lexicon, seed: int) -> Iterator[ValueTask]:
    chance = random.Random(seed)
    yield from _thesauri(chance)
    yield from _value_lists()
    yield from _properties(chance)
    yield from _latin_names(lexicon, chance)
    yield from _japanese_names(chance)
    yield from _standard_names(chance)


def _task(
    family: str, concepts: Sequence[Concept], values: list[tuple[str, str]], chance: random.Random
) -> ValueTask:
    parents = {iri for concept in concepts for iri in concept.broader}
    kept = [each for each in concepts if each.iri in parents or chance.random() > _MISSING]
    kept = kept or list(concepts)
    scheme = Scheme(family, kept)
    values = chance.sample(values, min(len(values), _VALUES))
    return ValueTask(family, scheme, [(v, iri * (iri in scheme.by_iri)) for v, iri in values])


def _thesauri(chance: random.Random) -> Iterator[ValueTask]:
    text = Path(__file__).with_name("thesauri.txt").read_text("utf-8")
    for thesaurus in re.split(r"^== .*\n", text, flags=re.MULTILINE)[1:]:
        rows, top = [], ""
        for line in filter(None, thesaurus.splitlines()):
            english, japanese, others = re.fullmatch(r" ?(.*?)(?: \| (.*?))?: (.*)", line).groups()
            top = top if line.startswith(" ") else english
            rows.append(({"en": english, "ja": japanese}, top, others.split("; ")))
        with_japanese = [("ja", "ja"), ("ja", "en"), ("en", "ja")] if japanese else []
        for ours, theirs in [("en", "en")] * 2 + with_japanese:
            concepts = [
                Concept(x["en"], [x[theirs]], broader=[top] * (top != x["en"]))
                for x, top, _ in rows
            ]
            values = [
                (value, labels["en"])
                for labels, _, others in rows
                for value in (others if ours == theirs else [labels[ours]])
                if is_japanese(value) == (ours == "ja")
            ]
            if ours == "en" == theirs:
                values += [(_reworded(c.label, chance), c.iri) for c in chance.sample(concepts, 25)]
            yield _task(f"thesauri {ours}-{theirs}", concepts, values, chance)
            family = chance.choice([top for _, top, _ in rows])
            few = [each for each in concepts if family in each.broader]
            own = [each for each in values if each[1] in {c.iri for c in few}]
            yield _task("lists", few[::2] or concepts[:3], own, chance)


def _reworded(label: str, chance: random.Random) -> str:
    """As a cataloguer might type a heading: inverted, qualified, in the singular or with a slip."""
    *first, last = label.split()
    ways = [_respelt(label, chance), label.removesuffix("s"), f"{label} (general)"]
    if first:
        ways += [f"{last} ({' '.join(first)})", f"{last}, {' '.join(first)}"] * 2
    return chance.choice(ways)


def _value_lists() -> Iterator[ValueTask]:
    text = Path(__file__).with_name("value_lists.txt").read_text("utf-8")
    for line in (each for each in text.splitlines() if not each.startswith("#")):
        members, others = line.split(" !! ")
        wordings = dict(each.partition(" = ")[::2] for each in members.split(" | "))
        values = [(v, label) for label, each in wordings.items() for v in each.split(", ") if v]
        values += [(value, "") for value in others.split(", ")]
        yield ValueTask("lists", Scheme("lists", [Concept(x, [x]) for x in wordings]), values)


def _properties(chance: random.Random) -> Iterator[ValueTask]:
    rows = [row for row in public_rows("wikidata") if row.get("datatype") != "external-id"]
    for ours, theirs in [("en", "en"), ("ja", "ja"), ("ja", "en")] * 2 + [("en", "ja")]:
        chosen, is_defined = chance.sample(rows, 200), chance.random() < 0.5
        concepts = [
            Concept(
                r["id"], [r[theirs]], definition=r.get(f"{theirs}_description", "") * is_defined
            )
            for r in chosen
        ]
        values = [
            (value, row["id"])
            for row in chosen
            for value in (row.get(f"{ours}_aliases", ())[:2] if ours == theirs else [row[ours]])
        ]
        yield _task(f"properties {ours}-{theirs}", concepts, values, chance)


def _latin_names(lexicon: Lexicon, chance: random.Random) -> Iterator[ValueTask]:
    instances = defaultdict(list)
    kinds = {lexicon.senses(kind)[kind == "country"]: kind for kind in _IN_FULL}
    for synset in map(lexicon.synset, sorted(lexicon.synset_ids())):
        for above in kinds.keys() & lexicon.ancestors(synset.id) if synset.instance else ():
            instances[kinds[above]].append(synset)
    for kind, synsets in sorted(instances.items()):
        chosen = chance.sample(synsets, min(len(synsets), 400))
        is_person = chosen[0].category == "person"
        concepts, values = [], []
        for synset in chosen:
            names = [
                each for each in synset.lemmas if " " in each or not is_person
            ] or synset.lemmas
            concepts.append(Concept(synset.id, names[:1]))
            name, draw = names[0], chance.random()
            if draw < 0.1:
                values.append((chance.choice(_OTHER_THINGS).format(name), ""))
            elif draw < 0.25:
                values.append((chance.choice(_IN_FULL[kind]).format(name), synset.id))
            elif draw < 0.31 and not is_person:
                whole = chance.choice(instances["country"]).lemmas[0]
                values.append(
                    (chance.choice(["{}, {}", "{} ({})", "{} - {}"]).format(name, whole), synset.id)
                )
            elif draw < 0.46 and names[1:]:
                values.append((chance.choice(names[1:]), synset.id))
            else:
                values.append((_respelt(name, chance, is_person), synset.id))
        yield _task("names en-en", concepts, values, chance)


def _respelt(name: str, chance: random.Random, is_person: bool = False) -> str:
    words, at = name.split(), chance.randrange(1, max(2, len(name) - 1))
    ways: list[Callable[[], str]] = [
        lambda: name[:at] + name[at + 1 :],
        lambda: name[:at] + chance.choice("aeioulnrst") + name[at + 1 :],
        lambda: name[:at] + name[at - 1 :].lower(),
        lambda: name[:at] + name[at + 1 : at + 2] + name[at : at + 1] + name[at + 2 :],
        lambda: chance.choice(_ASIDES).format(name),
    ]
    if words[1:]:
        ways.append(lambda: f"{words[-1]}, {' '.join(words[:-1])}")
        ways.append(lambda: " ".join([f"{words[0][: 1 if is_person else 3]}.", *words[1:]]))
    if words[2:]:
        ways += [lambda: f"{words[0]} {words[-1]}" if is_person else " ".join(words[:-1])] * 2
    return chance.choice(ways)()


def _japanese_names(chance: random.Random) -> Iterator[ValueTask]:
    trie = marisa_trie.BytesTrie().load(str(FOLDER / "names" / "readings.marisa"))
    stems = sorted(
        (name, read.decode().split()[0]) for name, read in trie.items() if len(name) == 2
    )
    regions = [Concept(name, [f"{name}県"]) for name, _ in chance.sample(stems, 12)]
    for endings in (*_KINDS_OF_PLACE, _TRADES, _TRADES):
        # Neighbours in the list share their first kanji, as the names of one region do.
        starts = chance.sample(range(len(stems) - 4), 200)
        chosen = {s: r for start in starts for s, r in stems[start : start + 4]}
        concepts, values, romanised = list(regions), [], []
        for stem, reading in chosen.items():
            name, region = stem + chance.choice(endings), chance.choice(regions)
            is_company = endings is _TRADES
            label = f"{name}株式会社" if is_company else name
            concepts.append(Concept(name, [label], broader=[region.iri] * (not is_company)))
            right = (
                [f"（株）{name}", name, f"{label} 本社"] if is_company else [region.label + name]
            )
            right += [
                f"{name}（{region.label}）",
                f"{name}ほか",
                stem if endings[0] != "工業" else name,
            ]
            right += [name + chance.choice(_OFFICES)] * 2
            wrong = [name + chance.choice(_BODIES), stem + chance.choice(_BODIES)]
            wrong += [stem + each for each in endings[:3] if stem + each != name]
            wrong += [chance.choice("東西南北新") + name, region.label + chance.choice(_BODIES)]
            is_right = chance.random() < 0.7
            values.append((chance.choice(right if is_right else wrong), name * is_right))
            romanised.append((f"{reading.title()} {_in_english(name[2:], chance)}", name))
        yield _task("names ja-ja", concepts, values, chance)
        bare = [(concept.label, concept.iri) for concept in concepts[12:300:4]]
        yield _task(
            "names ja-ja", [c for n, c in enumerate(concepts) if n % 4 or n < 12], bare[:25], chance
        )
        yield _task("names en-ja", concepts, romanised[:400:5], chance)


def _in_english(ending: str, chance: random.Random) -> str:
    english = {
        "市": "City|shi|",
        "町": "Town|machi|",
        "村": "Village|mura",
        "駅": "Station|Sta.|",
        "小学校": "Elementary School",
        "中学校": "Junior High School",
        "高等学校": "High School",
        "大学": "University|Univ.",
        "短期大学": "Junior College",
        "銀行": "Bank, Ltd.",
        "工業": "Industries|Kogyo Co., Ltd.|Corp.",
        "建設": "Construction|Corporation",
        "商事": "Shoji|Corporation",
        "製作所": "Mfg. Co.|Works",
        "電機": "Electric|Denki",
        "運輸": "Transport",
        "産業": "Sangyo|Industry",
        "ホールディングス": "Holdings, Inc.",
    }
    return chance.choice(english[ending].split("|"))


def _standard_names(chance: random.Random) -> Iterator[ValueTask]:
    lines = (FOLDER / "names" / "standard-aliases.tsv").read_text("utf-8").splitlines()
    for kind in ("country", "language", "currency"):
        rows = [line.split("\t")[1:] for line in lines if line.startswith(kind)]
        rows = [(row[0], ja) for row in rows if (ja := next(filter(is_japanese, row), ""))]
        concepts = [Concept(english, [english]) for english, _ in rows]
        # A slip keeps the name out of the table of aliases, so that its sound has to do.
        slipped = [(ja if chance.random() < 0.4 else f"{ja}ン", english) for english, ja in rows]
        yield _task("names ja-en", concepts, slipped, chance)
        yield _task("names en-en", concepts, [(_respelt(e, chance), e) for e, _ in rows], chance)
