"""The candidate pairs of some records, each with its chance and what it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..names.matcher import NameMatcher
from .bags import Floats, Ints
from .candidates import candidate_pairs
from .comparing import MISSING, NEAREST, levels
from .facets import GIVEN_NAME, Facet
from .weighing import Rivalry, weighed

_OTHER_SCRIPT = 0.5
"""How far two sources differ in their share of Japanese names, if those must be read aloud."""
_ALIKE = 5
"""The level from which two values are called alike."""
_UNLIKE = 3
_SWAPPED = 8


@dataclass(frozen=True)
class ScoredPairs:
    """Records that nothing tells apart are one *profile*, and the pairs are of profiles."""

    profiles: Ints
    """For each record."""
    facets: Sequence[Facet]
    """With a value for each profile."""
    left: Ints
    right: Ints
    """A profile of several records is also paired with itself, within a source."""
    chances: Floats
    levels: NDArray[np.float32]
    """For each facet and pair."""

    def evidence(self, pair: int) -> str:
        """Which fields agreed, and which did not."""
        verdicts: dict[str, list[str]] = {"same": [], "alike": [], "different": []}
        for facet, level in zip(self.facets, self.levels[:, pair].tolist(), strict=True):
            verdict = "same" if level > NEAREST else "alike" if level >= _ALIKE else "different"
            if level != MISSING:
                verdicts[verdict].append(facet.title)
        return "; ".join(f"{word}: {', '.join(each)}" for word, each in verdicts.items() if each)


def scored_pairs(facets: Sequence[Facet], sources: Ints, *, within: bool) -> ScoredPairs:
    firsts, profiles = _profiles(facets, sources)
    facets, sources = [replace(f, values=f.values[firsts]) for f in facets], sources[firsts]
    matcher, across = (
        NameMatcher(facets[0].names, meanings=False),
        _differ_in_script(facets[0], sources),
    )
    left, right = candidate_pairs(facets, sources, matcher if across else None, within=within)
    if within:
        repeated = np.flatnonzero(np.bincount(profiles) > 1)
        left, right = np.concatenate([left, repeated]), np.concatenate([right, repeated])
    found = np.array([levels(f, left, right, matcher, across=across) for f in facets], np.float32)
    barred = (found[[facet.is_decisive for facet in facets]] == 0).any(axis=0)
    barred |= _are_relatives(facets, found)
    count = sources.max() + 1
    rivalry = Rivalry(left * count + sources[right], right * count + sources[left])
    chances = weighed(facets, found, barred, None if within else rivalry)
    return ScoredPairs(profiles, facets, left, right, chances, found)


def _are_relatives(facets: Sequence[Facet], found: NDArray[np.float32]) -> NDArray[np.bool_]:
    """A family shares so much that it would pass for one person, were it not for this rule."""
    by_title = dict(zip((facet.title for facet in facets), found, strict=True))
    if not {"name", GIVEN_NAME} <= by_title.keys():
        return np.zeros(found.shape[1], bool)
    given, born = by_title[GIVEN_NAME], by_title.get("birthDate", np.float32(MISSING))
    # Where the two parts of a name are swapped, the whole is still alike.
    is_other = (given != MISSING) & (given < _UNLIKE) & (by_title["name"] < _SWAPPED)
    return np.asarray(is_other & (born < _ALIKE), bool)


def _profiles(facets: Sequence[Facet], sources: Ints) -> tuple[Ints, Ints]:
    """The first record of each profile, and each record's profile."""
    numbers = sources
    for column in np.column_stack([each.values for each in facets]).T:
        numbers = np.unique(numbers * (column.max() + 1) + column, return_inverse=True)[1]
    _, firsts, places = np.unique(numbers, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return firsts[order], np.argsort(order)[places]


def _differ_in_script(names: Facet, sources: Ints) -> bool:
    if not names.names:
        return False
    is_japanese = np.array([name.is_japanese for name in names.names])[names.values[:, 0]]
    shares = np.bincount(sources, is_japanese) / np.bincount(sources).clip(1)
    return bool(np.ptp(shares) > _OTHER_SCRIPT)
