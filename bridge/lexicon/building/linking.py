"""Which WordNet senses a Japanese noun means, judged from EDICT and WordNet alone.

Every noun sense of every gloss is a candidate, and about a quarter of them are right. Each gets the
features below; their weights are in `data/weights.toml`.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from ..morphology import bases
from ..records import Link, LinkSource
from ..vocabulary import keywords
from .edict import Meaning
from .wordnet import WordNet

Features = dict[str, float]
Weighted = Sequence[tuple[Meaning, float]]

_FIELDS = {
    "comp": "computer computing",
    "math": "mathematics",
    "med": "medicine medical disease",
    "ling": "linguistics grammar",
    "astron": "astronomy",
    "baseb": "baseball",
    "bot": "botany",
    "chem": "chemistry chemical",
    "biol": "biology",
    "anat": "anatomy",
    "geol": "geology",
    "finc": "finance",
    "econ": "economics",
    "mil": "military",
    "archit": "architecture",
    "zool": "zoology",
    "Buddh": "buddhism",
    "geom": "geometry",
    "sports": "sport game",
    **{name: name for name in ("food", "music", "law", "physics")},
}
_AFTER_HEAD = re.compile(
    r",| (?:of|for|in|on|to|with|from|by|at|as|that|which|who|used|made|between|into|after|"
    r"during|without|before|about|under|over|through|against|when|where|or|and) "
)
_KANJI = re.compile("[\u4e00-\u9fff]")


@dataclass
class SenseCandidate:
    """A synset that a Japanese word may mean, with the evidence for it."""

    synset: str
    source: LinkSource = "gloss head"
    glosses: list[str] = field(default_factory=list)
    features: Features = field(default_factory=lambda: defaultdict(float))


class Linker:
    """Scores the candidates of each word, using what the whole dictionary says of its kanji."""

    def __init__(self, wordnet: WordNet, words: Mapping[str, Weighted]) -> None:
        self._wordnet = wordnet
        self._words = words
        self._nouns = cache(wordnet.nouns)
        self._head = cache(self._head_noun)
        self._defining = cache(lambda key: keywords(wordnet.definitions[key]))
        self._above = cache(self._ancestors)
        self._signature = cache(self._words_around)
        # What each word ending and kanji tends to mean, from the words that leave little doubt.
        self._tendencies: dict[str, Counter[str]] = defaultdict(Counter)
        self._rough = {word: self._rough_guess(meanings) for word, meanings in words.items()}
        for word, guess in self._rough.items():
            for key in _pieces(word).values():
                self._tendencies[key].update(guess)
            self._tendencies[""].update(guess)
        self._kanji_of: dict[str, Counter[str]] = defaultdict(Counter)
        for word, meanings in words.items():
            for gloss in {g.lower() for meaning, _ in meanings for g in meaning.glosses}:
                self._kanji_of[gloss].update(set(_KANJI.findall(word)))

    def links(self, word: str, weights: Mapping[str, float]) -> list[Link]:
        """The word's likely synsets, best first."""
        candidates = self.candidates(word)
        odds = [
            math.exp(sum(weights.get(name, 0) * value for name, value in c.features.items()))
            for c in candidates
        ]
        total = 1 + sum(odds)  # The 1 stands for "none of these".
        return [
            Link(c.synset, round(100 * odd / total), c.source, c.glosses)
            for odd, c in sorted(zip(odds, candidates, strict=True), key=lambda pair: -pair[0])
        ]

    def candidates(self, word: str) -> list[SenseCandidate]:
        meanings = self._words[word]
        found: dict[str, SenseCandidate] = {}
        for number, (meaning, weight) in enumerate(meanings):
            lemmas = [self._head(gloss) for gloss in meaning.glosses]
            for place, (lemma, synsets) in enumerate(lemmas):
                others = {s for other, each in lemmas if other != lemma for s in each}
                whole = bool(self._nouns(meaning.glosses[place])[1])
                for rank, synset in enumerate(synsets):
                    candidate = found.setdefault(synset, SenseCandidate(synset))
                    features = candidate.features
                    if whole:
                        candidate.source = "gloss"
                    if lemma in candidate.glosses:
                        features["repeated"] = 1
                        continue
                    if not candidate.glosses:
                        features["sense order"] = math.log(weight)
                        features["first sense"] = number == 0
                        features["gloss order"] = math.log1p(place)
                        features["WordNet order"] = math.log1p(rank)
                        features["polysemy"] = math.log(len(synsets))
                        features["phrase"] = " " in lemma
                        self._add_meaning(features, synset, meaning, meaning.glosses[place])
                    candidate.glosses.append(lemma)
                    self._add_gloss(features, synset, lemma, synsets, others)
        for candidate in found.values():
            self._add_word(candidate, word, len(found))
        return list(found.values())

    def _add_meaning(self, features: Features, key: str, meaning: Meaning, gloss: str) -> None:
        synset = self._wordnet.synsets[key]
        around = self._signature(key)
        notes = _stems(meaning.notes | keywords(" ".join(_FIELDS.get(t, "") for t in meaning.tags)))
        others = _stems(keywords(" ".join(meaning.glosses))) - _stems(
            keywords(self._head(gloss)[0])
        )
        features["notes in definition"] = math.log1p(len(notes & around))
        features["glosses in definition"] = math.log1p(len(others & around))
        features["technical sense"] = bool(synset.topics) and not notes & around
        spelt = next((lemma for lemma in synset.lemmas if lemma.lower() == gloss.lower()), gloss)
        features["letter case differs"] = spelt[0].isupper() != gloss[0].isupper()
        features["inflected gloss"] = gloss.lower() != self._nouns(gloss)[0]
        features["gloss is also a verb"] = self._is(gloss, "v")
        features["gloss is also an adjective"] = self._is(gloss, "a")
        features["named thing"] = synset.instance
        features[f"{'verbal noun' if 'vs' in meaning.pos else 'noun'}: {synset.category}"] = 1

    def _add_gloss(
        self, features: Features, key: str, lemma: str, synsets: list[str], others: set[str]
    ) -> None:
        share = self._share(lemma, key, synsets)
        features["summed frequency"] += share
        features["best frequency"] = max(features["best frequency"], share)
        features["count"] = max(features["count"], math.log1p(self._count(lemma, key)))
        parents = set(self._wordnet.synsets[key].hypernyms)
        for other in others - {key}:
            theirs = self._wordnet.synsets[other].hypernyms
            if other in parents:
                features["another gloss is above"] = 1
            elif key in theirs:
                features["another gloss is below"] = 1
            elif parents.intersection(theirs):
                features["another gloss is beside"] = 1

    def _add_word(self, candidate: SenseCandidate, word: str, rivals: int) -> None:
        synset, features = self._wordnet.synsets[candidate.synset], candidate.features
        features["any"] = 1
        features["only a gloss's head"] = candidate.source == "gloss head"
        features["rivals"] = math.log(rivals)
        features["agreeing glosses"] = math.log(len(candidate.glosses))
        features["lemmas covered"] = len(candidate.glosses) / len(synset.lemmas)
        features["lemmas"] = math.log(len(synset.lemmas))
        features["first lemma"] = synset.lemmas[0].lower() in candidate.glosses
        features["in the tagged corpus"] = math.log1p(
            sum(self._count(lemma.lower(), synset.id) for lemma in synset.lemmas)
        )
        kanji = set(_KANJI.findall(word))
        own = {g.lower() for meaning, _ in self._words[word] for g in meaning.glosses}
        kin = {
            "synonyms": [lemma.lower() for lemma in synset.lemmas],
            "hypernyms": [
                lemma.lower() for h in synset.hypernyms for lemma in self._wordnet.synsets[h].lemmas
            ],
            "definition": self._defining(synset.id),
        }
        for name, words in kin.items():
            known = [
                self._kanji_of[each] for each in words if each in self._kanji_of and each not in own
            ]
            shared = sum(any(k in each for each in known) for k in kanji)
            features[f"kanji shared with {name}"] = shared / len(kanji) if kanji else 0
        for piece, key in _pieces(word).items():
            for level, tag in self._tags(synset.id).items():
                features[f"{piece} suggests {level}"] = self._lift(word, key, tag)

    def _lift(self, word: str, piece: str, tag: str) -> float:
        """The log of how much likelier `tag` is among the other words with this piece."""
        seen, overall, own = self._tendencies[piece], self._tendencies[""], self._rough[word]
        expected = (overall[tag] + 1) / (overall[""] + 1)
        others = seen[""] - own.get("", 0)
        return math.log((seen[tag] - own.get(tag, 0) + 0.3) / (others * expected + 0.3))

    def _tags(self, synset: str) -> dict[str, str]:
        """The synset's place in WordNet at two grains."""
        line = self._above(synset)
        return {
            "the category": self._wordnet.synsets[synset].category,
            "the branch": line[max(len(line) - 6, 0)],
        }

    def _rough_guess(self, meanings: Weighted) -> dict[str, float]:
        votes: dict[str, float] = defaultdict(float)
        for meaning, weight in meanings[:2]:
            for gloss in meaning.glosses[:4]:
                lemma, synsets = self._head(gloss)
                for synset in synsets:
                    votes[synset] += weight * self._share(lemma, synset, synsets)
        total = sum(vote**2 for vote in votes.values())
        guess: dict[str, float] = defaultdict(float)
        for synset, vote in sorted(votes.items(), key=lambda pair: -pair[1])[:4]:
            for tag in ("", *self._tags(synset).values()):
                guess[tag] += vote**2 / total
        return guess

    def _head_noun(self, gloss: str) -> tuple[str, list[str]]:
        """The noun that a gloss describes a kind of: "maple", for "red maple used in gardens"."""
        if (whole := self._nouns(gloss))[1]:
            return whole
        gloss = re.sub(r"^(?:\w+ )?(?:type|kind|species|variety|form|style|sort) of ", "", gloss)
        phrase, *rest = _AFTER_HEAD.split(gloss)
        words = phrase.split()
        # "teachings left by" and "lineage starting with" end in a verb.
        if rest and len(words) > 1 and self._is_participle(words[-1]):
            words.pop()
        # "being late" and "making tea" are about the verb, not about their last word.
        if words[:1] == ["being"] or (
            len(words) > 1 and words[0].endswith("ing") and not self._nouns(words[0])[1]
        ):
            return gloss, []
        endings = (self._nouns(" ".join(words[start:])) for start in range(len(words)))
        return next((found for found in endings if found[1]), (gloss, []))

    def _is_participle(self, word: str) -> bool:
        known = self._wordnet.words.get(word)
        nouns = sum(n for synset, n in known.senses.items() if synset[-1] == "n") if known else 0
        irregular = known is not None and any(self._is(base, "v") for base in known.bases)
        regular = word.endswith(("ed", "ing")) and any(self._is(v, "v") for v in bases(word, "v"))
        return irregular or (regular and not nouns)

    def _is(self, gloss: str, pos: str) -> bool:
        word = self._wordnet.words.get(gloss)
        return word is not None and any(synset[-1] == pos for synset in word.senses)

    def _count(self, lemma: str, synset: str) -> int:
        return self._wordnet.words[lemma].senses[synset]

    def _share(self, lemma: str, synset: str, synsets: list[str]) -> float:
        weights = [self._count(lemma, each) + 1 / (1 + n) for n, each in enumerate(synsets)]
        return weights[synsets.index(synset)] / sum(weights)

    def _ancestors(self, synset: str) -> list[str]:
        parents = self._wordnet.synsets[synset].hypernyms
        return [synset, *(self._above(parents[0]) if parents else ())]

    def _words_around(self, key: str) -> set[str]:
        synset = self._wordnet.synsets[key]
        near = [*self._above(key)[:3], *synset.topics]
        lemmas = " ".join(lemma for each in near for lemma in self._wordnet.synsets[each].lemmas)
        return _stems(self._defining(key) | keywords(lemmas))


def _pieces(word: str) -> dict[str, str]:
    kanji = _KANJI.findall(word)
    return {"last kanji": kanji[-1] + "$", "first kanji": "^" + kanji[0]} if kanji else {}


def _stems(words: Iterable[str]) -> set[str]:
    return {min([word, *bases(word, "v")], key=len).rstrip("e")[:6] for word in words}
