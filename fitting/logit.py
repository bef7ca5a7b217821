"""Fitting the weights in data/weights.toml: a conditional logit with a "none of these" choice."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

WEIGHTS = Path(__file__).parents[1] / "data" / "weights.toml"

Choice = Sequence[tuple[Mapping[str, float], bool]]
"""The candidates for one word: the features of each, and whether it is right."""


def fit(
    choices: Sequence[Choice], *, penalty: float, start: Mapping[str, float] | None = None
) -> dict[str, float]:
    """The weights that make the right candidates likeliest, drawn towards `start` by `penalty`."""
    start = start or {}
    choices = [choice for choice in choices if choice]
    rows = [row for choice in choices for row in choice]
    names = sorted({name for features, _ in rows for name in features} | start.keys())
    column = {name: number for number, name in enumerate(names)}
    x = np.zeros((len(rows), len(names)))
    for number, (features, _) in enumerate(rows):
        x[number, [column[name] for name in features]] = list(features.values())
    right = np.array([is_right for _, is_right in rows])
    group = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    none_is_right = np.bincount(group, right) == 0
    centre = np.array([start.get(name, 0.0) for name in names])
    weights = centre.copy()
    for _ in range(60):  # Newton's method on the expected information, damped.
        odds = np.exp(x @ weights)
        chance = odds / (1 + np.bincount(group, odds))[group]
        wanted = odds * right / (none_is_right + np.bincount(group, odds * right))[group]
        means = np.add.reduceat(x * chance[:, None], firsts)
        curvature = x.T @ (x * chance[:, None]) - means.T @ means + penalty * np.eye(len(names))
        step = np.linalg.solve(curvature, x.T @ (wanted - chance) - penalty * (weights - centre))
        weights += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 2e-3:
            break
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def save(table: str, weights: Mapping[str, float]) -> None:
    """Replace the values of one table of the weights file, and keep its comments."""
    lines = "".join(f"{json.dumps(name)} = {weight + 0}\n" for name, weight in weights.items())
    text = WEIGHTS.read_text("utf-8")
    WEIGHTS.write_text(re.sub(rf'(\[{table}\]\n)(?:".*\n)*', rf"\g<1>{lines}", text), "utf-8")
