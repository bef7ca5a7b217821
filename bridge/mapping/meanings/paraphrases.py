"""A heading or a field's name as a few phrases: as it was typed, and in the base's own words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby, product
from typing import NamedTuple

from ..runs import Array
from .base import LOOSE, SILENT, WORDS
from .vectors import normalised
from .words import NameWord, WordSplitter

MOST_WORDS = 10
_MOST_PHRASES = 6
_LONGEST_WORDING = 5
_REWORDED = 0.93
"""What a meaning counts for when a word had to be changed for its synonym to find it."""
_WITHOUT_ASIDE, _LAST_LEVEL, _ASIDE_ALONE = 0.92, 0.88, 0.75
_LIGHT = 0.5
"""The weight up to which a word only says what sort of value follows."""

_ASIDE = re.compile(r"[(（\[【〔《〈<]([^()（）\[\]【】〔〕《》〈〉<>]*)[)）\]】〕》〉>]")
_LEVEL = re.compile(r" / |[:：]|\.(?=[A-Za-z_]{3})|__")
_UNITS = frozenset(WORDS["units"].split())
_COUNTING = frozenset(WORDS["counting"].split())
FORMS: dict[str, str] = {word: form for form, row in WORDS["forms"].items() for word in row.split()}
_ASKING = frozenset(WORDS["asking"].split())


class Paraphrase(NamedTuple):
    """One way to say a name, with its head last, and how surely it is what the name says."""

    words: tuple[NameWord, ...]
    weight: float


@dataclass(frozen=True, eq=False)
class NameMeaning:
    """All that is known of one heading, or of one name of a field."""

    phrases: Sequence[Paraphrase]
    """The first is as it was typed."""
    meanings: Mapping[str, float]
    """The meanings of the whole, or of all but its lightest words."""
    parts: Mapping[str, float]
    """The meanings of any of its stretches, each with how surely, times its share of the whole."""
    kind: str
    """The kind of value that it calls for, or ""."""

    @cached_property
    def senses(self) -> set[str]:
        """What its words surely stand for."""
        words = (word for phrase in self.phrases[:3] for word in phrase.words)
        return {name for word in words for name, sure in word.senses.items() if sure > 0.8}

    @cached_property
    def weight(self) -> float:
        return sum(word.weight for word in self.phrases[0].words)

    @cached_property
    def is_plain(self) -> bool:
        """Whether a table on any subject may have it."""
        return any(all(word.is_plain for word in each.words) for each in self.phrases[:2])

    @cached_property
    def form(self) -> str:
        """One of the `forms` of `words.toml` by its head, as "code" for "owner ID", or ""."""
        if self.kind == "flag":
            return "flag"
        for phrase in self.phrases[:2]:
            heads = [word.text for word in phrase.words if not word.text.isdigit()][-1:]
            if heads and heads[0] in FORMS:
                return FORMS[heads[0]]
        return ""

    @cached_property
    def vector(self) -> Array:
        return normalised(sum(vector_of(each.words) * each.weight**4 for each in self.phrases))  # type: ignore[arg-type]


class Paraphraser:
    """Finds the wordings of the base in a text, and says the text again with their names."""

    def __init__(self, words: WordSplitter) -> None:
        self.words = words
        self._base = words.base
        self.read = lru_cache(20_000)(self._read)
        self._named = lru_cache(20_000)(self._words_of_name)

    def prose(self, text: str) -> list[NameWord]:
        """The words of a definition or a value, each longer wording also as one word."""
        stems = [each for each in self.words.stems(text) if each not in SILENT]
        found = []
        for start, each in enumerate(stems):
            found.append(self.words.word(each))
            for end in range(start + 2, min(len(stems), start + 3) + 1):
                names = self._base.of(stems[start:end])
                found += (w for name in names if names[name] > LOOSE for w in self._named(name))
        return found

    def _read(self, text: str) -> NameMeaning:
        phrases: dict[tuple[str, ...], Paraphrase] = {}
        meanings: dict[str, float] = {}
        parts: dict[str, float] = {}
        kinds = []
        for part, share in _parts(text):
            typed = self.words.stems(part)
            if not (stems := _head_last(typed)) or (share < 1 and _UNITS.issuperset(stems)):
                continue
            spans = self._spans(stems)
            found = [Paraphrase(tuple(map(self.words.word, stems)), 1), *self._said(stems, spans)]
            for words, weight in found:
                key = tuple(word.text for word in words)
                if key not in phrases or phrases[key].weight < weight * share:
                    phrases[key] = Paraphrase(words[-MOST_WORDS:], weight * share)
                elif words[0] is not self.words.word(key[0]):
                    phrases[key] = phrases[key]._replace(words=words[-MOST_WORDS:])
            for name, strength in self._whole(stems, spans):
                meanings[name] = max(strength * share, meanings.get(name, 0))
            weights = [self.words.word(each).weight for each in stems]
            for (start, end), names in spans.items():
                size = share * (sum(weights[start:end]) / sum(weights)) ** 0.5
                parts |= {n: max(x * size, parts.get(n, 0)) for n, x in names.items()}
            kinds.append("flag" if typed[0] in _ASKING and typed[1:] else self._kind(stems, spans))
        best = sorted(phrases.values(), key=lambda phrase: -phrase.weight)[:_MOST_PHRASES]
        kind = next(filter(None, [*kinds[1:2], *kinds[:1]]), "")
        return NameMeaning(best or [Paraphrase((self.words.word(text),), 1)], meanings, parts, kind)

    def _spans(self, stems: Sequence[str]) -> dict[tuple[int, int], dict[str, float]]:
        """The meanings of each stretch of words, by its start and end."""
        synonyms = [
            [each, *[name for name, sure in self.words.meanings(each).items() if sure > LOOSE][:3]]
            for each in stems
        ]
        spans = {}
        for start in range(len(stems)):
            for end in range(start + 1, min(len(stems), start + _LONGEST_WORDING) + 1):
                stretch = stems[start:end]
                found = dict(
                    self._base.of(stretch) if stretch[1:] else self.words.meanings(*stretch)
                )
                if 1 < end - start < 4 and max(found.values(), default=0) <= LOOSE:
                    for words in product(*synonyms[start:end]):
                        for name, sure in self._base.of(" ".join(words).split()).items():
                            found[name] = max(sure * _REWORDED, found.get(name, 0))
                if found:
                    spans[start, end] = found
        return spans

    def _said(
        self, stems: Sequence[str], spans: Mapping[tuple[int, int], Mapping[str, float]]
    ) -> list[Paraphrase]:
        """The ways to cover the words with the fewest wordings, each under its meaning's name."""
        ways: list[list[tuple[int, Paraphrase]]] = [[(0, Paraphrase((), 1))]]
        for end in range(1, len(stems) + 1):
            found = []
            for start in range(max(0, end - _LONGEST_WORDING), end):
                names = spans.get((start, end), {}).items()
                options = [(self._named(name), sure) for name, sure in names if sure > LOOSE]
                if start == end - 1 and not options:
                    options = [((self.words.word(stems[start]),), 1)]
                for (count, before), (words, sure) in product(ways[start], options):
                    # A wording with several meanings is less sure of each.
                    weight = before.weight * (sure / len(options) ** 0.1) ** 0.5
                    found.append((count + 1, Paraphrase((*before.words, *words), weight)))
            fewest = min(count for count, _ in found)
            kept = (way for way in found if way[0] == fewest)
            ways.append(sorted(kept, key=lambda way: -way[1].weight)[: _MOST_PHRASES - 2])
        return [phrase for _, phrase in ways[-1]]

    def _whole(
        self, stems: Sequence[str], spans: Mapping[tuple[int, int], Mapping[str, float]]
    ) -> Iterator[tuple[str, float]]:
        weights = [self.words.word(each).weight for each in stems]
        for (start, end), names in spans.items():
            rest = [*weights[:start], *weights[end:]]
            if max(rest, default=0) <= min(_LIGHT, sum(weights[start:end]) - 0.01):
                share = max(0, 1 - sum(rest) / 2)
                yield from ((name, sure * share) for name, sure in names.items())

    def _kind(
        self, stems: Sequence[str], spans: Mapping[tuple[int, int], Mapping[str, float]]
    ) -> str:
        """The kind of the longest wording at the end, if its meanings agree on one."""
        end = len(stems) - (len(stems) > 1 and stems[-1].isdigit())
        for start in range(end):
            if names := [name for name, x in spans.get((start, end), {}).items() if x > LOOSE]:
                known = self._base.kinds
                kinds = {known.get(name) or known.get(name.split()[-1], "") for name in names}
                return kinds.pop() if len(kinds) == 1 else ""
        return ""

    def _words_of_name(self, name: str) -> tuple[NameWord, ...]:
        """Each word stands for the whole meaning too, so "number" can meet all "house number"."""
        words = map(self.words.word, name.split())
        return tuple(
            replace(word, senses={**word.senses, name: 1}) if " " in name else word
            for word in words
        )


def vector_of(words: Sequence[NameWord]) -> Array:
    """The direction of some words together. There must be at least one."""
    return normalised(
        sum((word.vector * word.weight for word in words[1:]), words[0].vector * words[0].weight)
    )


def _parts(text: str) -> Iterator[tuple[str, float]]:
    """A text, and the parts of it that may say all that it does."""
    yield text, 1
    if asides := _ASIDE.findall(text):
        yield _ASIDE.sub(" ", text), _WITHOUT_ASIDE
        yield asides[-1], _ASIDE_ALONE
    elif len(levels := _LEVEL.split(text)) > 1:
        yield levels[-1], _LAST_LEVEL


def _head_last(stems: Sequence[str]) -> list[str]:
    """ "Date of birth" as "birth date", and "no. of beds" as "bed count", without a last unit."""
    words = [word for word, _ in groupby(stems)]
    while len(words) > 1 and words[-1] in _UNITS:
        words.pop()
    if "of" in words[1:-1]:
        cut = words.index("of", 1)
        head = ["count"] if words[cut - 1] in _COUNTING else [words[cut - 1]]
        words = [*words[cut + 1 :], *words[: cut - 1], *head]
    return ([each for each in words if each not in SILENT] or words)[-2 * MOST_WORDS :]
