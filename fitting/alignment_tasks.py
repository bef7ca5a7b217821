"""Pairs of vocabularies whose right alignment is known by construction, for fitting `align`.

There are three sources: Wikidata's properties under their labels and aliases in two languages,
two reworded and rearranged cuts of DBpedia's ontology or of schema.org, and vocabularies.txt.
"""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from kakehashi.alignment.builtin import builtin_terminology
from kakehashi.alignment.model import Entity, Terminology, TermName, TermPair
from kakehashi.alignment.terminology import SYNONYM, read_terminology
from kakehashi.extract.rdf.terms import XSD
from kakehashi.extract.sources.rdf_files import stream_rdf
from kakehashi.lexicon.walking import distances
from kakehashi.mapping.labels.analyser import Analyser
from kakehashi.mapping.labels.english import tokens

from .gold import ONTOLOGY, public_rows

HERE = Path(__file__).parent
_DECOYS = 0.14
SOURCE, TARGET = "source:", "target:"


@dataclass(frozen=True)
class Task:
    """Two vocabularies. A term's IRI is its side's prefix and a key, which equivalents share."""

    family: str
    source: Terminology
    target: Terminology
    parents: Mapping[str, Sequence[str]]
    """The keys that are directly above each key, whether or not either side says so."""

    @property
    def right(self) -> set[TermPair]:
        return {
            (place, self.target.places[other])
            for iri, place in self.source.places.items()
            if (other := TARGET + iri.removeprefix(SOURCE)) in self.target.places
        }

    def is_below(self, iri: str, other: str) -> bool:
        above = distances(iri.partition(":")[2], lambda key: self.parents.get(key, ()))
        return bool(above.get(other.partition(":")[2]))


def tasks(analyser: Analyser, seed: int) -> Iterator[Task]:
    """The written pairs are the same for every seed."""
    chance = random.Random(seed)
    properties = public_rows("wikidata")
    for languages in [("ja", "en")] * 48 + [("en", "en")] * 14 + [("ja", "ja")] * 2:
        yield _from_wikidata(properties, languages, chance)
    dbpedia = read_terminology("dbpedia", stream_rdf(ONTOLOGY))
    for whole in [dbpedia, builtin_terminology("schema", analyser, None)] * 12:
        yield _Copier(whole, analyser, chance).task()
    yield from _written()


def _task(family: str, ours: Sequence[Entity], theirs: Sequence[Entity], whole=()) -> Task:
    def side(prefix: str, entities: Sequence[Entity]) -> Terminology:
        def named(keys: Sequence[str]) -> list[str]:
            return [key if key.startswith(XSD) else prefix + key for key in keys]

        relations = ("parents", "domains", "ranges", "related")
        return Terminology(
            prefix,
            [
                replace(e, iri=prefix + e.iri, **{r: named(getattr(e, r)) for r in relations})
                for e in entities
            ],
        )

    parents: dict[str, list[str]] = {}
    for entity in whole or (*ours, *theirs):
        parents.setdefault(entity.iri, []).extend(entity.parents)
    return Task(family, side(SOURCE, ours), side(TARGET, theirs), parents)


def _halves(items: Sequence, chance: random.Random) -> tuple[list, list]:
    """Two selections of different sizes, which overlap by anything from a little to wholly."""
    shared = chance.choice([0.03, 0.08, 0.15, 0.3, 0.5, 0.8, 1, 1])
    ours_alone = (1 - shared) * chance.choice([0, 0.2, 0.5])
    drawn = [(chance.random(), item) for item in items]
    return (
        [item for draw, item in drawn if draw < shared + ours_alone],
        [item for draw, item in drawn if not shared <= draw < shared + ours_alone],
    )


def _from_wikidata(rows: list[dict], languages: tuple[str, str], chance: random.Random) -> Task:
    size = chance.choice([20, 50, 120, 300, 600])
    start = chance.randrange(len(rows) - 2 * size) if chance.random() < 0.5 else 0
    chosen = chance.sample(rows[start : start + 2 * size + 400], size)
    kind = chance.choice(["property", "property", "concept"])
    has_aliases, has_definitions = chance.random() < 0.35, chance.random() < 0.35
    # Two vocabularies seldom define a thing in the same words, unless one translates the other.
    parallel = chance.choice([0.3, 0.6, 1] if languages[0] != languages[1] else [0.3, 0.6])

    def entity(row: dict, language: str, reworded: float) -> Entity:
        names = [row[language], *row.get(f"{language}_aliases", ())[:3]]
        if len(names) > 1 and chance.random() < reworded:
            names = names[1:]
        aliases = [name for name in names[1:] if has_aliases and chance.random() < 0.6]
        defined = row if chance.random() < parallel else chance.choice(chosen)
        definition = defined.get(f"{language}_description") if has_definitions else None
        return Entity(
            row["id"],
            kind,
            [
                TermName(names[0], language),
                *(TermName(each, language, SYNONYM) for each in aliases),
            ],
            [definition] if definition else (),
        )

    ours, theirs = _halves(chosen, chance)
    reworded = chance.choice([0.1, 0.2, 0.5]) if languages[0] == languages[1] else 0
    return _task(
        f"wikidata {'-'.join(languages)}",
        [entity(row, languages[0], reworded) for row in ours],
        [entity(row, languages[1], 0) for row in theirs],
        [Entity(row["id"], kind, (), parents=row.get("subproperty_of", ())) for row in rows],
    )


class _Copier:
    """Makes two vocabularies of one, as two people might have modelled the same subject."""

    def __init__(self, whole: Terminology, analyser: Analyser, chance: random.Random) -> None:
        self._terms = {entity.iri: entity for entity in whole.entities}
        self._name = whole.name
        self._analyser = analyser
        self._chance = chance
        self._reworded = chance.choice([0.1, 0.2, 0.3, 0.5])
        self._rearranged = chance.choice([0, 0.15, 0.3, 0.5])

    def task(self) -> Task:
        chance, terms = self._chance, self._terms
        classes = [each for each in terms.values() if not each.is_property]
        size = chance.choice([30, 60, 150, 400])
        chosen: dict[str, None] = {}
        while len(chosen) < size:
            family = set(chance.choice(classes).parents)
            for each in [each for each in classes if family & set(each.parents)][: size // 4]:
                chosen |= dict.fromkeys(filter(terms.__contains__, self._above(each.iri)))
        properties = [e.iri for e in terms.values() if chosen.keys() & set(e.domains)]
        chosen |= dict.fromkeys(chance.sample(properties, min(len(properties), size // 2)))
        ours, theirs = map(self._copy, _halves(list(chosen), chance))
        theirs += self._decoys(ours, theirs)
        if chance.random() < 0.4:
            ours, theirs = map(self._as_thesaurus, (ours, theirs))
        return _task(f"copies of {self._name}", ours, theirs, list(terms.values()))

    def _as_thesaurus(self, entities: Sequence[Entity]) -> list[Entity]:
        """A thesaurus lists true synonyms, and also the narrower terms that it leaves out."""
        concepts = {e.iri: replace(e, kind="concept") for e in entities if not e.is_property}
        for term in self._terms.values():
            homes = [term.iri] if term.iri in concepts else term.parents[:1]
            for home in filter(concepts.__contains__, homes):
                names = concepts[home].names
                if len(names) < 4 and self._chance.random() < (0.8 if home == term.iri else 0.25):
                    synonym = TermName(term.label, "en", SYNONYM)
                    concepts[home] = replace(concepts[home], names=[*names, synonym])
        return list(concepts.values())

    def _decoys(self, ours: Sequence[Entity], theirs: Sequence[Entity]) -> list[Entity]:
        """Other things with names like those of our own terms, as a map has beside mapping."""
        taken = {entity.iri for entity in theirs}
        homes = [entity for entity in theirs if not entity.is_property]
        return [
            Entity(
                f"{entity.iri}-decoy",
                entity.kind,
                [TermName(name, "en")],
                parents=[self._chance.choice(homes).iri] * (not entity.is_property),
                domains=[self._chance.choice(homes).iri] * entity.is_property,
            )
            for entity in ours
            if homes and entity.iri not in taken and self._chance.random() < _DECOYS
            if (name := self._reworded_name(entity, self._chance.uniform(0, 0.72), is_decoy=True))
            if tokens(name) != tokens(entity.label)
        ]

    def _above(self, iri: str) -> dict[str, int]:
        return distances(iri, lambda each: self._terms[each].parents if each in self._terms else ())

    def _copy(self, iris: list[str]) -> list[Entity]:
        kept, chance = set(iris), self._chance
        classes = [iri for iri in iris if not self._terms[iri].is_property]

        def nearest(wanted: Sequence[str], but: str = "") -> list[str]:
            found = []
            for iri in wanted:
                above = [each for each in self._above(iri) if each in kept or each.startswith(XSD)]
                if above and chance.random() < self._rearranged / 2:
                    above = chance.choice(
                        [above[1:], [], chance.sample(classes, 1) if classes else []]
                    )
                found += above[:1]
            return sorted(set(found) - {but})

        return [
            replace(
                entity,
                names=[TermName(self._name_of(entity), "en")],
                definitions=(),
                parents=nearest(entity.parents, entity.iri),
                domains=nearest(entity.domains),
                ranges=nearest(entity.ranges),
                same_as=(),
            )
            for entity in map(self._terms.__getitem__, iris)
        ]

    def _name_of(self, entity: Entity) -> str:
        is_reworded = self._chance.random() < self._reworded / 2
        return self._reworded_name(entity, self._chance.random() if is_reworded else None)

    def _reworded_name(self, entity: Entity, how: float | None, *, is_decoy: bool = False) -> str:
        chance, lexicon = self._chance, self._analyser.lexicon
        words = tokens(entity.label) or [entity.label]
        around = [self._terms[i] for i in (*entity.parents, *entity.domains) if i in self._terms]
        context = tokens(around[0].label)[-1:] if around else []
        place = chance.randrange(len(words))
        if how is None:
            pass
        elif how < 0.3:
            senses = lexicon.senses(words[place])[:2]
            synonyms = lexicon.synset(chance.choice(senses)).lemmas[:4] if senses else ()
            words[place] = chance.choice(
                [w for w in synonyms if w != words[place]] or [words[place]]
            )
        elif how < 0.4:
            # A thing keeps its head. A poster is not a posting.
            if not is_decoy and not entity.is_property and place == len(words) - 1:
                return " ".join(words)
            known = lexicon.word(words[place])
            words[place] = chance.choice(known.relatives if known and known.relatives else words)
        elif how < 0.65:
            without = [word for word in words if word not in context]
            words = without if 0 < len(without) < len(words) else context + words
        elif how < 0.72:
            words = words[:place] + words[place + 1 :] or words
        elif how < 0.8:
            words[place] = words[place][:-2] if len(words[place]) > 6 else words[place]
        else:  # A synonym that no dictionary knows.
            words[place] = chance.choice(
                tokens(chance.choice([*self._terms.values()]).label) or words
            )
        return " ".join(words)


def _written() -> Iterator[Task]:
    text = (HERE / "vocabularies.txt").read_text("utf-8")
    for subject in re.split(r"^== .*\n", text, flags=re.MULTILINE)[1:]:
        parts = re.split(r"^-- ", subject, flags=re.MULTILINE)[1:]
        for ours, theirs in combinations(map(_vocabulary, parts), 2):
            is_english = ours[0].label.isascii() and theirs[0].label.isascii()
            yield _task("written en-en" if is_english else "written en-ja", ours, theirs)


def _vocabulary(text: str) -> list[Entity]:
    style, *lines = text.strip().splitlines()
    terms: dict[str, Entity] = {}

    def term(written: str, **known) -> Entity:
        name, _, key = written.partition("=")
        key = key or re.sub(r"[\W_]", "", name.lower())
        kind = "property" if known else "class" if style == "owl" else "concept"
        if known:
            return terms.setdefault(f"{name} ", Entity(f"p-{key}", kind, [TermName(name)], **known))
        return terms.setdefault(name, Entity(key, kind, [TermName(name)], parents=[]))

    for line in lines:
        head, sign, rest = re.fullmatch(r"(.*?)(?:(:| >) (.*))?", line).groups()
        first = term(head)
        for item in rest.split(", ") if rest else ():
            if sign == ":":
                name, value = item.split()
                is_data = value.isascii() and value[0].islower()
                ranges = [XSD + value if is_data else term(value).iri]
                term(name, domains=[first.iri], ranges=ranges, literal=is_data)
            else:
                term(item).parents.append(first.iri)
    return list(terms.values())
