"""Fit data/alignment-weights.toml on the pairs of alignment_tasks.py.

    python -m fitting.alignment_weights [--subsumption] [--check]

`--subsumption` fits only the broader and narrower matches, and keeps the other weights.
`--check` then gives F1 and calibration on pairs that are drawn anew from the same sources.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from kakehashi.alignment.aligner import THRESHOLD
from kakehashi.alignment.joint import Floats, chances
from kakehashi.alignment.matcher import FIRST_FEATURES, LATER_FEATURES, Matcher, Round, Weights
from kakehashi.alignment.subsumption import SubsumptionFeatures, Subsumptions
from kakehashi.data import knowledge
from kakehashi.lexicon import Lexicon
from kakehashi.mapping.labels.analyser import Analyser

from .alignment_tasks import Task, tasks

FILE = Path(__file__).parents[1] / "data" / "alignment-weights.toml"
PENALTY = 1
WRITTEN = 4
"""How many times a written pair counts. They are few, and the most like real ones."""
TYPICAL = 100
"""A task with more equivalences than this counts for less than its size."""
AGAINST = re.compile("differ$|common_word|one_above|size")
EITHER_WAY = re.compile("constant|are_properties|both_defined")
"""A feature counts against a pair, or either way, or else only for it."""
START = {
    "constant": -7,
    "likeness": 4,
    "likeness_in_place": 2,
    # The tasks have few of these or none, so they stay near the values that they are given here.
    "marks_differ": -3,
    "qualifiers_differ": -8,
    "other_name": 8,
    "stated_same": 8,
    "other_languages_agree": 4,
    "other_languages_differ": -1,
    **{f"{each}_agree": 2 for each in ("parents", "children", "domains", "related", "relating")},
    **{f"{each}_differ": -0.5 for each in ("parents", "domains", "related", "relating")},
}
"""The weights that the fit begins at, and is drawn towards."""


def start(names: Sequence[str]) -> Floats:
    return np.array([START.get(name.removeprefix("translated_"), 0.0) for name in names])


def fit(rounds: Sequence[tuple[Task, Round]], weights: Floats, names: Sequence[str]) -> Floats:
    """The weights under which the right matchings are likeliest, by damped Newton steps."""
    features = np.vstack([each.features for _, each in rounds])
    right = np.concatenate([_marks(task, each) for task, each in rounds])
    counts = np.concatenate([np.full(len(each.pairs), _count(task)) for task, each in rounds])
    # Each task's terms get numbers of their own, so that one call propagates over all.
    pairs = np.vstack([np.array(each.pairs) + 3000 * n for n, (_, each) in enumerate(rounds)])
    signs = np.array([0 if EITHER_WAY.search(n) else -1 if AGAINST.search(n) else 1 for n in names])
    weights = weights.copy()
    for _ in range(25):
        chance, drift = chances(pairs, features @ weights), weights - start(names)
        slope = features.T @ (counts * (right - chance)) - PENALTY * drift
        free = (weights != 0) | (slope * signs >= 0)
        weights[free] += _step(features[:, free], right, chance, counts, drift[free])
        weights[weights * signs < 0] = 0
    return weights


def _step(features: Floats, right: Floats, chance: Floats, counts, drift: Floats) -> Floats:
    slope = features.T @ (counts * (right - chance)) - PENALTY * drift
    spread = counts * chance * (1 - chance)
    curvature = features.T @ (features * spread[:, None]) + PENALTY * np.eye(len(drift))
    step = np.linalg.solve(curvature, slope)
    return step / max(1, np.abs(step).max())


def _count(task: Task) -> float:
    return WRITTEN if task.family.startswith("written") else min(1, TYPICAL / len(task.right))


def _marks(task: Task, scored: Round) -> Floats:
    right = task.right
    return np.array([pair in right for pair in scored.pairs], float)


def fit_equivalences(matchers: Sequence[tuple[Task, Matcher]]) -> Weights:
    weights = Weights(start(FIRST_FEATURES), start(LATER_FEATURES))
    firsts = [(task, next(matcher.rounds(weights))) for task, matcher in matchers]
    first = fit(firsts, weights.first, FIRST_FEATURES)
    weights = Weights(first, np.concatenate([first, weights.later[len(first) :]]))
    # The later rounds' features depend on the weights, so the two are settled in turn.
    for _ in range(2):
        lasts = [(task, [*matcher.rounds(weights)][-1]) for task, matcher in matchers]
        weights = Weights(first, fit(lasts, weights.later, LATER_FEATURES))
    return weights


def subsumptions(
    seeds: Iterable[int], weights: Weights, analyser: Analyser
) -> Iterator[tuple[Task, Subsumptions]]:
    """One drawing has too few wrong equivalences to learn from, so there are several."""
    for seed in seeds:
        for task in tasks(analyser, seed):
            # Wikidata states too few of its subproperties to judge a proposal by.
            skipped = "wikidata" if seed == 1 else ("wikidata", "written")
            if len(task.right) > 1 and not task.family.startswith(skipped):
                matcher = Matcher(task.source, task.target, analyser)
                *_, last = matcher.rounds(weights)
                likely = {pair: p for pair, p in last.by_pair().items() if p >= THRESHOLD}
                yield task, Subsumptions(matcher, analyser.lexicon, likely)


def proposals(found: Iterable[tuple[Task, Subsumptions]]) -> tuple[Floats, Floats]:
    """The features of each proposed broader or narrower match, and whether it is right."""
    features, right = [], []
    for task, proposer in found:
        for each in proposer.proposals():
            terms = task.source.entities[each.pair[0]].iri, task.target.entities[each.pair[1]].iri
            features.append(each.features)
            right.append(task.is_below(*terms[:: 1 if each.relation == "<" else -1]))
    return np.array(features, float), np.array(right, float)


def links(found: Iterable[tuple[Task, Subsumptions]]) -> tuple[Floats, Floats]:
    """The scores of those that would be given at a low threshold, and whether each is right."""
    scores, right = [], []
    for task, proposer in found:
        for link in proposer.chosen(0.4, (), ()):
            terms = link.source.iri, link.target.iri
            scores.append(link.score)
            right.append(task.is_below(*terms[:: 1 if link.relation == "<" else -1]))
    return np.array(scores), np.array(right, float)


def fit_subsumptions(features: Floats, right: Floats) -> Floats:
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        weights += _step(features, right, _logistic(features @ weights), 1, weights)
    return weights


def _logistic(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))


def save(tables: dict[str, dict[str, float]]) -> None:
    lines = ["# What each feature adds to the log odds. fitting/alignment_weights.py fits them."]
    for table, weights in tables.items():
        lines += ["", f"[{table}]", *(f"{k} = {round(v, 2) + 0}" for k, v in weights.items())]
    FILE.write_text("\n".join(lines) + "\n", "utf-8")


def report(matchers: Sequence[tuple[Task, Matcher]], weights: Weights) -> None:
    counts: dict[str, Counter] = defaultdict(Counter)
    scores, marks = [], []
    for task, matcher in matchers:
        *_, last = matcher.rounds(weights)
        right, found = _marks(task, last), last.chances >= 0.5
        counts[task.family].update(right=right @ found, both=found.sum() + len(task.right))
        scores += last.chances.tolist()
        marks += right.tolist()
    for family, count in counts.items():
        print(f"{family:20} F1 {2 * count['right'] / count['both']:.2f}")
    calibration(np.array(scores), np.array(marks))


def calibration(scores: Floats, right: Floats) -> None:
    for low, high in pairwise((0.1, 0.4, 0.6, 0.8, 0.9, 1.1)):
        if (band := (scores >= low) & (scores < high)).any():
            mean, share = scores[band].mean(), right[band].mean()
            print(f"{band.sum():6} scores from {low}: mean {mean:.2f}, right {share:.2f}")


def main() -> None:
    analyser = Analyser(Lexicon.open())

    def matchers(seed: int) -> list[tuple[Task, Matcher]]:
        usable = (t for t in tasks(analyser, seed) if len(t.right) > 1)
        return [(task, Matcher(task.source, task.target, analyser)) for task in usable]

    is_whole = "--subsumption" not in sys.argv
    weights = fit_equivalences(matchers(1)) if is_whole else Weights.fitted()
    below = fit_subsumptions(*proposals(subsumptions((1, 3, 4, 5), weights, analyser)))
    save(
        {
            "first": dict(zip(FIRST_FEATURES, weights.first.tolist(), strict=True)),
            "later": dict(zip(LATER_FEATURES, weights.later.tolist(), strict=True)),
            "subsumption": dict(zip(SubsumptionFeatures._fields, below.tolist(), strict=True)),
        }
    )
    if "--check" in sys.argv:
        if is_whole:
            report([m for m in matchers(2) if not m[0].family.startswith("written")], weights)
        knowledge.cache_clear()
        print("broader and narrower matches")
        calibration(*links(subsumptions((2, 6, 7), weights, analyser)))


if __name__ == "__main__":
    main()
