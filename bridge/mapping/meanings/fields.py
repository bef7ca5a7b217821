"""A user's fields, read like headings and laid out as arrays, to compare a heading with all."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from urllib.parse import unquote

import numpy as np

from ...data import knowledge
from ...lexicon import Definition
from ...lexicon.vocabulary import split_iri
from ..labels.forms import form_of
from ..runs import Array
from .base import LOOSE, WORDS, stem, tokens
from .likeness import TargetWords
from .paraphrases import MOST_WORDS, NameMeaning, Paraphrase, Paraphraser, vector_of
from .structure import TargetStructure
from .vectors import normalised
from .words import NameWord

_MOST_NAMES = 6
_DEFINITION_LETTERS, _DEFINITION_WORDS = 400, 48
_MOST_LISTED = 2_000
_LISTED_READ = 12
_RANGES: dict[str, str] = {
    name: kind for kind, row in WORDS["kinds"].items() for name in row.get("ranges", "").split()
}
_CUES = {kind: re.compile(row["cue"], re.I) for kind, row in WORDS["kinds"].items() if "cue" in row}
_LEAD = 80
"""How much of a definition says what kind of value it is about."""
NAMED, _SHORTENED = 8, 5
"""How many phrases a field has for its names, and for its shorthands."""
_TYPICAL: dict[str, str] = knowledge("meanings/values")
_NOISE = re.compile(r"https?://\S+|<[^<>]*>")
_CODE = re.compile(r"[A-Za-z]{0,8}[_-]?\d{2,}|[A-Za-z]\d")


@dataclass(frozen=True, eq=False)
class TargetField:
    """One property of a user's vocabulary, or one field of a layout."""

    term: Definition
    names: Sequence[str]
    wordings: Sequence[NameMeaning]
    """One for each name."""
    definition: Sequence[NameWord]
    listed: frozenset[str]
    """Its allowed values and examples, as `spelling` gives them."""
    typical: frozenset[str]
    """The values that its meanings often have."""

    @property
    def declared_kind(self) -> str:
        """The kind of value that its type calls for, or ""."""
        names = (split_iri(each)[1].lower() for each in self.term.ranges)
        return next(filter(None, map(_RANGES.get, names)), "")

    @property
    def kind(self) -> str:
        """The kind of value that its name, its type or its definition calls for, or ""."""
        defined = (kind for kind, cue in _CUES.items() if cue.search(self.term.comment[:_LEAD]))
        named = (each.kind for each in self.wordings[::-1])
        return next(filter(None, (self.declared_kind, *named, *defined)), "")


class FieldIndex:
    """The fields of one target. An array's first axis is over the fields, or over their phrases."""

    def __init__(self, terms: Iterable[Definition], reader: Paraphraser) -> None:
        self.reader = reader
        self.fields = [_field(term, reader) for term in terms]
        own_names = [reader.words.stems(each.names[-1]) for each in self.fields]
        self.structure = TargetStructure(own_names, [each.term.domains for each in self.fields])
        self.shorthands = [list(map(reader.read, each)) for each in self.structure.shorthands]
        rows = list(map(_phrases, self.fields, self.shorthands))
        phrases = [list(dict.fromkeys(row)) for row in rows]
        self.phrases: list[Paraphrase] = [each for own in phrases for each in own]
        self.owners = np.repeat(np.arange(len(phrases)), list(map(len, phrases)))
        """The field of each phrase."""
        self.starts = np.searchsorted(self.owners, np.arange(len(phrases)))
        places = [list(map(own.index, row)) for own, row in zip(phrases, rows, strict=True)]
        self.phrases_of = self.starts[:, None] + np.array(places)
        """Each field's `NAMED` phrases, those of its shorthands, and its own name as typed."""
        named = [word for each in self.phrases for word in each.words]
        defining = (word for each in self.fields for word in each.definition)
        self.words = TargetWords([*named, *defining], reader.words)
        self.phrase_words = self.words.places([each.words for each in self.phrases], MOST_WORDS)
        self.phrase_weights = np.array([each.weight for each in self.phrases], np.float32)
        self.lengths = np.array([len(each.words) for each in self.phrases])
        self.defining_words = self.words.places(
            [each.definition for each in self.fields], _DEFINITION_WORDS
        )
        uses = Counter(t for own in phrases for t in {w.text for p in own for w in p.words})
        rarity = [1 / (1 + 0.5 * math.log(uses[word.text] or 1)) for word in self.words.all]
        self.rarities = np.array([*rarity, 0], np.float32)
        """For each word, how well it picks out one field by name."""
        self.name_vectors = np.array(
            [normalised(np.sum([w.vector for w in f.wordings], axis=0)) for f in self.fields]
        )
        self.definition_vectors = self._definition_vectors()
        self.listed_vectors = np.array(
            [self.vector_of_values(_listed(f.term)) for f in self.fields]
        )
        self.spelt: dict[str, list[int]] = defaultdict(list)
        self.meanings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self.short_meanings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self.parts: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self.grams: dict[str, list[int]] = defaultdict(list)
        self.initials: dict[str, list[int]] = defaultdict(list)
        for place, field in enumerate(self.fields):
            self._post(place, field)
        self.has_meaning = np.array(
            [max([0, *(x for w in f.wordings for x in w.meanings.values())]) for f in self.fields]
        )
        self.subject_vector = normalised(
            subject_vector(named, reader) + 0.5 * subject_vector(self.words.all, reader)
        )
        self.group_mentions = self._group_mentions()
        self._subjects = self._subject_shares()
        self.gram_counts = np.array([len(grams(each.names[0])) for each in self.fields])

    def topicality(self, meaning: str) -> float:
        """From 0 to 1, how much the target is about the subject of a meaning."""
        return max(self._subjects.get(each, 0) for each in self.reader.words.base.subjects[meaning])

    def _group_mentions(self) -> Array:
        mentions: Counter[str] = Counter()
        things = self.structure.things
        for field, thing in zip(self.fields, things, strict=True):
            words = (*field.wordings[-1].phrases[0].words, *field.definition)
            mentions.update({word.text for word in words} - {thing})
        found = np.array([mentions[each] for each in things]) * (self.structure.sizes > 0)
        shares: Array = found / (1 + found.max())
        return shares

    def _subject_shares(self) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for name, fields in self.parts.items():
            for subject in self.reader.words.base.subjects[name] - {"general"}:
                totals[subject] += max(strength for _, strength in fields) ** 4
        return {subject: total / max(totals.values()) for subject, total in totals.items()}

    def vector_of_values(self, values: Sequence[str]) -> Array:
        vectors = map(self._vector_of_value, values[:_LISTED_READ])
        return normalised(sum(vectors, self.reader.words.vectors.zero))

    def _vector_of_value(self, text: str) -> Array:
        words = [] if any(map(str.isdigit, text)) else self.reader.prose(text[:40])
        return vector_of(words) if words else self.reader.words.vectors.zero

    def _post(self, place: int, field: TargetField) -> None:
        for key in {spelling(text) for name in field.names for text in (name, form_of(name).text)}:
            self.spelt[key].append(place)
        for wording in field.wordings:
            for name, strength in wording.meanings.items():
                self.meanings[name].append((place, strength))
                for letters in self.reader.words.base.initials.get(name, ()):
                    self.initials[letters].append(place)
            for name, strength in wording.parts.items():
                self.parts[name].append((place, strength))
            if len(words := wording.phrases[0].words) > 1:
                self.initials["".join(word.text[0] for word in words)].append(place)
        for wording in self.shorthands[place]:
            for name, strength in wording.meanings.items():
                self.short_meanings[name].append((place, strength))
        for gram in grams(field.names[0]):
            self.grams[gram].append(place)

    def _definition_vectors(self) -> Array:
        """A word counts for less the later it comes, and the more definitions have it."""
        uses = Counter(t for f in self.fields for t in {word.text for word in f.definition})
        found = np.zeros_like(self.name_vectors)
        for row, field in zip(found, self.fields, strict=True):
            for place, word in enumerate(field.definition):
                rarity = math.log((1 + len(self.fields)) / uses[word.text])
                row += word.vector * (word.weight * rarity / (1 + place / 8))
            row[:] = normalised(row)
        return found


def subject_vector(words: Iterable[NameWord], reader: Paraphraser) -> Array:
    """What some words are about, without those that any table has."""
    counts = Counter(word for word in words if not word.is_plain)
    vectors = (word.vector * count**0.5 for word, count in counts.items())
    return normalised(sum(vectors, reader.words.vectors.zero))


def spelling(text: str) -> str:
    """What two names share if they differ only in case, width, punctuation or plurals."""
    return stem("".join(map(stem, tokens(text)))) or text.strip()


def grams(text: str) -> set[str]:
    """A name's runs of three letters, and its kanji and kana alone and in pairs."""
    key = spelling(text)
    if key.isascii():
        return {f" {key} "[start : start + 3] for start in range(len(key))}
    return {key[start : start + length] for length in (1, 2) for start in range(len(key))}


def _field(term: Definition, reader: Paraphraser) -> TargetField:
    local = unquote(term.name)
    is_code = term.labels and _CODE.fullmatch(local) and local not in term.labels
    names = list(dict.fromkeys([*term.labels[:_MOST_NAMES], *([] if is_code else [local])]))
    definition = reader.prose(_NOISE.sub(" ", term.comment)[:_DEFINITION_LETTERS])
    wordings = list(map(reader.read, names))
    meanings = {name for each in wordings for name, x in each.parts.items() if x > LOOSE}
    typical = (value for name in meanings for value in _TYPICAL.get(name, "").split(", "))
    return TargetField(
        term,
        names,
        wordings,
        definition[:_DEFINITION_WORDS],
        frozenset(map(spelling, _listed(term))),
        frozenset(map(spelling, filter(None, typical))),
    )


def _phrases(field: TargetField, shorthands: Sequence[NameMeaning]) -> list[Paraphrase]:
    """A row of `phrases_of`. A field with too few has its first again."""

    def best(wordings: Sequence[NameMeaning], count: int) -> list[Paraphrase]:
        by_turns = zip_longest(*(each.phrases for each in wordings))
        found = [phrase for turn in by_turns for phrase in turn if phrase]
        return [*found, *[field.wordings[0].phrases[0]] * count][:count]

    own = field.wordings[-1].phrases[0]
    return [*best(field.wordings, NAMED), *best(shorthands, _SHORTENED), own]


def _listed(term: Definition) -> list[str]:
    return [*term.allowed[:_MOST_LISTED], *term.examples[:_LISTED_READ]]
