"""How right, how well calibrated and how fast `kakehashi map` is on single labels.

Each public label is read without the precedents that have its heading, and one third
was not used to fit the networks either. The start-up comparison needs NLTK's WordNet, through
NLTK_DATA if it is not in a usual place.
"""

import os
import subprocess
import sys
import time
from collections import defaultdict
from statistics import mean, median

from fitting import folds, gold
from kakehashi.mapping import Mapper, Reading
from kakehashi.settings import Settings

Result = tuple[gold.Case, Reading | None]
NLTK = "from nltk.corpus import wordnet; wordnet.synsets('author')"


def is_right(case: gold.Case, best: Reading | None) -> bool:
    return best is not None and best.iri in case.right


def figures(results: list[Result]) -> str:
    asserted = [result for result in results if result[1] and result[1].asserted]
    hits = mean(is_right(*result) for result in results)
    precision = mean(is_right(*result) for result in asserted)
    return f"{len(results):6} {hits:6.2f} {len(asserted) / len(results):8.2f} {precision:6.2f}"


def accuracy(cases: list[gold.Case]) -> None:
    sets: dict[str, list[Result]] = defaultdict(list)
    for fold in range(folds.FOLDS):
        hidden = folds.hidden_rows(fold, unseen_headings=False)
        for target in ("dc", "schema", "dbpedia"):
            reader = folds.reader([folds.vocabulary(target)], hidden)
            for case in (c for c in cases if c.target == target and folds.fold_of(c.key) == fold):
                terms = reader.map(case.question).terms
                sets[case.set].append((case, terms[0] if terms else None))
    columns = f"{'rows':>6} {'first':>6} {'asserted':>8} {'right':>6}"
    print(f"{'':16}{'all rows':>29} | {'not fitted on':>29}\n{'':16}{columns} | {columns}")
    held_out = {
        name: [r for r in each if gold.is_held_out(r[0].key)] for name, each in sets.items()
    }
    for name in sorted(sets):
        print(f"{name:16}{figures(sets[name])} | {figures(held_out[name])}")
    bands = defaultdict(list)
    for case, best in (result for results in held_out.values() for result in results):
        if best:
            bands[min(int(best.score * 5), 4)].append((best.score, is_right(case, best)))
    print("\nCalibration on the rows not fitted on: rows, mean score, share right")
    for _, band in sorted(bands.items()):
        print(f"{len(band):6}", *(f"{mean(column):.2f}" for column in zip(*band, strict=True)))


def speed(cases: list[gold.Case]) -> None:
    questions = {case.key: case.question for case in cases}.values()
    mapper, start = Mapper(Settings(to="schema")), time.process_time()
    mapper.map_each(questions)
    rate = len(questions) / (time.process_time() - start)
    print(f"\n{rate:.0f} new labels a second against schema.org, with captions and siblings")


def cpu_seconds(*arguments: str) -> float:
    def once() -> float:
        before = sum(os.times()[2:4])
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return sum(os.times()[2:4]) - before

    return median(once() for _ in range(5))


def start_up() -> None:
    ours = cpu_seconds("-m", "kakehashi", "map", "著者")
    try:
        theirs = cpu_seconds("-c", NLTK)
    except subprocess.CalledProcessError:
        print(f"map 著者: {ours:.2f} s of CPU; NLTK's WordNet is not there to compare with")
    else:
        print(f"map 著者: {ours:.2f} s of CPU, {ours / theirs:.3f} of NLTK's {theirs:.2f} s")


if __name__ == "__main__":
    labelled = [case for case in gold.public_cases() if not case.set.startswith("infobox")]
    speed(labelled)
    accuracy(labelled)
    start_up()
