"""How alike two terms' names are."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..mapping.labels.phrases import Slot
from ..names.by_meaning import worded
from ..names.conflicts import marks_differ
from ..names.likeness import Agreement
from ..names.matcher import NameMatcher
from ..names.overlap import MATCHED, cover, harmonic, join, matches
from .model import TermPair
from .near_words import NearWords
from .side import Side
from .wordings import Wording, without_asides

_TAKEN_FOR_GRANTED = 0.85
"""How far a word counts as matched if only the other term's parent, domain or range has it."""
_SURELY_ONE_NAME = 0.85
_MARK = re.compile(r"(?<![A-Za-z])[IVX]{1,5}(?![A-Za-z])|(?<=\b[A-Z])[+#]+")


class ClosestWordings(NamedTuple):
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
    qualifiers_differ: float = 0
    """As those of "Mercury (planet)" and "Mercury (metal)" do."""
    other_name: float = 0
    """What it adds to the likeness that the labels are aliases, or one name in two scripts."""
    directions_differ: float = 0
    other_languages_agree: float = 0
    other_languages_differ: float = 0


class Names:
    """Compares the names of a source term and a target term."""

    def __init__(self, source: Side, target: Side, ties: NearWords, matcher: NameMatcher) -> None:
        self._matcher = matcher
        self._source, self._target, self._ties = source, target, ties
        self._likenesses: dict[TermPair, ClosestWordings | None] = {}

    def likeness(self, pair: TermPair) -> ClosestWordings | None:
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
        in_place = harmonic(
            _cover(
                ours, _forgiven(ours, our_matches, ties.forward, target.surroundings[b]), source
            ),
            _cover(
                theirs,
                _forgiven(theirs, their_matches, ties.backward, source.surroundings[a]),
                target,
            ),
        )
        other_name = self._other_name(pair)[0].score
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
            marks_differ=not other_name and _marks_differ(found),
            qualifiers_differ=self._qualifiers_differ(pair),
            other_name=max(0, other_name - score),
            directions_differ=score * (ours.backwards != theirs.backwards),
            other_languages_agree=agree,
            other_languages_differ=differ,
        )

    def evidence(self, pair: TermPair) -> Iterator[str]:
        shared = self._shared_names(pair)
        yield from (_sameness(*each) for each in shared[:1])
        if self._qualifiers_differ(pair):
            yield "their qualifiers differ"
        found = self.likeness(pair)
        agreement, ours, theirs = self._other_name(pair)
        if agreement.score > (found.score if found else 0):
            yield f"“{ours}” {agreement.how} “{theirs}”"
            return
        if found is None or not found.score:
            return
        ours, theirs = found.ours.name.text, found.theirs.name.text
        if without_asides(ours) == without_asides(theirs):
            yield from () if (ours, theirs) in shared[:1] else [_sameness(ours, theirs)]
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
        return " ".join(worded(first, self._ties.how[first, second], second))

    def _compared(self, ours: Wording, theirs: Wording) -> ClosestWordings:
        forward = self._ties.forward
        found = matches(ours.words, theirs.words, lambda word, other: forward[word].get(other, 0))
        if len(ours.words) != len(theirs.words) and 0 in found[0] and 0 in found[1]:
            texts = [word.text for word in ours.words], [word.text for word in theirs.words]
            join(*texts, theirs.name.text, *found)
            join(*texts[::-1], ours.name.text, *found[::-1])
        if not any(found[0]):
            return ClosestWordings(0, ours, theirs, *found)
        score = harmonic(
            _cover(ours, found[0], self._source), _cover(theirs, found[1], self._target)
        )
        return ClosestWordings(score * ours.weight * theirs.weight, ours, theirs, *found)

    def _other_name(self, pair: TermPair) -> tuple[Agreement, str, str]:
        """The two labels that are most surely one name, whatever their words mean."""
        is_thing = not self._source.entities[pair[0]].is_property
        found = (
            (agreement, ours.text, theirs.text)
            for ours in self._source.labels[pair[0]] * is_thing
            for theirs in self._target.labels[pair[1]]
            if ours.key != theirs.key
            for agreement in (self._matcher.alias(ours, theirs), self._matcher.sound(ours, theirs))
            if agreement.score >= _SURELY_ONE_NAME and not agreement.ties
        )
        return max(found, key=lambda each: each[0].score, default=(Agreement(), "", ""))

    def _qualifiers_differ(self, pair: TermPair) -> bool:
        labels = self._source.entities[pair[0]].label, self._target.entities[pair[1]].label
        if _are_siblings(*labels):
            return True
        alike = [
            self._matcher.compare(ours.qualifier, theirs.qualifier).score
            for ours in self._source.labels[pair[0]]
            for theirs in self._target.labels[pair[1]]
            if ours.qualifier and theirs.qualifier
        ]
        return max(alike, default=1) < MATCHED

    def _share_only_a_root(self, ours: Slot, theirs: Slot) -> bool:
        how = self._ties.how.get((ours, theirs)) or self._ties.how.get((theirs, ours))
        return how in ("is a form of", "is derived like", "is spelt like") and bool(
            ours.senses and theirs.senses
        )

    def _shared_names(self, pair: TermPair) -> list[tuple[str, str]]:
        """The names in other languages that both terms have, as each writes them."""
        shared = self._source.foreign[pair[0]] & self._target.foreign[pair[1]]
        if not shared:
            return []
        ours, theirs = (
            {(name.language, without_asides(name.text)): name.text for name in entity.names}
            for entity in (self._source.entities[pair[0]], self._target.entities[pair[1]])
        )
        return [(ours[key], theirs[key]) for key in ours if key in shared]

    def _other_languages(self, pair: TermPair) -> tuple[float, float]:
        ours, theirs = self._source.foreign[pair[0]], self._target.foreign[pair[1]]
        languages = {each for each, _ in ours} & {each for each, _ in theirs}
        agreeing = {each for each, _ in ours & theirs}
        return len(agreeing) / (len(languages) + 1), len(languages - agreeing) / (
            len(languages) + 1
        )


def _are_siblings(ours: str, theirs: str) -> bool:
    """Names that only a numeral or a sign tells apart: World War I and II, or C, C++ and C#."""
    return ours != theirs and _MARK.sub(_blank, ours) == _MARK.sub(_blank, theirs)


def _blank(mark: re.Match[str]) -> str:
    return "I" * mark[0].isalpha()


def _sameness(ours: str, theirs: str) -> str:
    """Of two names that differ at most in their signs and in what they have in brackets."""
    if ours.casefold() == theirs.casefold():
        return f"both are called “{ours}”"
    return f"“{ours}” is written like “{theirs}”"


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


def _marks_differ(found: ClosestWordings) -> bool:
    strays = [
        {word.text for word, match in zip(wording.words, matches, strict=True) if not match}
        for wording, matches in (
            (found.ours, found.our_matches),
            (found.theirs, found.their_matches),
        )
    ]
    return marks_differ(*strays, in_one_language=found.ours.is_japanese == found.theirs.is_japanese)


def _cover(wording: Wording, matched: list[float], side: Side) -> float:
    return cover(map(side.weights.__getitem__, wording.words), matched)
