"""How alike two terms' names are."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..data import knowledge
from ..mapping.labels.phrases import Slot
from .model import TermPair
from .side import Side
from .ties import Ties
from .wordings import Wording, folded

_NEGATIONS = frozenset(knowledge("alignment")["negations"].split())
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


class NameFeatures(NamedTuple):
    """What the names say of a pair. Each is from 0 to 1."""

    likeness: float = 0
    high_likeness: float = 0
    worse_cover: float = 0
    """The share that is matched of the name that is matched less."""
    likeness_in_place: float = 0
    """The likeness, with the words forgiven that the other term's surroundings supply."""
    weakest_word: float = 0
    same_words: float = 0
    same_labels: float = 0
    labels_differ: float = 0
    """The share of the two names that are synonyms, and not the terms' labels."""
    same_common_word: float = 0
    """Two concepts are the same single word, by how many senses it has."""
    same_head: float = 0
    synonyms: float = 0
    """They are the same, or are words or phrases of WordNet's with a sense in common."""
    sole_extension: float = 0
    """One is the other with a modifier, by how few terms of its vocabulary have that head."""
    heads_differ: float = 0
    words_differ: float = 0
    """Each has a word that the other lacks."""
    marks_differ: float = 0
    """Their numbers, letters or negations differ."""
    directions_differ: float = 0
    other_languages_agree: float = 0
    other_languages_differ: float = 0


class Names:
    """Compares the names of a source term and a target term."""

    def __init__(self, source: Side, target: Side, ties: Ties) -> None:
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

    def features(self, pair: TermPair) -> NameFeatures:
        a, b = pair
        agree, differ = self._other_languages(pair)
        if (found := self.likeness(pair)) is None:
            return NameFeatures(other_languages_agree=agree, other_languages_differ=differ)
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
        is_property = source.entities[a].is_property
        senses = len(ours.words[0].senses) if len(ours.words) == 1 else 0
        return NameFeatures(
            likeness=score,
            high_likeness=max(0, score - 0.6) / 0.4,
            worse_cover=min(covers),
            likeness_in_place=max(0, in_place - 0.4) / 0.6 * ours.weight * theirs.weight,
            weakest_word=min(*our_matches, *their_matches),
            same_words=same,
            same_labels=same and ours.name.weight == theirs.name.weight == 1,
            labels_differ=score * ((ours.name.weight < 1) + (theirs.name.weight < 1)) / 2,
            same_common_word=same * senses / (senses + 3) * (source.entities[a].kind == "concept"),
            same_head=max(same, ties.forward[ours.words[-1]].get(theirs.words[-1], 0)),
            synonyms=same or self._are_synonyms(pair),
            sole_extension=max(
                _extension(ours, our_matches, their_matches, source, is_property),
                _extension(theirs, their_matches, our_matches, target, is_property),
            ),
            heads_differ=score * (1 - min(our_matches[-1], their_matches[-1])) * (not is_property),
            words_differ=min(our_matches) < MATCHED and min(their_matches) < MATCHED,
            marks_differ=any(_stray_marks(found)),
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

    def _are_synonyms(self, pair: TermPair) -> bool:
        return not self._source.senses[pair[0]].isdisjoint(self._target.senses[pair[1]])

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


def _extension(
    wording: Wording, matches: list[float], others: list[float], side: Side, is_property: bool
) -> float:
    if sum(match < MATCHED for match in matches) != 1:
        return 0
    rivals = side.heads[is_property, wording.words[-1].text]
    return min(matches[-1], *others) / max(1, rivals)


def _forgiven(
    wording: Wording,
    matches: list[float],
    ties: Mapping[Slot, Mapping[Slot, float]],
    surroundings: set[Slot],
) -> list[float]:
    if not any(matches):
        return matches
    return [
        max(match, _TAKEN_FOR_GRANTED * max(map(ties[word].get, shared), default=0))  # type: ignore[type-var,operator]
        for word, match in zip(wording.words, matches, strict=True)
        for shared in [ties[word].keys() & surroundings if match < 1 else ()]
    ]


def _stray_marks(found: Likeness) -> Iterator[bool]:
    words = (*found.ours.words, *found.theirs.words)
    for word, match in zip(words, found.our_matches + found.their_matches, strict=True):
        is_letter = len(word.text) == 1 and word.text.isascii()
        yield not match and (word.text.isdecimal() or is_letter or word.text in _NEGATIONS)


def _cover(wording: Wording, matches: list[float], side: Side) -> float:
    matched = total = 0.0
    for word, match in zip(wording.words, matches, strict=True):
        weight = side.weights[word]
        matched += weight * match
        total += weight
    return matched / total


def _harmonic(one: float, other: float) -> float:
    return 2 * one * other / (one + other) if one else 0
