"""Whether the precedents file a heading and a field's name under one built-in term."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ..labels.forms import HeadingForm, form_of
from ..precedents.library import Precedents
from ..runs import Array

_STEEPNESS = 8
"""The power of a precedent's likeness that is its weight."""


class PrecedentFiling:
    """活動内容 and "about" share no word, but both have meant `schema:description`."""

    def __init__(self, precedents: Precedents) -> None:
        self._precedents = precedents
        self.of_heading = lru_cache(20_000)(self._of_heading)

    def postings(self, fields: Iterable[Sequence[str]]) -> dict[str, list[tuple[int, float]]]:
        """For each term, the fields with a name that has meant it, and how often."""
        found = defaultdict(list)
        for place, names in enumerate(fields):
            for name in names:
                meanings = self._precedents.with_heading(form_of(name).key)[1]
                for term, share in self._shares(meanings, np.ones(len(meanings))).items():
                    found[term].append((place, share))
        return dict(found)

    def _of_heading(self, form: HeadingForm) -> dict[str, float]:
        near = self._precedents.neighbours([form])
        likeness = near.near.likeness
        shares = self._shares(near.meanings, near.weights * likeness**_STEEPNESS)
        return {term: share * float(likeness.max()) ** 2 for term, share in shares.items()}

    def _shares(self, meanings: Array, weights: Array) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for meaning, weight in zip(meanings.tolist(), weights.tolist(), strict=True):
            tokens = self._precedents.meanings[meaning].split()
            terms = (each.lstrip("~") for each in tokens if not each.endswith(":-"))
            totals[next(terms, "")] += weight
        whole = sum(totals.values()) + 1e-9
        return {term: total / whole for term, total in totals.items() if term}
