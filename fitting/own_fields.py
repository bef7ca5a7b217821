"""Fit `data/meanings/networks.json`, which scores a column against a user's own fields.

    python -m fitting.own_fields          # fit, and write the weights
    python -m fitting.own_fields --check  # only report on targets that each fit did not see

The base of meanings and the invented targets have one author, so the base knows their headings
better than it will a user's. Each round therefore forgets a share of the base's wordings.
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from kakehashi.mapping import Mapper
from kakehashi.mapping.context.table import table_context
from kakehashi.mapping.context.values import ValueReader
from kakehashi.mapping.meanings.base import MeaningBase, shipped_meanings
from kakehashi.mapping.meanings.comparison import PAIR_FEATURES, ColumnComparison, FieldComparer
from kakehashi.mapping.meanings.fields import FieldIndex
from kakehashi.mapping.meanings.filing import PrecedentFiling
from kakehashi.mapping.meanings.paraphrases import Paraphraser
from kakehashi.mapping.meanings.vectors import shipped_vectors
from kakehashi.mapping.meanings.words import WordSplitter
from kakehashi.mapping.model import ASSERT
from kakehashi.mapping.ranking.network import Network, chances
from kakehashi.mapping.ranking.own_fields import FIELD_FEATURES, FIELD_WEIGHTS, features_in_table

from .invented_targets import draw_table, draw_vocabulary, invented_targets
from .networks import Choices, fit_network

FORGOTTEN = (0, 0.15, 0.3, 0.3, 0.45, 0.6)
"""For each round, the share of the base's wordings that it does without."""
_VOCABULARIES, _TABLES = 2, 3
_NETWORK: dict[str, Any] = {"units": 16, "epochs": 8, "decay": 1e-3, "none": True, "members": 3}
_FOLDS = 3
_BANDS = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95, 1.001)


@dataclass(frozen=True)
class ComparedTable:
    """A drawn table, each column compared with its target's fields."""

    target: int
    index: FieldIndex
    caption: str
    columns: Sequence[ColumnComparison]
    right: Sequence[np.ndarray]
    """For each column, which of its candidates is right."""
    wanted: Sequence[bool]
    """Whether it has a field, among its candidates or not."""


def compared_tables(rounds: Sequence[float] = FORGOTTEN, every: int = 1) -> Iterator[ComparedTable]:
    """Tables for each round, drawn for every target or for one in `every`."""
    chance, mapper, targets = random.Random(0), Mapper(), invented_targets()
    values = ValueReader(mapper.analyser)
    filing = PrecedentFiling(mapper.precedents)
    for share in rounds:
        base = MeaningBase(
            each._replace(wordings=[w for w in each.wordings if chance.random() >= share])
            for each in shipped_meanings()
        )
        reader = Paraphraser(WordSplitter(base, shipped_vectors(), mapper.analyser))
        for number, target in [*enumerate(targets)][::every] * _VOCABULARIES:
            others = [each for each in targets if each is not target]
            vocabulary = draw_vocabulary(target, others, chance)
            comparer = FieldComparer(index := FieldIndex(vocabulary.values(), reader), filing)
            iris = np.array([each.term.iri for each in index.fields])
            for table in (draw_table(target, vocabulary, others, chance) for _ in range(_TABLES)):
                context = table_context(table.question, mapper.captions, values, sampled=True)
                if columns := list(map(comparer.compare, context.columns)):
                    pairs = zip(columns, table.answers, strict=True)
                    yield ComparedTable(
                        number,
                        index,
                        table.question.columns[0].context,
                        columns,
                        [iris[column.fields] == (answer or "") for column, answer in pairs],
                        [answer is not None for answer in table.answers],
                    )


def fit(tables: Sequence[ComparedTable]) -> dict[str, Any]:
    examples = [
        Choices(column.features, right)
        for table in tables
        for column, right in zip(table.columns, table.right, strict=True)
    ]
    alone = fit_network(examples, PAIR_FEATURES, **_NETWORK)
    network = Network.of(alone, PAIR_FEATURES)
    examples = [
        Choices(features, right)
        for table in tables
        for features, right in zip(_in_table(table, network), table.right, strict=True)
    ]
    together = fit_network(examples, FIELD_FEATURES, **_NETWORK)
    return {"alone": alone, "table": together}


def first_choices(tables: Sequence[ComparedTable], weights: dict[str, Any]) -> np.ndarray:
    """For each column: its best field's chance, whether that is right, and whether any is."""
    alone = Network.of(weights["alone"], PAIR_FEATURES)
    together = Network.of(weights["table"], FIELD_FEATURES)
    rows = []
    for table in tables:
        for each, right, wanted in zip(
            _in_table(table, alone), table.right, table.wanted, strict=True
        ):
            found = chances(together(each), none=True)
            rows.append((found.max(), right[found.argmax()], wanted))
    return np.array(rows)


def report(rows: np.ndarray) -> None:
    """Print the accuracy and the calibration of some `first_choices`."""
    score, right, wanted = rows.T
    said = score >= ASSERT
    print(
        f"{len(rows)} columns: precision {right[said].mean():.3f}"
        f"  recall {right[said].sum() / wanted.sum():.3f}  first {right.sum() / wanted.sum():.3f}"
    )
    for low, high in pairwise(_BANDS):
        if (band := (low <= score) & (score < high)).any():
            print(
                f"  {band.sum():6} score {score[band].mean():.2f}, right {right[band].mean():.2f}"
            )


def _in_table(table: ComparedTable, alone: Network) -> Iterator[np.ndarray]:
    return features_in_table(table.index, table.columns, table.caption, alone)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="cross-validate by target")
    is_check = parser.parse_args().check
    tables = list(compared_tables())
    if not is_check:
        FIELD_WEIGHTS.write_text(json.dumps(fit(tables), separators=(",", ":")) + "\n", "utf-8")
        return
    rows = []
    for fold in range(_FOLDS):
        weights = fit([each for each in tables if each.target % _FOLDS != fold])
        rows.append(first_choices([t for t in tables if t.target % _FOLDS == fold], weights))
    report(np.concatenate(rows))


if __name__ == "__main__":
    main()
