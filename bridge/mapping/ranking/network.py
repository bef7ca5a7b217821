"""The small networks that weigh features. `fitting/mapper.py` fits their weights."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ...data import FOLDER
from ..runs import Array, Runs

WEIGHTS = FOLDER / "networks.json"
_ROWS = 256
"""So many rows' hidden units fit in the processor's cache."""
_SUREST = 60


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer of rectified units, from a row of features to the log of the odds."""

    hidden: Array
    bias: Array
    output: Array
    offset: float

    @classmethod
    def of(cls, weights: dict[str, Any], features: Sequence[str]) -> "Network":
        """Raises `ValueError` unless the weights are for exactly these features."""
        if odd := sorted(weights["features"].keys() ^ set(features)):
            raise ValueError(f"the weights and the features differ in {', '.join(odd)}: refit them")
        hidden = [weights["features"][name] for name in features]
        layers = (
            np.array(each, np.float32) for each in (hidden, weights["bias"], weights["output"])
        )
        return cls(next(layers), next(layers), next(layers), weights["offset"])

    @cached_property
    def _zeros(self) -> Array:
        """numpy compares with a row several times as fast as with one number."""
        return np.zeros_like(self.bias)

    def __call__(self, features: Array) -> Array:
        rows = features.reshape(-1, features.shape[-1])
        scores = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), _ROWS):
            units = rows[start : start + _ROWS] @ self.hidden
            units += self.bias
            scores[start : start + _ROWS] = np.maximum(units, self._zeros, out=units) @ self.output
        return scores.reshape(features.shape[:-1]) + self.offset


@cache
def shipped_weights() -> dict[str, Any]:
    weights: dict[str, Any] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights


def stacked(features: Sequence[Array | float], shape: tuple[int, ...]) -> Array:
    """Features that are each a number or an array, as one array with a last axis for them."""
    table = np.empty((len(features), *shape), np.float32)
    for place, feature in enumerate(features):
        table[place] = feature
    return table.transpose(*range(1, table.ndim), 0)


def chances(scores: Array, *, none: bool = False) -> Array:
    """The softmax of the last axis. With `none`, a further choice has the score 0."""
    most = scores.max(axis=-1, keepdims=True, initial=0 if none else -np.inf)
    odds = np.exp(scores - most)
    found: Array = odds / (odds.sum(axis=-1, keepdims=True) + (np.exp(-most) if none else 0))
    return found


def chances_within(runs: Runs, scores: Array, *, none: bool = False) -> Array:
    """As `chances`, for each run."""
    odds = np.exp(scores.clip(-_SUREST, _SUREST), dtype=float)
    found: Array = odds / runs.spread(runs.sums(odds) + none)
    return found
