"""Choosing among a heading's WordNet senses in its surroundings."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import tee
from typing import NamedTuple

from ...data import knowledge
from ...extract.rdf.terms import term_name
from ...lexicon.vocabulary import split_iri
from ..context.values import ValueProfile
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.kinds import Kinds
from ..labels.phrases import Analysis, SenseGuess, Slot
from .head_words import HeadWord, sense_precedents
from .sense_candidates import PossibleSense, PossibleSenses, SenseFinder
from .targets import TermIndex

_SOURCES = {
    "both": "EDICT translates it as {glosses}, and the Japanese WordNet lists this sense",
    "wnja": "the Japanese WordNet lists this sense",
    "gloss": "EDICT translates it as {glosses}",
    "gloss head": "EDICT translates it as a kind of {glosses}",
    "lemma": "it is a WordNet sense of {glosses}",
    "derivation": "it is derived from the same word as {glosses}",
    "affix": "in headings it means {glosses}",
}
_ABBREVIATED = re.compile("[a-z]{0,4}(?: [a-z]{1,4})*")
_ANY_WORD = "*"
_HAS_UNIT = ":unit"
_KEPT_IF_CUED = ("cue", "usual, word")
_NAME_WORDS = ("name", "名", "名称", "氏名", "名前")


class Subject(NamedTuple):
    """What a table is about: its caption or its rows' class, and the English words of both."""

    text: str = ""
    words: frozenset[str] = frozenset()


def odds_of(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return math.exp(sum([weights[name] * value for name, value in features.items()]))


def first_sense_features(odds: Sequence[float]) -> dict[str, float]:
    """What the likeliest sense's score is made from.

    Its share of the odds would understate it, since a close rival is often right as well.
    """
    best = max(odds)
    rest = 1 + sum(odds) - best
    return {"any": 1, "against the rest": math.log(best / rest), "against none": math.log(best)}


@dataclass(frozen=True)
class SenseRanking:
    """A heading's candidate senses, and the chance of each by a conditional logit."""

    word: HeadWord
    candidates: PossibleSenses

    @cached_property
    def senses(self) -> tuple[SenseGuess, ...]:
        """Likeliest first. The others share what the first one's chance leaves of 1."""
        if not self.candidates:
            return ()
        weights = knowledge("weights")
        odds = [odds_of(each.features, weights["senses"]) for each in self.candidates.values()]
        best, first = max(odds), odds_of(first_sense_features(odds), weights["first-sense"])
        chance = first / (1 + first)
        share = min(chance / best, (1 - chance) / (1 + sum(odds) - best))
        pairs = zip(odds, (each.guess for each in self.candidates.values()), strict=True)
        return tuple(
            SenseGuess(guess.synset, odd * share if place else chance, guess.source, guess.glosses)
            for place, (odd, guess) in enumerate(sorted(pairs, key=lambda pair: -pair[0]))
        )

    @property
    def head(self) -> str:
        """The part of the label that the first sense belongs to, if not the whole."""
        return self.candidates[self.senses[0].synset].word if self.senses else ""

    def backed(
        self, backing: Iterable[PossibleSense], features: Mapping[str, float], reason: str
    ) -> "SenseRanking":
        """The same with more evidence for some senses, which may be new."""
        changed = {
            each.guess.synset: self.candidates.get(each.guess.synset, each).backed(features, reason)
            for each in backing
        }
        return replace(self, candidates={**self.candidates, **changed}) if changed else self


class SenseChooser:
    """Ranks a label's WordNet senses in its surroundings."""

    def __init__(self, analyser: Analyser, anchors: Anchors, kinds: Kinds) -> None:
        self._analyser = analyser
        self._lexicon = analyser.lexicon
        self._anchors = anchors
        self._kinds = kinds
        self.finder = SenseFinder(analyser)
        self.unaided = lru_cache(20_000)(self._unaided)
        self._signature = lru_cache(20_000)(self._words_around)
        self._term_sense = lru_cache(5_000)(self._sense_of_term)

    def _unaided(self, analysis: Analysis) -> SenseRanking:
        """The senses of a label that stands alone."""
        choice = SenseRanking(*self.finder.candidates(analysis))
        why = "the heading's other words call for it"
        cues = {*choice.word.modifiers, _ANY_WORD} if choice.word.modifiers else set()
        if analysis.measured:
            cues.add(_HAS_UNIT)
        return self._cued(choice, analysis, cues, "cue in the heading", why)

    def choose(
        self,
        analysis: Analysis,
        subject: Subject,
        values: ValueProfile,
        siblings: Iterable[Analysis],
    ) -> SenseRanking:
        choice = self.unaided(analysis)
        belongs, looks = f"it belongs with “{subject.text}”", f"the values look like {values}"
        others: Iterator[Analysis] = (each for each in siblings if each is not analysis)
        # In "company name" it is the company that the table bears on, and not the name.
        if choice.word.precedent in sense_precedents().cued and not choice.word.modifiers:
            choice = self._cued(choice, analysis, subject.words, "cue in the table", belongs)
            others, beside = tee(others)
            words = {each.whole.word for each in beside if each.whole}
            why = "the other headings call for it"
            choice = self._cued(choice, analysis, words, "cue in the siblings", why)
        kinds = {f":{values.kind}", f":{values.sort}"}
        choice = self._cued(choice, analysis, kinds, "cue in the values", looks)
        if choice.word.precedent and choice.word.match == "word":
            return choice
        found = choice.candidates.items()
        topic = subject.words - {word for phrase in analysis.phrases for word in phrase.words}
        near = (each for key, each in found if topic and topic & self._signature(key))
        choice = choice.backed(near, {"near the topic": 1}, belongs)
        alike = (each for key, each in found if self._kinds.of_synset(key) == values.sort != "")
        choice = choice.backed(alike, {"suits the values": 1}, looks)
        return self._beside(choice, others)

    def agreeing(
        self, choice: SenseRanking, label: Analysis, iri: str, target: TermIndex
    ) -> SenseRanking:
        """The choice once the label is known to mean a term."""
        why = f"it agrees with {term_name(iri)}"
        choice = self._cued(choice, label, {split_iri(iri)[1]}, "cue in the term", why)
        anchors, own = target.anchors.get(iri, []), self._term_sense(iri)
        suited = (
            each
            for key, each in choice.candidates.items()
            if each.guess.source != "term"
            if own in self._lexicon.ancestors(key)
            or (anchors and (above := self._anchors.above(key)) and above.anchor in anchors)
        )
        choice = choice.backed(suited, {"suits the term": 1}, why)
        is_met = any("suits the term" in each.features for each in choice.candidates.values())
        is_known = choice.candidates or _ABBREVIATED.fullmatch(label.text)
        if not own or is_met or not is_known:
            return choice
        added = PossibleSense(SenseGuess(own, 0, "term"), "", {})
        why = f"its term {term_name(iri)} means this"
        return choice.backed([added], {"only the term's": 1}, why)

    def named(self, analysis: Analysis) -> Slot | None:
        """X, for a label "X name", whose values are the names of Xs."""
        text, parts = analysis.text, analysis.parts
        ending = max((word for word in _NAME_WORDS if text.endswith(word)), key=len, default="")
        if not ending or len(parts) < 2 or parts[-1].word != "name" or parts[-2].word == "name":
            return None
        rest = text.removesuffix(ending).removesuffix("の").strip()
        senses = self.unaided(self._analyser.analyse(rest)).senses
        return Slot(rest, {}, senses) if senses else None

    def evidence(self, choice: SenseRanking, sense: SenseGuess) -> tuple[str, ...]:
        candidate = choice.candidates[sense.synset]
        words: Sequence[str] = sense.glosses or self._lexicon.synset(sense.synset).lemmas[:1]
        glosses = " and ".join(f"“{word}”" for word in words)
        head = f"its head is “{candidate.word}”" if candidate.word else ""
        source = _SOURCES.get(sense.source, "").format(glosses=glosses)
        return tuple(filter(None, (head, source, *candidate.reasons)))

    def _cued(
        self, choice: SenseRanking, label: Analysis, cues: Iterable[str], feature: str, why: str
    ) -> SenseRanking:
        """Back each sense that the precedents give the head word where one of these cues holds."""
        word = choice.word.precedent if choice.word.match == "word" else ""
        for synset, wanted in self.finder.cued_senses(word):
            if not wanted.isdisjoint(cues):
                known = choice.candidates.get(synset) or self.finder.by_precedent(
                    synset, word, label
                )
                kept = {k: v for k, v in known.features.items() if k.startswith(_KEPT_IF_CUED)}
                cued = replace(known, features=kept).backed({"cued": 1, feature: 1}, why)
                choice = replace(choice, candidates={**choice.candidates, synset: cued})
        return choice

    def _beside(self, choice: SenseRanking, siblings: Iterable[Analysis]) -> SenseRanking:
        if len(choice.candidates) < 2:
            return choice
        beside = {
            parent: sibling.text
            for sibling in siblings
            if sibling.whole and sibling.whole.senses
            for parent in self._lexicon.synset(sibling.whole.senses[0].synset).hypernyms
        }
        for key, each in choice.candidates.items() if beside else ():
            for parent in beside.keys() & self._lexicon.synset(key).hypernyms[:1]:
                reason = f"“{beside[parent]}”, beside it, is the same kind of thing"
                choice = choice.backed([each], {"beside its kind": 1}, reason)
        return choice

    def _sense_of_term(self, iri: str) -> str | None:
        """What a term's own name means as a heading. Every wording of the term may take that."""
        choice = self.unaided(self._analyser.analyse(split_iri(iri)[1]))
        return choice.senses[0].synset if choice.word.precedent and choice.senses else None

    def _words_around(self, key: str) -> frozenset[str]:
        near = [each for each, far in self._lexicon.ancestors(key).items() if far <= 1]
        near += self._lexicon.synset(key).topics
        lemmas = (lemma for each in near for lemma in self._lexicon.synset(each).lemmas)
        return frozenset(word for lemma in lemmas for word in lemma.lower().split())
