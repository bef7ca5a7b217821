"""What the values of one column say about one another.

If most of them have a concept, so probably do the doubtful ones. And if they seldom share a
concept, the column is a controlled list in other words, and a concept that is taken is less likely.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.int64]

_USUALLY_NONE = 0.25
"""The share of the values with no concept, among those that the weights were fitted on."""
_PRIOR_VALUES = 20
_MOST_SHIFT = 3.0
_PRIOR_PAIRS = 2
_SHARPNESS = 3
"""Our own mistakes share concepts too, so a few that do are little evidence against a list."""
_LEAST_ROOM = 0.01
_ROUNDS = 25


def adjusted_odds(values: Places, concepts: Places, odds: Floats, size: int) -> Floats:
    """The odds of some candidates, in the light of all of them.

    Each candidate has the place of its value, and of its concept among the scheme's `size`.
    """
    shift, room = 1.0, np.ones(len(odds))
    count = len(np.unique(values))
    for _ in range(_ROUNDS):
        current = odds * shift * room
        totals = 1 + np.bincount(values, current)[values]
        chance = current / totals
        none = (count - chance.sum() + _PRIOR_VALUES * _USUALLY_NONE) / (count + _PRIOR_VALUES)
        shift = (1 - none) / none * _USUALLY_NONE / (1 - _USUALLY_NONE)
        shift = float(np.clip(shift, 1 / _MOST_SHIFT, _MOST_SHIFT))
        pairs = (np.square(np.bincount(concepts, chance)).sum() - np.square(chance).sum()) / 2
        by_chance = chance.sum() * max(0, chance.sum() - 1) / (2 * size)
        share = min(1, (pairs + _PRIOR_PAIRS) / (by_chance + _PRIOR_PAIRS))
        sharing = max(_LEAST_ROOM, share**_SHARPNESS)
        claims = odds * shift / np.maximum(totals - current, 1)
        rivals = np.maximum(np.bincount(concepts, claims)[concepts] - claims, 0)
        room = (1 + sharing * rivals) / (1 + rivals)
    adjusted: Floats = odds * shift * room
    return adjusted
