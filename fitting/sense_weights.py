"""Refit the [senses] weights of data/weights.toml on fitting/senses.txt.

python -m fitting.sense_weights
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from kakehashi.data import knowledge
from kakehashi.mapping import Mapper, Question

from .logit import Choice, fit, save

_PENALTY = 0.5
_FOLDS = 5
_BANDS = (0, 0.25, 0.5, 0.75, 0.9, 1.01)
_PRIORS = {
    "cued": 3,
    "usual, word": 3,
    "cue in the heading": 1,
    "cue in the table": 1,
    "cue in the values": 1,
    "cue in the term": 1,
    "near the topic": 1,
    "suits the values": 1,
    "beside its kind": 0.5,
    "share in English": 1,
    "share in Japanese": 1,
    "disputed": -2,
    "named thing": -2,
}
"""Where a weight starts from, if not 0. They matter for evidence that few of the examples have."""


def examples() -> Iterator[tuple[Question, list[str]]]:
    """Each labelled heading, with the names of its right synsets."""
    for line in Path(__file__).with_name("senses.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("# ") and line != "#":
            asked, _, names = line.rpartition(" => ")
            label, *rest = map(str.strip, asked.split(" |"))
            yield Question(label, "".join(rest[:1]), values=rest[1:]), names.strip("-").split()


def choices(mapper: Mapper) -> Iterator[Choice]:
    """The candidates that the mapper weighs for each example, once it has chosen the terms."""
    for question, names in examples():
        with patch.object(mapper.chooser, "evidence", wraps=mapper.chooser.evidence) as evidence:
            mapper.map(question)
        right = mapper.lexicon.ids(" ".join(names))
        found = evidence.call_args.args[0].candidates if evidence.called else {}
        yield [(each.features, key in right) for key, each in found.items()]


def first_choice(choice: Choice, weights: Mapping[str, float]) -> tuple[float, bool]:
    """The chance of the likeliest candidate, and whether it is right."""
    odds = [
        (math.exp(sum(weights.get(name, 0) * value for name, value in features.items())), right)
        for features, right in choice
    ]
    best, right = max(odds, key=lambda pair: pair[0])
    return best / (1 + sum(odd for odd, _ in odds)), right


def cross_validated(data: Sequence[Choice]) -> Iterator[tuple[float, bool]]:
    for fold in range(_FOLDS):
        rest = [choice for place, choice in enumerate(data) if place % _FOLDS != fold]
        weights = fit(rest, penalty=_PENALTY, start=_PRIORS)
        yield from (first_choice(choice, weights) for choice in data[fold::_FOLDS])


def main() -> None:
    data = [choice for choice in choices(Mapper()) if choice]
    unseen = dict.fromkeys(knowledge("weights")["senses"], 0)
    save("senses", fit(data, penalty=_PENALTY, start=unseen | _PRIORS))
    firsts = list(cross_validated(data))
    print("Cross-validated: score, headings, mean score, share right")
    for low, high in pairwise(_BANDS):
        if band := [pair for pair in firsts if low <= pair[0] < high]:
            score, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"  from {low:.2f}  {len(band):4}  {score:.2f}  {right:.2f}")


if __name__ == "__main__":
    main()
