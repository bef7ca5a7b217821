"""The concepts that a value may name, each with the features that its chance is made from."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ..mapping.labels.analyser import Analyser
from ..names.conventions import listed
from ..names.folding import fold, letters
from ..names.index import NameIndex, spelling_keys
from ..names.likeness import Likeness
from ..names.matcher import NameMatcher, script
from ..names.parsing import ParsedName, parse_name
from .model import Concept, Scheme
from .topics import TopicSpace

Features = dict[str, float]

_NEAREST = 10
_MOST_NAMESAKES = 200
_MOST_SUBJECTS, _MOST_NAMES = 20_000, 1_500
_SAMPLE = 60
_GRAVE = 0.8
_SHORT_LIST, _THESAURUS = 8, 80
"""Between these numbers of concepts, a list of choices turns into a thesaurus."""
_HIRAGANA = re.compile("[ぁ-ん]{2}")
_NUMBER = re.compile(r"\d+(?:\.0)?")
_CODED = re.compile(r"\(?([^\s:()]+)[\s:)]+(?:- )?(.+)|(.+?) ?\(([^\s()]+)\)")


class ConceptCandidate(NamedTuple):
    """A concept, and all that speaks for it and against it."""

    concept: Concept
    features: Features
    evidence: tuple[str, ...]
    is_in_conflict: bool = False


class _Entry(NamedTuple):
    """One name of a concept."""

    concept: Concept
    name: ParsedName
    is_label: bool


class ConceptFinder:
    """Finds a value's few candidates in one scheme."""

    def __init__(self, scheme: Scheme, analyser: Analyser) -> None:
        self._scheme = scheme
        self._entries = [
            _Entry(concept, parse_name(text), text in concept.labels)
            for concept in scheme.concepts
            for text in dict.fromkeys([*concept.labels, *concept.synonyms])
        ]
        self._names = [entry.name for entry in self._entries]
        self._matcher = NameMatcher(self._names, analyser=analyser)
        self._index = NameIndex(self._names, self._matcher)
        self._by_code: dict[str, list[Concept]] = defaultdict(list)
        for concept in scheme.concepts:
            for code in dict.fromkeys(map(fold, [concept.iri, *concept.codes])):
                self._by_code[code].append(concept)

    def certain(self, value: str) -> list[ConceptCandidate]:
        """The concepts that have the value itself as a code or a name, if any do.

        Only the best kind of sameness counts: a label beats a synonym, and "Turkey" beats "turkey".
        """
        name, typed = parse_name(value), " ".join(value.split())
        ranked: dict[tuple[bool, ...], dict[str, ConceptCandidate]] = defaultdict(dict)
        for concept, evidence in self._coded(typed):
            rank = typed in concept.codes, True, True, True
            ranked[rank][concept.iri] = ConceptCandidate(concept, {}, (evidence,))
        for entry in map(self._entries.__getitem__, self._index.same(name)[:_MOST_NAMESAKES]):
            likeness = self._matcher.compare(name, entry.name)
            if likeness.score == 1:
                is_typed = fold(entry.name.text) == fold(typed)
                rank = (
                    is_typed and entry.is_label and entry.name.text == typed,
                    is_typed,
                    entry.is_label,
                    False,
                )
                found = ConceptCandidate(entry.concept, {}, likeness.evidence)
                ranked[rank].setdefault(entry.concept.iri, found)
        return list(ranked[max(ranked)].values()) if ranked else []

    def possible(self, value: str) -> list[ConceptCandidate]:
        """The concepts that have a name like the value."""
        name = parse_name(value)
        if not any(map(str.isalpha, name.key)):
            return []
        trigrams = self._index.by_spelling.nearest(spelling_keys(name), 5 * _NEAREST)
        is_in_kanji = script(name) == 2 and not _HIRAGANA.search(value)
        best: dict[str, tuple[float, ConceptCandidate]] = {}
        for place in dict.fromkeys(self._near(name)):
            entry = self._entries[place]
            # 和泉市 is not 出水市, though the reading that is listed beside that one fits it too.
            if is_in_kanji and script(entry.name) == 1 and not entry.is_label:
                continue
            likeness, placed = self._likeness(name, entry)
            features = _name_features(likeness, name, entry) | {
                "trigrams": trigrams.get(place, 0),
                "placed": placed * likeness.score,
                **self._containment(name, entry.name),
                **self._topics.features(name, entry.name, entry.concept),
            }
            rank = likeness.score + features["topic"] / 4
            if rank > best.get(entry.concept.iri, (-1,))[0]:
                evidence = likeness.evidence
                if likeness.score < 0.5 < features["topic"]:
                    evidence += (f"“{value}” is used like “{entry.name.text}”",)
                is_in_conflict = any(each.factor < _GRAVE for each in likeness.conflicts)
                found = ConceptCandidate(entry.concept, features, evidence, is_in_conflict)
                best[entry.concept.iri] = rank, found
        return self._among_rivals([candidate for _, candidate in best.values()])

    def _near(self, name: ParsedName) -> Iterator[int]:
        """An index of meanings takes milliseconds a name to make, so a large scheme has none."""
        if len(self._names) <= (_MOST_SUBJECTS if self._topical else _MOST_NAMES):
            yield from self._index.candidates(name, _NEAREST)
            yield from self._topics.nearest(name, 2 * _NEAREST if self._topical else _NEAREST)
            return
        yield from self._index.candidates(name, _NEAREST, by_meaning=False)
        for wording in self._topics.wordings(name):
            yield from self._index.by_spelling.nearest(spelling_keys(parse_name(wording)), _NEAREST)

    @cached_property
    def _topics(self) -> TopicSpace:
        return TopicSpace(self._names, self._matcher, self._scheme)

    @cached_property
    def _topical(self) -> float:
        """How far the concepts are subjects and kinds, which may be put in other words, and not
        things with proper names."""
        labels = [entry.name for entry in self._entries if entry.is_label]
        sample = labels[:: math.ceil(len(labels) / _SAMPLE)]
        share = sum(map(self._topics.is_common, sample)) / len(sample)
        return min(1, max(0, (share - 0.25) / 0.45))

    @cached_property
    def _by_number(self) -> dict[str, list[Concept]]:
        """Spreadsheets drop the zeros before a code."""
        found: dict[str, list[Concept]] = defaultdict(list)
        for code, concepts in self._by_code.items():
            if code.isdecimal():
                found[code.lstrip("0")] += concepts
        return found

    def _coded(self, value: str) -> Iterator[tuple[Concept, str]]:
        key = fold(value)
        found = self._by_code.get(key, [])
        if not found and _NUMBER.fullmatch(key):
            found = self._by_number.get(key.removesuffix(".0").lstrip("0"), [])
        yield from ((each, f"“{value}” is its code") for each in found)
        if not found and (parts := _CODED.fullmatch(key)):
            code, label = parts[1] or parts[4], letters(parts[2] or parts[3])
            for each in self._by_code.get(code, ()):
                if label in map(letters, [*each.labels, *each.synonyms]):
                    yield each, f"“{value}” is its code and its name"

    def _likeness(self, name: ParsedName, entry: _Entry) -> tuple[Likeness, bool]:
        """A value may also name what its concept is under: 長崎県対馬市, or "Paris, Texas"."""
        alone = self._matcher.compare(name, entry.name)
        whole = _flattened(name)
        if bool(name.qualifier) != bool(entry.name.qualifier):
            # A qualifier may be one of the other name's words: "Virgin Islands (British)".
            flat = self._matcher.compare(whole, _flattened(entry.name))
            alone = flat if flat.score > alone.score - 0.1 * (alone.score > 0.9) else alone
        if alone.best.theirs < 0.8 or (alone.score > 0.9 and not name.qualifier):
            return alone, False
        for above in self._scheme.above(entry.concept)[:3]:
            for label in [*above.labels[:2], *above.codes[:1]]:
                both = self._matcher.compare(whole, parse_name(f"{label} {entry.name.text}"))
                if both.score > max(alone.score, 0.85):
                    return both, True
        return alone, False

    def _containment(self, name: ParsedName, other: ParsedName) -> Features:
        """Where one name is the other and some more words, what sort of words those are."""
        for side, whole, part in (("value", name, other), ("concept", other, name)):
            before, found, after = _spaced(whole).partition(_spaced(part))
            if not found or not part.key or not (rest := f"{before} {after}".split()):
                continue
            is_designator = all(word in listed("designators") for word in rest)
            is_office = not before.strip() and rest[-1].endswith(tuple(listed("offices")))
            is_place = not before.strip() and self._topics.is_place(" ".join(rest))
            return {
                f"{side}_holds": 1,
                f"{side}_begins_with": not before.strip(),
                f"{side}_ends_with": not after.strip(),
                f"{side}_adds_designators": is_designator,
                f"{side}_adds_office": is_office and not is_designator,
                f"{side}_adds_place": is_place,
            }
        cores = [
            [w for w in each.words if w not in listed("designators")] for each in (name, other)
        ]
        return {"same_but_for_designators": bool(cores[0]) and sorted(cores[0]) == sorted(cores[1])}

    def _among_rivals(self, found: Sequence[ConceptCandidate]) -> list[ConceptCandidate]:
        """Add how each stands beside the others, and file its features by the kind of scheme."""
        for key in ("likeness", "trigrams", "topic"):
            first, second, *_ = [*sorted((c.features[key] for c in found), reverse=True), 0, 0]
            for each in found:
                own = each.features[key]
                each.features[f"{key}_lead"] = (own - second) * (own == first)
        size = math.log(len(self._scheme.concepts) / _SHORT_LIST, _THESAURUS / _SHORT_LIST)
        shares = {"all": 1, "names": 1 - self._topical, "lists": 1 - min(1, max(0, size))}
        filed = []
        for each in found:
            translated = each.features.pop("translated")
            groups = shares | {
                "translated": translated,
                "translated names": translated * shares["names"],
                "subjects": (1 - translated) * self._topical * (1 - shares["lists"]),
            }
            features = {
                f"{group}: {key}": share * value
                for group, share in groups.items()
                for key, value in each.features.items()
                if share and value
            }
            filed.append(each._replace(features=features))
        return filed


def _flattened(name: ParsedName) -> ParsedName:
    """With its qualifier among its words."""
    words = (*name.words, *name.qualifier.split())
    key = name.key + letters(name.qualifier)
    return replace(name, words=words, key=key, qualifier="") if name.qualifier else name


def _spaced(name: ParsedName) -> str:
    """Such that one is in another only as whole words, unless they are Japanese."""
    return "".join(f" {word} " if word.isascii() else word for word in name.words)


def _name_features(likeness: Likeness, name: ParsedName, entry: _Entry) -> Features:
    best, spelling, score = likeness.best, likeness.spelling, likeness.score
    return {
        "constant": 1,
        "translated": name.is_japanese != entry.name.is_japanese,
        "likeness": score,
        "close": max(0, score - 0.6) / 0.4,
        "very_close": max(0, score - 0.85) / 0.15,
        "spelling": likeness.spelling.score,
        "meaning": likeness.meaning.score,
        "sound": likeness.sound.score,
        "alias": likeness.alias.score,
        "synonym": score * (not entry.is_label),
        "value_covered": best.ours,
        "concept_covered": best.theirs,
        "value_says_more": bool(best.our_strays) and not best.their_strays,
        "concept_says_more": bool(best.their_strays) and not best.our_strays,
        "both_say_more": bool(best.our_strays and best.their_strays),
        "value_qualified": score * (bool(name.qualifier) and any(likeness.conflicts)),
        "slip": spelling.score
        * (bool(spelling.ties) and not spelling.our_strays + spelling.their_strays),
    }
