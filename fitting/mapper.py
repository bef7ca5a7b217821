"""Compile data/precedents/ and refit data/networks.json. With --compile, only the first.

Each example is read by a mapper that does without its table, so that it stands for a new one.
"""

import json
import re
import sys
from typing import Any

import numpy as np

from kakehashi.lexicon import Lexicon
from kakehashi.mapping.context.topic_evidence import TopicFeatures
from kakehashi.mapping.context.values import ValueReader
from kakehashi.mapping.labels.analyser import Analyser
from kakehashi.mapping.precedents.compiling import compile_precedents
from kakehashi.mapping.precedents.library import COMPILED
from kakehashi.mapping.ranking.features import COLUMN_FEATURES, ClassFeatures
from kakehashi.mapping.ranking.network import WEIGHTS, Network

from . import folds, gold
from .mapper_examples import (
    CHANCE,
    Example,
    case_choices,
    class_choices,
    examples_of,
    homonyms,
    made_to_measure,
    own_choices,
    told_by_values,
    topic_choices,
    with_wrong_values,
)
from .networks import fit_network


def compiled_corpus() -> dict[str, Any]:
    analyser = Analyser(Lexicon.open())
    values = ValueReader(analyser)
    return compile_precedents(folds.corpus(), analyser, lambda each: values.profile(each).kind)


def compile_all() -> None:
    np.savez(COMPILED, **compiled_corpus())


def main() -> None:
    weights: dict[str, Any] = {}
    known = [folds.vocabulary(name) for name in ("schema", "dc", "dbpedia")]
    readers = [
        (
            folds.reader(known, folds.hidden_rows(fold, unseen_headings=False)),
            folds.reader(
                [*known[:2], folds.disguised(fold)],
                folds.hidden_rows(fold, unseen_headings=True, public=False),
            ),
        )
        for fold in range(folds.FOLDS)
    ]
    tables = [
        each for fold, pair in enumerate(readers) for r in pair for each in examples_of(fold, r)
    ]

    varied = [*tables, *(each.varied() for each in tables * 2), *map(Example.one_label, tables * 2)]
    found = [choices for each in varied for choices in topic_choices(each)]
    print(f"topics: {len(found):,} examples", flush=True)
    weights["topics"] = fit_network(
        found, TopicFeatures._fields, units=20, epochs=14, decay=4e-3, none=False, members=6
    )
    for reader in (reader for pair in readers for reader in pair):
        reader.tables.network = Network.of(weights["topics"], TopicFeatures._fields)

    found = []
    for each in tables:
        found += own_choices(each if CHANCE.random() < 0.6 else each.varied())
        for is_bare in (True, False, False):
            found += own_choices(each.one_label(is_bare=is_bare))
        found += [*with_wrong_values(each), *told_by_values(each)]
        found += made_to_measure(each) if each.reader.vocabularies[2].name == "disguised" else ()
    for plain, _ in readers:
        found += homonyms(plain)
    # Numbered columns (award1, award2) count once.
    public = {(c.target, c.key, c.question.context): c for c in gold.public_cases()}.values()
    for case in (*(c for c in public if not gold.is_held_out(c.key)), *gold.everyday_cases()):
        plain, strange = readers[folds.fold_of(case.key)]
        place = ("schema", "dc", "dbpedia").index(case.target)
        found += case_choices(case, plain, plain.rankers[place], 2.5 if place == 2 else 1.5)
        found += case_choices(case, strange, strange.rankers[place], 0.7)
    print(f"columns: {len(found):,} examples", flush=True)
    weights["columns"] = fit_network(
        found, COLUMN_FEATURES, units=48, epochs=10, decay=3e-4, none=True, members=4
    )
    for ranker in (ranker for pair in readers for reader in pair for ranker in reader.rankers):
        ranker.scorer.network = Network.of(weights["columns"], COLUMN_FEATURES)

    varied = [
        CHANCE.choice((each, each, each.varied(), each.varied(), each.one_label()))
        for each in tables
    ]
    found = [choices for each in varied for choices in class_choices(each)]
    print(f"classes: {len(found):,} examples", flush=True)
    weights["classes"] = fit_network(
        found, ClassFeatures._fields, units=8, epochs=60, decay=4e-3, none=False, members=6
    )
    text = json.dumps(weights, indent=1)
    WEIGHTS.write_text(
        re.sub(r"\[[^]]*]", lambda row: "".join(row[0].split()), text) + "\n", "utf-8"
    )


if __name__ == "__main__":
    compile_all()
    if "--compile" not in sys.argv:
        main()
