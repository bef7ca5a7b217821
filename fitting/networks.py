"""Fitting a network that picks the right one of some choices, by Adam on the log likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

_BATCH = 128
_RATE = 3e-3


@dataclass(frozen=True)
class Choices:
    """Some choices' features, and which are right. With none right, "none of these" is."""

    features: np.ndarray
    right: np.ndarray
    weight: float = 1


def fit_network(
    examples: Sequence[Choices],
    names: Sequence[str],
    *,
    units: int,
    epochs: int,
    decay: float,
    none: bool,
    members: int = 2,
) -> dict[str, Any]:
    """Weights as `Network.of` takes them: the mean of some networks, laid side by side."""
    x = np.concatenate([each.features for each in examples]).astype(np.float32, copy=False)
    centre, scale = x[::7].mean(axis=0), x[::7].std(axis=0).clip(min=0.25)
    x -= centre
    x /= scale
    fitted = [_fit(x, examples, units, epochs, decay, none, seed) for seed in range(members)]
    hidden = np.hstack([each[0] for each in fitted]) / scale[:, None]
    bias = np.hstack([each[1] for each in fitted]) - centre @ hidden
    output = np.hstack([each[2] for each in fitted]) / members
    alive = np.abs(output) * np.abs(hidden).sum(axis=0) > 1e-3

    def listed(values: np.ndarray) -> list[float]:
        return [round(value, 3) for value in values[alive].tolist()]

    return {
        "features": dict(zip(names, map(listed, hidden), strict=True)),
        "bias": listed(bias),
        "output": listed(output),
        "offset": round(float(np.mean([each[3] for each in fitted])), 3),
    }


def _fit(
    x: np.ndarray,
    examples: Sequence[Choices],
    units: int,
    epochs: int,
    decay: float,
    none: bool,
    seed: int,
) -> list[np.ndarray]:
    chance = np.random.default_rng(seed)
    sizes = np.array([len(each.right) for each in examples])
    starts = sizes.cumsum() - sizes
    right = np.concatenate([each.right for each in examples]).astype(np.float32)
    weights = np.array([each.weight for each in examples], np.float32)
    width = x.shape[1]
    start = [
        chance.normal(0, width**-0.5, (width, units)),
        np.zeros(units),
        chance.normal(0, 0.1, units),
        [-3],
    ]
    parameters = [np.array(each, np.float32) for each in start]
    means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    steps, step = epochs * -(-len(examples) // _BATCH), 0
    for _ in range(epochs):
        order = chance.permutation(len(examples))
        for batch in np.array_split(order, steps // epochs):
            counts = sizes[batch]
            firsts = counts.cumsum() - counts
            rows = (starts[batch] - firsts).repeat(counts) + np.arange(counts.sum())
            slopes = _slopes(parameters, x[rows], right[rows], counts, weights[batch], none)
            step += 1
            rate = _RATE * min(1, 2 * (1 - step / steps) + 0.01)
            for place, (value, slope) in enumerate(zip(parameters, slopes, strict=True)):
                slope = slope + decay * value * (place % 2 == 0)
                means[place] += 0.1 * (slope - means[place])
                squares[place] += 0.01 * (slope**2 - squares[place])
                spread = np.sqrt(squares[place] / (1 - 0.99**step)) + 1e-5
                value -= rate * means[place] / spread
                value[np.abs(value) < 1e-12] = 0  # Subnormal numbers would slow every product.
    return parameters


def _slopes(
    parameters: list[np.ndarray],
    x: np.ndarray,
    right: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    none: bool,
) -> list[np.ndarray]:
    hidden, bias, output, offset = parameters
    firsts = counts.cumsum() - counts
    active = np.maximum(x @ hidden + bias, 0)
    odds = np.exp((active @ output + offset).clip(-25, 25))
    found = odds / (np.add.reduceat(odds, firsts) + none).repeat(counts)
    wanted = odds * right / (np.add.reduceat(odds * right, firsts) + 1e-20).repeat(counts)
    error = (found - wanted) * (weights / len(counts)).repeat(counts)
    back = np.outer(error, output) * (active > 0)
    return [x.T @ back, back.sum(axis=0), error @ active, error.sum(keepdims=True)]
