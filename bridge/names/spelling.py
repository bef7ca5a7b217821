"""Whether two words in Latin letters are one: respelt, misspelt, shortened or derived."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq, Prefix

from ..lexicon import Lexicon
from ..lexicon.morphology import bases
from ..lexicon.sounds import romanisation_key
from ..mapping.labels.affinity import Affinity
from .conventions import CONVENTIONS, are_opposed, fellows

SAME = Affinity(1, "is")
UNRELATED = Affinity(0, "")
STEM = 5
"""So many first letters may be a stem."""

_AMERICAN = [(re.compile(old), new) for old, new in CONVENTIONS["spellings"]]
_ROMANISED = re.compile(r"(?:[kstnhmrgzdbpfjcwy]{0,3}[aiueo]h?|[nm])+")
_BOTH_WORDS = 0.5
"""Gambia is seldom a misprint for Zambia."""


@lru_cache(100_000)
def american(word: str) -> str:
    """A key for comparing, which need not be a word itself."""
    for pattern, spelling in _AMERICAN:
        word = pattern.sub(spelling, word)
    return word


class Spelling:
    """Compares words by their letters. The lexicon says which are words as they stand."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._short_forms = fellows("short-forms")
        self._alike = lru_cache(200_000)(self._near_words)
        self.is_word = lru_cache(100_000)(self._is_word)

    def tie(self, word: str, other: str) -> Affinity:
        if word == other:
            return SAME
        if other in self._short_forms.get(word, ()):
            return Affinity(0.92, "stands for")
        if word[0] != other[0] and OSA.distance(word, other, score_cutoff=2) > 2:
            return UNRELATED
        return self._alike(word, other)

    def shared_stem(self, word: str, other: str) -> Affinity:
        """Technical words that no dictionary has still share a stem: epididymal, epididymis."""
        shared = Prefix.similarity(word, other)
        rest = max(len(word), len(other)) - shared
        if shared < max(STEM, 2 * rest):
            return UNRELATED
        are_known = self._lexicon.word(word) and self._lexicon.word(other)
        return Affinity((0.7 if are_known else 0.9) - 0.08 * rest, "is spelt like")

    def _near_words(self, word: str, other: str) -> Affinity:
        short, long = sorted((word, other), key=len)
        if not (word + other).isalpha() or are_opposed(word, other):
            return UNRELATED
        if len(short) == 1:
            is_initial = long.startswith(short)
            return Affinity(0.75, "shares its initial with") if is_initial else UNRELATED
        if len(short) > 2 and short in bases(long, "n"):
            return Affinity(0.97, "is a form of")
        ways = self._misspelt(short, long), self._shortened(short, long)
        best = max(*ways, self.shared_stem(short, long))
        if best.strength and american(short) == american(long):
            return Affinity(0.99, "is another spelling of")
        return max(best, self._romanised(short, long))

    def _romanised(self, short: str, long: str) -> Affinity:
        if len(long) > 3 + len(short) or (self.is_word(short) and self.is_word(long)):
            return UNRELATED
        is_same = romanisation_key(short) == romanisation_key(long) and _ROMANISED.fullmatch(short)
        return Affinity(0.95, "is another spelling of") if is_same else UNRELATED

    def _misspelt(self, short: str, long: str) -> Affinity:
        most = (len(long) > 3) + (len(long) > 6)
        if (slips := OSA.distance(short, long, score_cutoff=most)) > most:
            return UNRELATED
        strength = 1 - (0.9 if slips == 1 else 2.4) / len(long)
        are_words = self.is_word(short) and self.is_word(long)
        return Affinity(strength * (_BOTH_WORDS if are_words else 1), "is spelt like")

    def _shortened(self, short: str, long: str) -> Affinity:
        """As "univ" and "bldg" are."""
        if short[0] != long[0] or len(long) - len(short) < 2:
            return UNRELATED
        if long.startswith(short):
            strength = 0.6 if len(short) == 2 else 0.45 if self.is_word(short) else 0.85
        elif len(short) > 2 and not re.search("[aiueo]", short[1:]):
            strength = 0.8 * (LCSseq.similarity(short, long) == len(short))
        else:
            return UNRELATED
        return Affinity(strength, "may stand for")

    def _is_word(self, word: str) -> bool:
        """WordNet's words of three letters are often abbreviations, unless its corpus has them."""
        known = filter(None, map(self._lexicon.word, (word, *bases(word, "n"))))
        return any(len(word) > 3 or sum(each.senses.values()) > 2 for each in known)
