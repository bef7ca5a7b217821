"""How alike two terms' names are."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..data import knowledge
from ..mapping.labels.phrases import Slot
from .model import TermPair
from .near_words import NearWords
from .side import Side
from .wordings import Wording, folded

_NEGATIONS = frozenset(knowledge("alignment")["negations"].split())
_MARK = re.compile(r"\d+|[a-z]")
_TAKEN_FOR_GRANTED = 0.85
"""How far a word counts as matched if only the other term's parent, domain or range has it."""
MATCHED = 0.5
_INITIALS = 0.95


class Likeness(NamedTuple):
    """The closest two wordings of two terms."""

    score: float
    ours: Wording
    theirs: Wording
    our_matches: list[float]
    """How well each of our words is matched."""
    their_matches: list[float]


class NamePairFeatures(NamedTuple):
    """What the names say of a pair. Each is from 0 to 1."""

    likeness: float = 0
    worse_cover: float = 0
    """The share that is matched of the name that is matched less."""
    likeness_in_place: float = 0
    """The likeness, with the words forgiven that the other term's surroundings supply."""
    weakest_word: float = 0
    synonyms: float = 0
    """They are the same, or are words or phrases of WordNet's with a sense in common."""
    same_common_word: float = 0
    """Two concepts are the same single word, by how many senses it has."""
    labels_differ: float = 0
    """Concepts match by their other names, among which a thesaurus also lists narrower terms."""
    heads_differ: float = 0
    forms_differ: float = 0
    """The heads of two classes or concepts only share a root, as "poster" and "posting" do."""
    words_differ: float = 0
    """Each has a word that the other lacks."""
    marks_differ: float = 0
    """Each has a number or a letter that the other lacks, or only one is negated."""
    directions_differ: float = 0
    other_languages_agree: float = 0
    other_languages_differ: float = 0


class Names:
    """Compares the names of a source term and a target term."""

    def __init__(self, source: Side, target: Side, ties: NearWords) -> None:
        self._source, self._target, self._ties = source, target, ties
        self._likenesses: dict[TermPair, Likeness | None] = {}

    def likeness(self, pair: TermPair) -> Likeness | None:
        """None if either term has no words."""
        if pair not in self._likenesses:
            found = (
                self._compared(ours, theirs)
                for ours in self._source.wordings[pair[0]]
                for theirs in self._target.wordings[pair[1]]
            )
            self._likenesses[pair] = max(found, key=lambda each: each.score, default=None)
        return self._likenesses[pair]

    def forget(self, words: set[Slot]) -> None:
        """Compare again the source terms that have these words, whose ties have changed."""
        stale = {place for place, each in enumerate(self._source.words) if words.intersection(each)}
        self._likenesses = {k: v for k, v in self._likenesses.items() if k[0] not in stale}

    def features(self, pair: TermPair) -> NamePairFeatures:
        a, b = pair
        agree, differ = self._other_languages(pair)
        if (found := self.likeness(pair)) is None:
            return NamePairFeatures(other_languages_agree=agree, other_languages_differ=differ)
        score, ours, theirs, our_matches, their_matches = found
        source, target, ties = self._source, self._target, self._ties
        covers = _cover(ours, our_matches, source), _cover(theirs, their_matches, target)
        in_place = _harmonic(
            _cover(
                ours, _forgiven(ours, our_matches, ties.forward, target.surroundings[b]), source
            ),
            _cover(
                theirs,
                _forgiven(theirs, their_matches, ties.backward, source.surroundings[a]),
                target,
            ),
        )
        same = min(covers) > 0.999 and ours.is_japanese == theirs.is_japanese
        same &= ours.is_literal and theirs.is_literal
        kinds = {source.entities[a].kind, target.entities[b].kind}
        is_thing, is_concept = "property" not in kinds, "concept" in kinds
        senses = len(ours.words[0].senses) if len(ours.words) == 1 else 0
        return NamePairFeatures(
            likeness=score,
            worse_cover=min(covers),
            likeness_in_place=max(0, in_place - 0.4) / 0.6 * ours.weight * theirs.weight,
            weakest_word=min(*our_matches, *their_matches),
            synonyms=same or not source.senses[a].isdisjoint(target.senses[b]),
            same_common_word=is_concept * same * senses / (senses + 3),
            labels_differ=is_concept * score * sum(x.name.weight < 1 for x in (ours, theirs)) / 2,
            heads_differ=is_thing * score * (1 - min(our_matches[-1], their_matches[-1])),
            forms_differ=is_thing and self._share_only_a_root(ours.words[-1], theirs.words[-1]),
            words_differ=min(our_matches) < MATCHED and min(their_matches) < MATCHED,
            marks_differ=_marks_differ(found),
            directions_differ=score * (ours.backwards != theirs.backwards),
            other_languages_agree=agree,
            other_languages_differ=differ,
        )

    def evidence(self, pair: TermPair) -> Iterator[str]:
        if shared := self._shared_names(pair):
            yield f"both are called “{shared[0]}”"
        found = self.likeness(pair)
        if found is None or not found.score:
            return
        ours, theirs = found.ours.name.text, found.theirs.name.text
        if folded(ours) == folded(theirs):
            yield from () if ours in shared[:1] else [f"both are called “{ours}”"]
            return
        words = dict.fromkeys(filter(None, (self._tie(w, found.theirs) for w in found.ours.words)))
        how = f": {', '.join(words)}" if words else ""
        is_whole = min(*found.our_matches, *found.their_matches) > 0
        yield f"“{ours}” {'matches' if is_whole else 'partly matches'} “{theirs}”{how}"

    def _tie(self, word: Slot, other: Wording) -> str:
        tied = self._ties.forward[word]
        match = max(other.words, key=lambda each: tied.get(each, 0))
        if match not in tied or match.text == word.text:
            return ""
        first, second = (word, match) if (word, match) in self._ties.how else (match, word)
        how = self._ties.how[first, second]
        if (
            how in ("is", "is a form of", "is derived like")
            and not (word.text + match.text).isascii()
        ):
            return f"{word.text} translates as {match.text if match.text.isascii() else match.word}"
        return f"{first.text} {how} {second.text}"

    def _compared(self, ours: Wording, theirs: Wording) -> Likeness:
        our_matches, their_matches = [0.0] * len(ours.words), [0.0] * len(theirs.words)
        for i, word in enumerate(ours.words):
            tied = self._ties.forward[word]
            for j, other in enumerate(theirs.words):
                if other in tied:
                    our_matches[i] = max(our_matches[i], tied[other])
                    their_matches[j] = max(their_matches[j], tied[other])
        if len(ours.words) != len(theirs.words) and 0 in our_matches and 0 in their_matches:
            _join(ours, theirs, our_matches, their_matches)
            _join(theirs, ours, their_matches, our_matches)
        if not any(our_matches):
            return Likeness(0, ours, theirs, our_matches, their_matches)
        score = _harmonic(
            _cover(ours, our_matches, self._source), _cover(theirs, their_matches, self._target)
        )
        return Likeness(
            score * ours.weight * theirs.weight, ours, theirs, our_matches, their_matches
        )

    def _share_only_a_root(self, ours: Slot, theirs: Slot) -> bool:
        how = self._ties.how.get((ours, theirs)) or self._ties.how.get((theirs, ours))
        return how in ("is a form of", "is derived like", "is spelt like") and bool(
            ours.senses and theirs.senses
        )

    def _shared_names(self, pair: TermPair) -> list[str]:
        """Our names in other languages that the other term has too."""
        shared = self._source.foreign[pair[0]] & self._target.foreign[pair[1]]
        names = self._source.entities[pair[0]].names if shared else ()
        return [name.text for name in names if (name.language, folded(name.text)) in shared]

    def _other_languages(self, pair: TermPair) -> tuple[float, float]:
        ours, theirs = self._source.foreign[pair[0]], self._target.foreign[pair[1]]
        languages = {each for each, _ in ours} & {each for each, _ in theirs}
        agreeing = {each for each, _ in ours & theirs}
        return len(agreeing) / (len(languages) + 1), len(languages - agreeing) / (
            len(languages) + 1
        )


def _join(wording: Wording, other: Wording, matches: list[float], others: list[float]) -> None:
    """Match some words with the one that they are written as: "postcode", or "PC"."""
    initials = "".join(word.text[0] for word in wording.words)
    for j, word in enumerate(other.words):
        is_capitalised = len(word.text) > 1 and word.text.upper() in other.name.text
        if is_capitalised and not others[j] and (i := initials.find(word.text)) >= 0:
            end = i + len(word.text)
            matches[i:end] = [max(_INITIALS, match) for match in matches[i:end]]
            others[j] = _INITIALS
    for i in range(len(wording.words) - 1):
        joined = wording.words[i].text + wording.words[i + 1].text
        for j, word in enumerate(other.words):
            if word.text == joined:
                matches[i] = matches[i + 1] = others[j] = 1


def _forgiven(
    wording: Wording,
    matches: list[float],
    ties: Mapping[Slot, Mapping[Slot, float]],
    surroundings: set[Slot],
) -> list[float]:
    forgiven = matches.copy()
    for place, word in enumerate(wording.words if any(matches) else ()):
        for other in ties[word].keys() & surroundings if matches[place] < 1 else ():
            forgiven[place] = max(forgiven[place], _TAKEN_FOR_GRANTED * ties[word][other])
    return forgiven


def _marks_differ(found: Likeness) -> bool:
    strays = [
        {word.text for word, match in zip(wording.words, matches, strict=True) if not match}
        for wording, matches in (
            (found.ours, found.our_matches),
            (found.theirs, found.their_matches),
        )
    ]
    is_negated = [not _NEGATIONS.isdisjoint(each) for each in strays]
    if found.ours.is_japanese == found.theirs.is_japanese and is_negated[0] != is_negated[1]:
        return True
    return all(any(map(_MARK.fullmatch, each)) for each in strays)


def _cover(wording: Wording, matches: list[float], side: Side) -> float:
    matched = total = 0.0
    for word, match in zip(wording.words, matches, strict=True):
        weight = side.weights[word]
        matched += weight * match
        total += weight
    return matched / total


def _harmonic(one: float, other: float) -> float:
    return 2 * one * other / (one + other) if one else 0
