"""Fit data/reconcile-weights.toml on the tasks of reconcile_tasks.py.

    python -m fitting.reconcile_weights [--check]

`--check` then gives F1 and calibration on tasks that are drawn anew from the same sources.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from kakehashi.data import FOLDER, knowledge
from kakehashi.lexicon import Lexicon
from kakehashi.mapping.labels.analyser import Analyser
from kakehashi.reconciling.candidates import ConceptFinder
from kakehashi.reconciling.reconciler import Reconciler

from .alignment_weights import calibration
from .logit import Choice, fit
from .reconcile_tasks import ValueTask, tasks

PENALTY = 0.5
START = {"all: constant": -6, "all: likeness": 4}
"""The weights that the fit is drawn towards."""


def choices(task: ValueTask, analyser: Analyser) -> Iterator[Choice]:
    """A value that is spelt as a name is not scored, and a conflict has a weight of its own."""
    finder = ConceptFinder(task.scheme, analyser)
    for value, iri in task.values:
        if not finder.certain(value):
            found = (each for each in finder.possible(value) if not each.is_in_conflict)
            yield [(each.features, each.concept.iri == iri) for each in found]


def save(weights: dict[str, float]) -> None:
    lines = ["# What each feature adds to the log odds. fitting/reconcile_weights.py fits them."]
    lines += [f"{json.dumps(name)} = {weight + 0}" for name, weight in weights.items()]
    (FOLDER / "reconcile-weights.toml").write_text("\n".join(lines) + "\n", "utf-8")
    knowledge.cache_clear()


def check(lexicon: Lexicon) -> None:
    counts: dict[str, Counter] = defaultdict(Counter)
    scores, marks = [], []
    for task in tasks(lexicon, seed=2):
        reconciler = Reconciler(task.scheme)
        for value, iri in task.values:
            counts[task.family]["wanted"] += bool(iri)
            if match := reconciler.reconcile(value).match:
                counts[task.family].update(found=1, right=match.iri == iri)
                scores.append(match.score)
                marks.append(match.iri == iri)
    for family, n in counts.items():
        precision, recall = n["right"] / n["found"], n["right"] / n["wanted"]
        print(f"{family:18} precision {precision:.2f} recall {recall:.2f}")
    calibration(np.array(scores), np.array(marks))


if __name__ == "__main__":
    analyser = Analyser(Lexicon.open())
    found = [each for task in tasks(analyser.lexicon, seed=1) for each in choices(task, analyser)]
    save(fit(found, penalty=PENALTY, start=START))
    if "--check" in sys.argv:
        check(analyser.lexicon)
