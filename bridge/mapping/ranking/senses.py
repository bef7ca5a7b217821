"""Choosing among a word's WordNet senses in its surroundings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ...extract.rdf.terms import term_name
from ..context.values import ValueProfile
from ..labels.analyser import Analyser
from ..labels.anchors import Anchor, Anchors
from ..labels.kinds import Kinds
from ..labels.phrases import GENERIC, Analysis, SenseGuess, Slot
from .targets import TermIndex

_SOURCES = {
    "both": "EDICT translates it as {glosses}, and the Japanese WordNet lists this sense",
    "wnja": "the Japanese WordNet lists this sense",
    "gloss": "EDICT translates it as {glosses}",
    "gloss head": "EDICT translates it as a kind of {glosses}",
    "compound head": "it ends in “{head}”, a word for {glosses}",
    "lemma": "it is a WordNet sense of {glosses}",
    "derivation": "it is derived from the same word as {glosses}",
    "term": "its term means {glosses}",
    "affix": "in headings it means {glosses}",
}
# How many times likelier each piece of evidence makes a sense.
_IN_TOPIC = 3
_SUITS_VALUES = 3
_BESIDE_ITS_KIND = 1.5
_SUITS_TERM = 8
_HAS_TERMS_WORD = 3
_SUITS_TERM_KIND = 2
_ADDED = 0.2
"""The chance of a sense that only the term speaks for, before the term raises it."""


class Subject(NamedTuple):
    """What a table is about: its caption or its rows' class, and the English words of both."""

    text: str = ""
    words: frozenset[str] = frozenset()


@dataclass(frozen=True)
class SenseRanking:
    """A word's senses, likeliest first, each with the reasons that raised it."""

    head: str
    """The part of the label that the senses belong to, if not the whole."""
    senses: tuple[SenseGuess, ...]
    reasons: dict[str, tuple[str, ...]]

    def raised(self, factors: dict[str, float], reason: str) -> "SenseRanking":
        """The same senses with some made likelier. The chance that none is right shrinks."""
        if not factors:
            return self
        weights = [sense.chance * factors.get(sense.synset, 1) for sense in self.senses]
        total = sum(weights) + max(0, 1 - sum(sense.chance for sense in self.senses))
        senses = (s._replace(chance=w / total) for s, w in zip(self.senses, weights, strict=True))
        reasons = {key: (*self.reasons.get(key, ()), reason) for key in factors}
        return replace(
            self,
            senses=tuple(sorted(senses, key=lambda sense: -sense.chance)),
            reasons=self.reasons | reasons,
        )


class SenseChooser:
    """Ranks a label's WordNet senses in its surroundings."""

    def __init__(self, analyser: Analyser, anchors: Anchors, kinds: Kinds) -> None:
        self._lexicon = analyser.lexicon
        self._english, self._japanese = analyser.english, analyser.japanese
        self._anchors = anchors
        self._kinds = kinds
        self._signature = lru_cache(20_000)(self._words_around)

    def choose(
        self,
        analysis: Analysis,
        subject: Subject,
        values: ValueProfile,
        siblings: Iterable[Analysis],
    ) -> SenseRanking:
        choice = self.unaided(analysis)
        keys = [sense.synset for sense in choice.senses[:12]]
        if len(keys) < 2:
            return choice
        own = {word for phrase in analysis.phrases for word in phrase.words}
        topic = subject.words - own
        choice = choice.raised(
            {key: _IN_TOPIC for key in keys if topic and topic & self._signature(key)},
            f"it belongs with “{subject.text}”",
        )
        # The values of "Born" say where or when it happened, and not what the word means.
        kind = "" if choice.senses[0].source == "derivation" else values.sort
        choice = choice.raised(
            {key: _SUITS_VALUES for key in keys if kind and self._kinds.of_synset(key) == kind},
            f"the values look like {values}",
        )
        beside = {
            parent: sibling.text
            for sibling in siblings
            if sibling.whole and sibling.whole.senses and sibling is not analysis
            for parent in self._lexicon.synset(sibling.whole.senses[0].synset).hypernyms
        }
        for key in keys if beside else ():
            for parent in beside.keys() & self._lexicon.synset(key).hypernyms[:1]:
                reason = f"“{beside[parent]}”, beside it, is the same kind of thing"
                choice = choice.raised({key: _BESIDE_ITS_KIND}, reason)
        return choice

    def unaided(self, analysis: Analysis) -> SenseRanking:
        """The senses of the whole label if a dictionary has it, else those of its head."""
        if analysis.whole and analysis.whole.senses:
            return SenseRanking("", analysis.whole.senses, {})
        head = self.named(analysis, only_roles=True) or next(iter(analysis.parts[-1:]), None)
        # The halves of a word that the dictionary has (ネット and ワーキング) may be an accident.
        japanese = analysis.whole and not analysis.text.isascii()
        if head is None or (japanese and len(self._japanese.constituents(analysis.text)) < 2):
            return SenseRanking("", (), {})
        senses = (s._replace(source="compound head", chance=0.8 * s.chance) for s in head.senses)
        return SenseRanking(head.text, tuple(senses), {})

    def named(self, analysis: Analysis, *, only_roles: bool = False) -> Slot | None:
        """X, for a label "X name". 著者名 is read as the author, but 書籍名 as a name."""
        parts = analysis.parts
        if len(parts) < 2 or parts[-1].word != "name" or parts[-2].word == "name":
            return None
        # One kanji is too little to go by (書 is also a letter), so take the translation's X.
        if len(parts[-2].text) == 1:
            glosses = (p.words for p in analysis.phrases if p.source and len(p.words) == 2)
            said = next((x for x, head in glosses if head in ("name", "title")), None)
            parts = (self._english.slot(said), parts[-1]) if said else parts
        if not parts[-2].senses:
            return None
        kinds = self._kinds.of_word(parts[-2])
        is_role = kinds.get("agent", 0) + kinds.get("place", 0) >= 0.5
        return parts[-2] if is_role or not only_roles else None

    def agreeing(
        self, choice: SenseRanking, label: Analysis, iri: str, target: TermIndex
    ) -> SenseRanking:
        """The choice once the label is known to mean a term."""
        anchors, kinds = target.anchors.get(iri, []), target.value_kinds(iri)
        words = {name.words[name.head] for name in target.names[iri]} - GENERIC.keys()
        if not any(self._is_anchored(sense.synset, anchors) for sense in choice.senses):
            choice = self._with_anchor(choice, label, anchors)
        factors: dict[str, float] = {}
        for sense in choice.senses[:12]:
            if self._is_anchored(sense.synset, anchors):
                factors[sense.synset] = _SUITS_TERM
            elif words.intersection(self._lexicon.synset(sense.synset).lemmas):
                factors[sense.synset] = _HAS_TERMS_WORD
            elif anchors and (other := self._anchors.above(sense.synset)) and not other.distance:
                continue  # A phone number is a code, but it has a term of its own.
            if self._kinds.of_synset(sense.synset) in kinds:
                factors[sense.synset] = factors.get(sense.synset, 1) * _SUITS_TERM_KIND
        # None of the senses may be right: EDICT's 生年 is "age", and WordNet's HP is horsepower.
        agrees = "name" in kinds or any(factor > _SUITS_TERM_KIND for factor in factors.values())
        is_short = label.text.isascii() and len(label.text) < 3
        is_weak = all(each.source == "gloss" and each.chance < 0.5 for each in choice.senses[:1])
        keys = [key for anchor in anchors for key in anchor.synsets]
        if keys and not agrees and (is_short or (is_weak and not label.text.isascii())):
            added = SenseGuess(keys[0], _ADDED, "term", (self._lexicon.synset(keys[0]).lemmas[0],))
            choice, factors = _with_sense(replace(choice, head=""), added), {keys[0]: _SUITS_TERM}
        elif is_short and not agrees and not factors:
            choice = replace(choice, senses=())
        return choice.raised(factors, f"it agrees with {term_name(iri)}")

    def _is_anchored(self, synset: str, anchors: Sequence[Anchor]) -> bool:
        above = self._anchors.above(synset)
        return above is not None and above.anchor in anchors

    def _with_anchor(
        self, choice: SenseRanking, label: Analysis, anchors: Sequence[Anchor]
    ) -> SenseRanking:
        """An anchor's own sense of one of the label's words, if the lexicon did not keep it."""
        said = {" ".join(phrase.words) for phrase in label.phrases}
        heads = {word for phrase in label.phrases for word in phrase.head.words}
        keys = [key for anchor in anchors for key in anchor.synsets]
        for words, source in ((said, "gloss"), (heads, "gloss head")):
            for key in keys:
                lemmas = (lemma.lower() for lemma in self._lexicon.synset(key).lemmas)
                if glosses := tuple(sorted(words.intersection(lemmas))):
                    source = (
                        "compound head"
                        if choice.head
                        else "lemma"
                        if label.text.isascii()
                        else source
                    )
                    return _with_sense(choice, SenseGuess(key, _ADDED, source, glosses))
        return choice

    def evidence(self, choice: SenseRanking, sense: SenseGuess) -> tuple[str, ...]:
        words: Sequence[str] = sense.glosses or self._lexicon.synset(sense.synset).lemmas[:1]
        glosses = " and ".join(f"“{word}”" for word in words)
        source = _SOURCES[sense.source].format(glosses=glosses, head=choice.head)
        return (source, *choice.reasons.get(sense.synset, ()))

    def _words_around(self, key: str) -> frozenset[str]:
        near = [each for each, far in self._lexicon.ancestors(key).items() if far <= 1]
        near += self._lexicon.synset(key).topics
        lemmas = (lemma for each in near for lemma in self._lexicon.synset(each).lemmas)
        return frozenset(word for lemma in lemmas for word in lemma.lower().split())


def _with_sense(choice: SenseRanking, added: SenseGuess) -> SenseRanking:
    rest = (sense._replace(chance=(1 - added.chance) * sense.chance) for sense in choice.senses)
    return replace(choice, senses=(added, *rest))
