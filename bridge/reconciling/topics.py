"""How near two names are in subject, by the vectors of their words.

It finds what no dictionary ties together: "cellular phones" and "mobile communication".
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..mapping.labels.english import tokens
from ..mapping.labels.phrases import Slot
from ..mapping.meanings.vectors import normalised, shipped_vectors
from ..names.conventions import listed
from ..names.matcher import NameMatcher
from ..names.parsing import ParsedName, parse_name
from .model import Concept, Scheme

Vectors = NDArray[np.float32]

_TRANSLATIONS = 4
_SAME_WORD = 0.85
_SAMPLE = 500
_SHORTEST_PART = 4
_CACHED = 20_000


class TopicSpace:
    """The names of one scheme as vectors."""

    def __init__(self, names: Sequence[ParsedName], matcher: NameMatcher, scheme: Scheme) -> None:
        assert matcher.by_meaning
        self._names, self._scheme, self._matcher = names, scheme, matcher
        self._by_meaning, self._glossary = matcher.by_meaning, matcher.glossary
        self._parents = {iri for concept in scheme.concepts for iri in concept.broader}
        self._vectors = shipped_vectors()
        self._word = lru_cache(_CACHED)(self._word_vector)
        self._words = lru_cache(_CACHED)(self._word_vectors)
        self._defined = lru_cache(_CACHED)(self._defined_vector)
        self._prose = lru_cache(_CACHED)(self._prose_vector)

    def nearest(self, name: ParsedName, most: int) -> list[int]:
        """The places of the names that are nearest in subject."""
        cosines = self._matrix @ self._distinct(self._defined(name))
        most = min(most, len(cosines))
        return [n for n in np.argpartition(-cosines, most - 1)[:most].tolist() if cosines[n] > 0.1]

    def features(self, name: ParsedName, other: ParsedName, concept: Concept) -> dict[str, float]:
        (ours, our_weights, one), (theirs, their_weights, another) = map(self._words, (name, other))
        cosines = np.maximum(ours @ theirs.T, 0)
        whole = max(0, float(one @ another))
        defined = self._defined(name), self._defined(other)
        parents = " ".join(each.label for each in self._scheme.parents(concept))
        return {
            "topic": whole,
            "same_topic": max(0, whole - 0.6) / 0.4,
            "value_words_near": float(cosines.max(axis=1) @ our_weights),
            "concept_words_near": float(cosines.max(axis=0) @ their_weights),
            "farthest_value_word": float(cosines.max(axis=1).min()),
            "farthest_concept_word": float(cosines.max(axis=0).min()),
            "distinctly_near": max(0, float(self._distinct(one) @ self._distinct(another))),
            "defined_near": max(0, float(defined[0] @ defined[1])),
            "distinctly_defined_near": float(
                self._distinct(defined[0]) @ self._distinct(defined[1])
            ),
            "strays_near": _strays_near(cosines),
            "heads_same": float(cosines[-1, -1] > _SAME_WORD),
            "modifiers_same": float(min(cosines.shape) > 1 and cosines[0, 0] > _SAME_WORD),
            "has_narrower": float(concept.iri in self._parents),
            "is_one_word": float(len(theirs) == 1 < len(ours)),
            "heads_near": float(cosines[-1, -1]),
            "parent_near": max(0, float(one @ self._prose(parents))),
            "definition_near": max(0, float(one @ self._prose(concept.definition[:300]))),
        }

    def wordings(self, name: ParsedName) -> list[str]:
        """A name in other English words."""
        glosses = self._by_meaning.glosses(name)[:_TRANSLATIONS]
        return [" ".join(word.word for word in each.words) for each in glosses]

    def is_common(self, name: ParsedName) -> bool:
        """Whether a name is made of common nouns and the like, and of no proper name."""
        glosses = self._by_meaning.glosses(name)
        words = glosses[0].words if glosses else ()
        pieces = sum(len(word.text) == 1 and not word.text.isascii() for word in words[:-1])
        return bool(words) and not name.form and not pieces and all(map(self._is_common, words))

    def is_place(self, text: str) -> bool:
        """Whether some words are a known country, region or town."""
        things = self._matcher.aliases.things(parse_name(text)) if self._matcher.aliases else {}
        return any(
            key.startswith(("country", "region"))
            or (" " not in key and self._glossary.lexicon.synset(key).category == "location")
            for key in things
        )

    @cached_property
    def _centre(self) -> Vectors:
        sample = self._names[:: 1 + len(self._names) // _SAMPLE]
        return normalised(np.mean([self._words(name)[2] for name in sample], axis=0))

    @cached_property
    def _matrix(self) -> Vectors:
        return np.array([self._distinct(self._defined(name)) for name in self._names])

    def _is_common(self, word: Slot) -> bool:
        lexicon = self._glossary.lexicon
        if word.senses:
            first = lexicon.synset(word.senses[0].synset)
            return not first.instance and any(each.islower() for each in first.lemmas)
        return any(lexicon.lemmas(word.word, pos) for pos in "nva")

    def _word_vector(self, word: Slot) -> Vectors:
        english = list(word.words.items())[:_TRANSLATIONS]
        if word.text.isascii() and word.text not in self._vectors.ranks:
            english = [(part, 1) for part in self._parts(word.text)]
        total = sum(
            (weight**3 * self._vectors[text] for text, weight in english), self._vectors.zero
        )
        return normalised(total)

    def _parts(self, word: str) -> list[str]:
        """The words of a phrase, or the longest known beginning and end of a word: micro|form."""
        if " " in word:
            return word.split()
        known, cuts = self._vectors.ranks, range(_SHORTEST_PART, len(word))
        starts, ends = [word[:n] for n in cuts], [word[-n:] for n in cuts]
        return [part for each in (starts, ends) for part in [p for p in each if p in known][-1:]]

    def _distinct(self, vector: Vectors) -> Vectors:
        """Without what all the scheme's names have in common."""
        return normalised(vector - (vector @ self._centre) * self._centre)

    def _defined_vector(self, name: ParsedName) -> Vectors:
        """That of a name together with WordNet's definitions of it, or else of its words."""
        lexicon, total = self._glossary.lexicon, self._words(name)[2].copy()
        glosses = self._by_meaning.glosses(name)
        words = min(
            (each.words for each in glosses if each.is_literal or len(each.words) == 1),
            key=len,
            default=(),
        )
        for word in words:
            for sense in word.senses[:3]:
                total += sense.chance / len(words) * self._prose(lexicon.definition(sense.synset))
        return normalised(total)

    def _word_vectors(self, name: ParsedName) -> tuple[Vectors, Vectors, Vectors]:
        """Those of the words, their weights, and that of the whole name."""
        glosses = self._by_meaning.glosses(name)
        glosses = [each for each in glosses if any(word.words for word in each.words)]
        if not glosses:
            return self._vectors.zero[None], np.ones(1, np.float32), self._vectors.zero
        found = []
        for gloss in glosses[: 3 if name.is_japanese else 1]:
            weights = np.array(list(map(self._by_meaning.weight, gloss.words)), np.float32)
            found.append((np.array(list(map(self._word, gloss.words))), weights / weights.sum()))
        whole = sum((normalised(weights @ words) for words, weights in found), self._vectors.zero)
        return *found[0], normalised(whole)

    def _prose_vector(self, text: str) -> Vectors:
        if text.isascii():  # Finding each word's senses would take most of a value's time.
            words = (self._vectors[word] for word in tokens(text) if word not in listed("grammar"))
        else:
            words = (self._word(word) for word in self._glossary.prose(text))
        return normalised(sum(words, self._vectors.zero))


def _strays_near(cosines: Vectors) -> float:
    """Of two names that share a word, how near the others are: rural press, rural newspapers."""
    strays = cosines[cosines.max(axis=1) <= _SAME_WORD][:, cosines.max(axis=0) <= _SAME_WORD]
    return float(strays.max()) if 0 < strays.size < cosines.size else 0
