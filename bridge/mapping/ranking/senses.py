"""Choosing among a word's WordNet senses in its surroundings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..context.surroundings import Surroundings
from ..labels.analyser import Analyser
from ..labels.anchors import Anchor, Anchors
from ..labels.kinds import Kinds
from ..labels.phrases import Analysis, SenseGuess, Slot
from ..model import term_name
from .name_matching import NameMatch

_SOURCES = {
    "both": "EDICT translates it as {glosses}, and the Japanese WordNet lists this sense",
    "wnja": "the Japanese WordNet lists this sense",
    "gloss": "EDICT translates it as {glosses}",
    "gloss head": "EDICT translates it as a kind of {glosses}",
    "compound head": "it ends in “{head}”, a word for {glosses}",
    "lemma": "it is a WordNet sense of {glosses}",
    "derivation": "it is derived from the same word as {glosses}",
    "affix": "in headings it means {glosses}",
}
# How many times likelier each piece of evidence makes a sense.
_IN_TOPIC = 3
_SUITS_VALUES = 3
_BESIDE_ITS_KIND = 1.5
_SUITS_TERM = 8
_SUITS_TERM_KIND = 2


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

    def choose(self, analysis: Analysis, around: Surroundings) -> SenseRanking:
        choice = self.unaided(analysis)
        keys = [sense.synset for sense in choice.senses[:12]]
        if len(keys) < 2:
            return choice
        own = {word for phrase in analysis.phrases for word in phrase.words}
        topic = around.topic.words - own
        choice = choice.raised(
            {key: _IN_TOPIC for key in keys if topic and topic & self._signature(key)},
            f"it belongs with “{around.topic.text}”",
        )
        kind = around.look.kind
        choice = choice.raised(
            {key: _SUITS_VALUES for key in keys if kind and self._kinds.of_synset(key) == kind},
            f"the values look like {around.look}",
        )
        beside = {
            parent: sibling.text
            for sibling in around.siblings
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
        self, choice: SenseRanking, match: NameMatch, anchor: Anchor | None, kinds: frozenset[str]
    ) -> SenseRanking:
        """The choice once the label is known to mean a term."""
        if anchor and choice.senses:
            choice = self._with_anchor(choice, match, anchor)
        factors: dict[str, float] = {}
        for sense in choice.senses[:12]:
            above = self._anchors.above(sense.synset)
            if above and above.anchor is anchor:
                factors[sense.synset] = _SUITS_TERM
            elif self._kinds.of_synset(sense.synset) in kinds:
                factors[sense.synset] = _SUITS_TERM_KIND
        return choice.raised(factors, f"it agrees with {term_name(match.name.term.iri)}")

    def _with_anchor(self, choice: SenseRanking, match: NameMatch, anchor: Anchor) -> SenseRanking:
        """The anchor's own sense of a matched word, if it was too rare for the lexicon to keep."""
        known = {sense.synset for sense in choice.senses}
        words = {word for slot, word, tie in match.ties if tie.how == "is" and word in slot.words}
        for key in anchor.synsets if not known.intersection(anchor.synsets) else ():
            if glosses := tuple(sorted(words.intersection(self._lexicon.synset(key).lemmas))):
                source = "compound head" if choice.head else "gloss"
                rest = (sense._replace(chance=0.88 * sense.chance) for sense in choice.senses)
                return replace(choice, senses=(SenseGuess(key, 0.12, source, glosses), *rest))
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
