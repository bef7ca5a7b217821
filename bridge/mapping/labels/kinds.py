"""Coarse kinds of value (date, place, agent...), from words."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ...data import knowledge
from ...lexicon import Lexicon
from .phrases import GENERIC, Analysis, Slot

Shares = dict[str, float]


class Kinds:
    """Tells from WordNet what kind of value a word names."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._values = {
            synset: kind
            for kind, row in knowledge("headings")["kinds"].items()
            for synset in lexicon.ids(row["synsets"])
        }
        self.of_word = lru_cache(20_000)(self._of_word)

    def of_synset(self, synset: str) -> str:
        """The kind of value that instances of a synset are, or ""."""
        above = self._lexicon.ancestors(synset)
        return next((self._values[each] for each in above if each in self._values), "")

    def of_label(self, analysis: Analysis) -> Shares:
        """How likely a label's values are to be of each kind."""
        if analysis.measured:
            return {"number": 1}
        views = [self.of_word(word) for word in (analysis.whole, *analysis.parts[-1:]) if word]
        views = [view for view in views if view]
        return _summed((kind, share / len(views)) for view in views for kind, share in view.items())

    def _of_word(self, slot: Slot) -> Shares:
        by_sense = _summed((self.of_synset(s.synset), s.chance) for s in slot.senses[:8])
        if slot.word not in GENERIC:
            return by_sense
        # 番号 translates as "number" and may still be a code.
        sure = 1 if len(slot.words) < 3 else 0.5
        shares = [(kind, (1 - sure) * share) for kind, share in by_sense.items()]
        return _summed([(GENERIC[slot.word], sure), *shares])


def _summed(shares: Iterable[tuple[str, float]]) -> Shares:
    found: Shares = defaultdict(float)
    for kind, share in shares:
        if kind and share:
            found[kind] += share
    return dict(found)
