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
from ..names.folding import fold, letters
from ..names.index import NameIndex, spelling_keys
from ..names.likeness import Likeness
from ..names.matcher import NameMatcher
from ..names.parsing import ParsedName, parse_name
from .model import Concept, Scheme
from .topics import TopicSpace

Features = dict[str, float]

_NEAREST = 10
_MOST_NAMESAKES = 200
_SAMPLE = 60
_NUMBER = re.compile(r"\d+(?:\.0)?")
_CODED = re.compile(r"\(?([^\s:()]+)[\s:)]+(?:- )?(.+)|(.+?) ?\(([^\s()]+)\)")


class ConceptCandidate(NamedTuple):
    """A concept, and all that speaks for it and against it."""

    concept: Concept
    features: Features
    evidence: tuple[str, ...]


class _Entry(NamedTuple):
    """One name of a concept."""

    concept: Concept
    name: ParsedName
    is_label: bool


class CandidateFinder:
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
        near = self._topics.nearest(name, _NEAREST)
        best: dict[str, tuple[float, ConceptCandidate]] = {}
        for place in dict.fromkeys([*self._index.candidates(name, _NEAREST), *near]):
            entry = self._entries[place]
            likeness, placed = self._likeness(name, entry)
            features = _name_features(likeness, name, entry) | {
                "trigrams": trigrams.get(place, 0),
                "placed": placed * likeness.score,
                **self._topics.features(name, entry.name, entry.concept),
            }
            rank = likeness.score + features["topic"] / 4
            if rank > best.get(entry.concept.iri, (-1,))[0]:
                evidence = likeness.evidence
                if likeness.score < 0.5 < features["topic"]:
                    evidence += (f"“{value}” is used like “{entry.name.text}”",)
                best[entry.concept.iri] = rank, ConceptCandidate(entry.concept, features, evidence)
        return self._among_rivals([candidate for _, candidate in best.values()], name)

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
        if alone.best.theirs < 0.8 or (alone.score > 0.9 and not name.qualifier):
            return alone, False
        whole = replace(parse_name(" ".join([*name.words, name.qualifier])), text=name.text)
        for above in self._scheme.above(entry.concept)[:3]:
            for label in [*above.labels[:2], *above.codes[:1]]:
                both = self._matcher.compare(whole, parse_name(f"{label} {entry.name.text}"))
                if both.score > max(alone.score, 0.85):
                    return both, True
        return alone, False

    def _among_rivals(
        self, found: Sequence[ConceptCandidate], name: ParsedName
    ) -> list[ConceptCandidate]:
        """Add how each stands beside the others, and file its features by the kind of scheme."""
        for key in ("likeness", "trigrams", "topic"):
            first, second, *_ = [*sorted((c.features[key] for c in found), reverse=True), 0, 0]
            for each in found:
                own = each.features[key]
                each.features[f"{key}_lead"] = (own - second) * (own == first)
        shares = {"topics": self._topical, "names": 1 - self._topical}
        filed = []
        for each in found:
            translated = each.features.pop("translated")
            groups = shares | {f"translated {k}": v * translated for k, v in shares.items()}
            features = {
                f"{group}: {key}": share * value
                for group, share in groups.items()
                for key, value in each.features.items()
                if share and value
            }
            filed.append(each._replace(features=features))
        return filed


def _name_features(likeness: Likeness, name: ParsedName, entry: _Entry) -> Features:
    best, score = likeness.best, likeness.score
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
        "conflict": 1 - math.prod(each.factor for each in likeness.conflicts),
    }
