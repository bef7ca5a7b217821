"""The senses that a heading may have wherever it stands, each with what speaks for it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from ..labels.analyser import Analyser
from ..labels.english import tokens
from ..labels.phrases import Analysis, SenseGuess, Slot
from .head_words import HeadFinder, HeadWord, sense_precedents

_KEPT = 8
"""How many of a word's dictionary senses are weighed."""
_GLOSSES_READ = 2
_SHORT = 3
_RARE = 5
"""A short noun that WordNet's corpus has less often than this is likely an abbreviation."""
_LEAST_CHANCE = 0.01


@dataclass(frozen=True, slots=True)
class PossibleSense:
    """One synset for a heading. The features' weights are in `data/weights.toml`."""

    guess: SenseGuess
    word: str
    """The part of the heading that has the sense, if not the whole."""
    features: Mapping[str, float]
    reasons: tuple[str, ...] = ()

    def backed(self, features: Mapping[str, float], *reasons: str) -> "PossibleSense":
        """The same with more evidence."""
        said = tuple(dict.fromkeys((*self.reasons, *reasons)))
        return PossibleSense(self.guess, self.word, {**self.features, **features}, said)


PossibleSenses = Mapping[str, PossibleSense]
"""By synset."""


class SenseFinder:
    """Gathers a heading's senses from the precedents and the dictionaries."""

    def __init__(self, analyser: Analyser) -> None:
        self._lexicon, self._english = analyser.lexicon, analyser.english
        self.heads = HeadFinder(analyser)
        self._known = sense_precedents()
        self._ids = lru_cache(None)(self._lexicon.ids)

    def cued_senses(self, word: str) -> Iterator[tuple[str, frozenset[str]]]:
        """The synsets that the precedents give a word where a cue holds, each with its cues."""
        for name, cues in self._known.cued.get(word, ()):
            yield from ((synset, cues) for synset in self._ids(name))

    def usual_sense(self, word: str) -> str | None:
        return next(iter(self._ids(self._known.usual.get(word, ""))), None)

    def by_precedent(self, synset: str, word: str, analysis: Analysis) -> PossibleSense:
        """A candidate that the dictionaries did not give."""
        lemmas = [lemma.lower() for lemma in self._lexicon.synset(synset).lemmas]
        guess = SenseGuess(synset, 0, "precedent", (word,) if word in lemmas else ())
        return PossibleSense(guess, _part(word, analysis), {})

    def candidates(self, analysis: Analysis) -> tuple[HeadWord, PossibleSenses]:
        head, found = self.heads.head(analysis), {}
        usual = self.usual_sense(head.precedent)
        is_settled = bool(usual) and head.match == "word"
        is_idiom = False
        if head.slot and head.match not in ("run together", "cut short"):
            part = _part(head.text, analysis)
            found = {each.guess.synset: each for each in self._listed(head.slot, part, is_settled)}
        if phrase := self._phrase(analysis, head):
            for each in self._listed(phrase, _part(phrase.text, analysis), is_settled=False):
                found[each.guess.synset] = each.backed({"whole phrase": 1})
            # A fire alarm is no alert, and a fireplace no place.
            is_idiom = not any(usual in self._lexicon.ancestors(s.synset) for s in phrase.senses)
        if usual and is_settled:
            known = found.get(usual) or self.by_precedent(usual, head.precedent, analysis)
            features = self._firmness(head, usual) | {"usual, but the phrase differs": is_idiom}
            found[usual] = replace(known, features=features).backed({}, _why(head))
        elif usual:
            found = self._by_ending(usual, head, analysis, found)
        if (
            head.slot
            and not (usual and head.match in ("word", "ending"))
            and not head.text.isascii()
        ):
            for synset, word in self._translated(head.slot):
                known = found.get(synset) or self._by_translation(synset, word, head, analysis)
                why = f"in tables its translation “{word}” means this"
                found[synset] = known.backed({"usual for its translation": 1}, why)
        if (earlier := self.usual_sense(head.earlier)) and earlier not in found:
            known = self.by_precedent(earlier, head.earlier, analysis)
            why = f"in tables “{head.earlier}” means this"
            found[earlier] = known.backed({"usual for an earlier word": 1}, why)
        if not head.is_last:
            found = {key: each.backed({"unknown word follows": 1}) for key, each in found.items()}
        return head, found

    def _phrase(self, analysis: Analysis, head: HeadWord) -> Slot | None:
        """More of the heading than its head, if a dictionary has it."""
        whole = analysis.whole
        if whole and head.text and head.text != whole.text and _is_phrase(whole, head):
            return whole
        end = analysis.text.split()[-2:]
        if len(end) < 2 or self._english.singular(end[1]) != head.text:
            return None
        slots = (self._english.slot(gap.join([end[0], head.text])) for gap in (" ", ""))
        return next((each for each in slots if self._lexicon.senses(each.text)), None)

    def _firmness(self, head: HeadWord, usual: str) -> dict[str, float]:
        """What makes a word's usual sense more or less sure."""
        listed = head.slot.senses if head.slot else ()
        return {
            "usual, word": 1,
            "usual, of many senses": math.log(1 + len(listed)),
            "usual, first in the dictionary": bool(listed) and listed[0].synset == usual,
            "usual, abbreviation": not listed and head.text.isascii() and " " not in head.text,
            "usual, with cued rivals": head.precedent in self._known.cued,
        }

    def _by_ending(
        self, usual: str, head: HeadWord, analysis: Analysis, listed: PossibleSenses
    ) -> dict[str, PossibleSense]:
        """A word's own senses, and that of the word that it ends in."""
        # The last noun of a translation says less than the word's own ending does.
        found = {key: each for key, each in listed.items() if each.guess.source != "gloss head"}
        best = next((each.guess for each in found.values()), None)
        backing: dict[str, float] = {f"usual, {head.match}": 1}
        # The ending speaks for a narrower sense too: 被告人 is a defendant, and so a person.
        below = next((key for key in found if usual in self._lexicon.ancestors(key)), None)
        if best and best.synset != below:
            backing["disputed"] = best.chance
        if analysis.parts and analysis.parts[-1].text == head.precedent:
            backing["ending is its last word"] = 1
        known = found[below] if below else self.by_precedent(usual, head.precedent, analysis)
        why = _why(head) if known.guess.synset == usual else f"it is a kind of “{head.precedent}”"
        return found | {known.guess.synset: known.backed(backing, why)}

    def _listed(self, slot: Slot, part: str, is_settled: bool) -> Iterator[PossibleSense]:
        """A word's senses in the dictionaries."""
        shared = {} if is_settled else self._doubts(slot)
        language = "English" if slot.text.isascii() else "Japanese"
        for guess in slot.senses[:_KEPT]:
            share = math.log(max(guess.chance, _LEAST_CHANCE))
            if is_settled:
                yield PossibleSense(guess, part, {"passed over": 1, f"share in {language}": share})
                continue
            features = {
                f"listed, {guess.source}": 1,
                f"share in {language}": share,
                "usual for another word": self._is_usual(guess.synset),
                "named thing": self._lexicon.synset(guess.synset).instance,
            }
            yield PossibleSense(guess, part, features | shared)

    def _doubts(self, slot: Slot) -> dict[str, float]:
        """Signs that a word is an abbreviation, an affix or no noun."""
        if not slot.text.isascii():
            return {"one character": len(slot.text) == 1}
        word = self._lexicon.word(slot.text)
        counts = [(key[-1] == "n", 1 + count) for key, count in word.senses.items()] if word else []
        nouns = [count for is_noun, count in counts if is_noun]
        others = sum(count for is_noun, count in counts if not is_noun)
        return {
            "short word": len(slot.text) <= _SHORT and max(nouns, default=0) <= _RARE,
            "many senses": math.log(len(nouns) or 1),
            "seldom a noun": others / (sum(count for _, count in counts) or 1),
        }

    def _is_usual(self, synset: str) -> bool:
        lemmas = self._lexicon.synset(synset).lemmas
        return any(self.usual_sense(lemma.lower()) == synset for lemma in lemmas)

    def _translated(self, slot: Slot) -> Iterator[tuple[str, str]]:
        """What the heads of a Japanese word's first translations mean in tables."""
        entry = self._lexicon.entry(slot.text)
        nouns = [sense for sense in entry.senses if "n" in sense.parts] if entry else []
        for gloss in nouns[0].glosses[:_GLOSSES_READ] if nouns else ():
            word = self.heads.of_words(tokens(gloss)).precedent
            if synset := self.usual_sense(word):
                yield synset, word

    def _by_translation(
        self, synset: str, word: str, head: HeadWord, analysis: Analysis
    ) -> PossibleSense:
        found = self.by_precedent(synset, word, analysis).backed({"only by translation": 1})
        guess = found.guess._replace(source="gloss head")
        return replace(found, guess=guess, word=_part(head.text, analysis))


def _why(head: HeadWord) -> str:
    return f"in tables “{head.precedent}” means this"


def _part(word: str, analysis: Analysis) -> str:
    is_whole = word == analysis.text or (analysis.whole and word == analysis.whole.text)
    return "" if is_whole else word


def _is_phrase(whole: Slot, head: HeadWord) -> bool:
    """Whether a dictionary has more of the heading than its head, and not just another form."""
    if whole.text.isascii():
        return " " in whole.text and " " not in head.text
    return len(whole.text) > len(head.text)
