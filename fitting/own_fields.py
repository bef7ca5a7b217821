"""Fit `data/meanings/networks.json`, which scores a column against a user's own fields.

    python -m fitting.own_fields          # fit, and write the weights
    python -m fitting.own_fields --check  # only report on targets that each fit did not see

The base of meanings and the invented targets have one author, so the base knows their headings
better than it will a user's. Each round therefore forgets a share of the base's wordings.
"""

import argparse
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from kakehashi.mapping import Mapper
from kakehashi.mapping.context.table import TableContext, table_context
from kakehashi.mapping.context.values import ValueReader
from kakehashi.mapping.meanings.base import MeaningBase, shipped_base, shipped_meanings
from kakehashi.mapping.meanings.comparison import PAIR_FEATURES, ColumnComparison, FieldComparer
from kakehashi.mapping.meanings.fields import FieldIndex
from kakehashi.mapping.meanings.filing import PrecedentFiling
from kakehashi.mapping.meanings.paraphrases import Paraphraser
from kakehashi.mapping.meanings.vectors import shipped_vectors
from kakehashi.mapping.meanings.words import WordSplitter
from kakehashi.mapping.model import ASSERT
from kakehashi.mapping.ranking.network import Network, chances
from kakehashi.mapping.ranking.own_fields import FIELD_FEATURES, FIELD_WEIGHTS, features_in_table

from .drawn_contrasts import draw_contrasts
from .drawn_tables import Trial, draw_table
from .drawn_vocabularies import draw_vocabulary
from .invented_targets import invented_targets
from .networks import Choices, fit_network
from .precedent_targets import PrecedentTargets

FORGOTTEN = (0, 0.15, 0.3)
"""For each round, the share of the base's wordings that it does without."""
_VOCABULARIES, _TABLES, _ONTOLOGY_TABLES = 2, 3, 60
_ASTRAY = 0.4
"""How often a target also meets one of the precedents' tables, on another subject."""
_ASTRAY_WEIGHT = 0.7
"""Users map such tables less often than they are drawn."""
_REAL_ODDS = 0.3
"""Added to the log of the odds, since real tables set fewer traps than drawn ones."""
_NETWORK: dict[str, Any] = {"units": 32, "epochs": 7, "decay": 5e-4, "none": True, "members": 3}
_FOLDS = 3
_BANDS = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95, 1.001)


@dataclass(frozen=True)
class ComparedTable:
    """A drawn table, each column compared with its target's fields."""

    target: int
    context: TableContext
    index: FieldIndex
    columns: Sequence[ColumnComparison]
    right: Mapping[int, np.ndarray]
    """For each column whose answer is known, by its place, which of its candidates is right."""
    wanted: Sequence[bool]
    """Whether each column has a field, among its candidates or not."""


def compared_tables(rounds: Sequence[float] = FORGOTTEN, every: int = 1) -> Iterator[ComparedTable]:
    """Tables for each round, drawn for every target or for one in `every`."""
    chance, mapper = random.Random(0), Mapper()
    targets, precedents = invented_targets(), PrecedentTargets()
    filing = PrecedentFiling(mapper.precedents)

    def trials() -> Iterator[tuple[int, Trial, PrecedentFiling | None]]:
        for number, target in [*enumerate(targets)][::every] * _VOCABULARIES:
            others = [each for each in targets if each is not target]
            vocabulary = draw_vocabulary(target, others, chance)
            tables = [draw_table(target, vocabulary, others, chance) for _ in range(_TABLES)]
            if chance.random() < _ASTRAY:
                tables.append(precedents.on_another_subject(target, chance))
            yield number, (list(vocabulary.values()), tables), filing
        # The precedents would give their own answers away.
        for number, name in [*enumerate(precedents.classes, len(targets))][::every]:
            yield number, precedents.draw(name, chance), None
        if every == 1:
            yield -1, precedents.of_ontology(chance, _ONTOLOGY_TABLES), None

    for share in rounds:
        base = MeaningBase(
            each._replace(wordings=[w for w in each.wordings if chance.random() >= share])
            for each in shipped_meanings()
        )
        yield from _tried(trials(), base, mapper)
    yield from contrasting_tables(mapper, every)


def contrasting_tables(mapper: Mapper, every: int = 1) -> Iterator[ComparedTable]:
    chance, filing = random.Random(1), PrecedentFiling(mapper.precedents)
    targets = [*enumerate(invented_targets())][::every] * _VOCABULARIES
    trials = ((number, draw_contrasts(target, chance), filing) for number, target in targets)
    return _tried(trials, shipped_base(), mapper)


def _tried(
    trials: Iterable[tuple[int, Trial, PrecedentFiling | None]], base: MeaningBase, mapper: Mapper
) -> Iterator[ComparedTable]:
    reader = Paraphraser(WordSplitter(base, shipped_vectors(), mapper.analyser))
    values = ValueReader(mapper.analyser)
    for number, (terms, tables), filing in trials:
        if terms:
            comparer = FieldComparer(FieldIndex(terms, reader), filing)
            for table in (each for each in tables if each.answers):
                context = table_context(table.question, mapper.captions, values, sampled=True)
                yield _compared(number, context, comparer, table.answers)


def _compared(
    target: int,
    context: TableContext,
    comparer: FieldComparer,
    answers: Sequence[frozenset[str] | None],
) -> ComparedTable:
    index, columns, right = comparer.index, list(map(comparer.compare, context.columns)), {}
    for place, (column, answer) in enumerate(zip(columns, answers, strict=True)):
        found = np.array([index.fields[n].term.iri in (answer or ()) for n in column.fields])
        # A heading that is spelt as another field gets that one, whatever the networks say.
        if answer is not None and not (column["spelt"].any() and not column["spelt"][found].any()):
            right[place] = found
    return ComparedTable(target, context, index, columns, right, list(map(bool, answers)))


def fit(tables: Sequence[ComparedTable]) -> dict[str, Any]:
    # A column alone cannot tell that its table is on another subject.
    at_home = (each for each in tables if any(each.wanted) or len(each.columns) < 4)
    examples = [Choices(t.columns[n].features, row) for t in at_home for n, row in t.right.items()]
    alone = fit_network(examples, PAIR_FEATURES, **_NETWORK)
    network = Network.of(alone, PAIR_FEATURES)
    examples = [
        Choices(*each, weight=1 if any(table.wanted) else _ASTRAY_WEIGHT)
        for table in tables
        for each in _in_table(table, network)
    ]
    together = fit_network(examples, FIELD_FEATURES, **_NETWORK)
    together["offset"] = round(together["offset"] + _REAL_ODDS, 3)
    return {"alone": alone, "table": together}


def first_choices(tables: Sequence[ComparedTable], weights: dict[str, Any]) -> np.ndarray:
    """For each column: its best field's chance, whether that is right, and whether any is."""
    alone = Network.of(weights["alone"], PAIR_FEATURES)
    together = Network.of(weights["table"], FIELD_FEATURES)
    rows = []
    for table in tables:
        for place, (each, right) in zip(table.right, _in_table(table, alone), strict=True):
            found = chances(together(each), none=True)
            rows.append((found.max(), right[found.argmax()], table.wanted[place]))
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


def _in_table(table: ComparedTable, alone: Network) -> list[tuple[np.ndarray, np.ndarray]]:
    features = features_in_table(table.index, table.columns, table.context, alone)
    return [(features[place], right) for place, right in table.right.items()]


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
