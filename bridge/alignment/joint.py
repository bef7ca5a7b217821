"""Choosing the equivalences together: a term has at most one, so candidates compete."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_SWEEPS = 30
_LARGEST = 25.0


def chances(pairs: NDArray[np.int64], log_odds: Floats) -> Floats:
    """Each pair's chance of being in the matching, given the odds that it would have alone.

    This is belief propagation over one-to-one matchings (Williams and Lau, "Approximate
    evaluation of marginal association probabilities with belief propagation", 2014).
    """
    odds = np.exp(np.clip(log_odds, -_LARGEST, _LARGEST))
    sources, targets = (np.unique(terms, return_inverse=True)[1] for terms in pairs.T)

    def room(terms: NDArray[np.int64], claims: Floats) -> Floats:
        """How free a pair's term is, after the claims of its other candidates."""
        free: Floats = 1 / (1 + np.maximum(np.bincount(terms, claims)[terms] - claims, 0))
        return free

    at_target = np.ones(len(odds))
    for _ in range(_SWEEPS):
        at_target = room(targets, odds * room(sources, odds * at_target))
    claims = odds * at_target
    chance: Floats = claims / (1 + np.bincount(sources, claims)[sources])
    return chance
