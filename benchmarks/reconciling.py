"""`reconcile` on the outside tasks: F1, calibration and CPU time, beside trigrams.

    python -m benchmarks.reconciling

The trigrams get the threshold that is best for each task, which a user could not know.
"""

import csv
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import kakehashi
from fitting.alignment_weights import calibration
from fitting.derive import SHARED
from kakehashi.names.index import CosineIndex
from kakehashi.reconciling.scheme_files import read_scheme

FOLDER = SHARED / "links" / "values"


def table(file: Path) -> list[list[str]]:
    with file.open(encoding="utf-8") as lines:
        return list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def trigrams(text: str) -> set[str]:
    padded = f"  {text.lower()} "
    return {padded[n : n + 3] for n in range(len(padded) - 2)}


def by_trigrams(scheme: Path, values: list[str]) -> Iterator[tuple[str, float]]:
    concepts = read_scheme(scheme).concepts
    names = [(each.iri, name) for each in concepts for name in (*each.labels, *each.synonyms)]
    index = CosineIndex([trigrams(name) for _, name in names])
    for value in values:
        nearest = index.nearest(trigrams(value), 1).items()
        yield next(((names[place][0], score) for place, score in nearest), ("", 0))


def figures(found: list[str], wanted: list[str]) -> tuple[float, float, float]:
    right = sum(bool(iri) and iri == other for iri, other in zip(found, wanted, strict=True))
    said, known = sum(map(bool, found)), sum(map(bool, wanted))
    return right / max(said, 1), right / known, 2 * right / (said + known)


def main() -> None:
    scores, marks = [], []
    for name, scheme, queries in table(FOLDER / "tasks.tsv"):
        values, wanted = map(list, zip(*table(FOLDER / queries), strict=True))
        start = time.process_time()
        matches = [each.match for each in kakehashi.reconcile(FOLDER / scheme, values)]
        seconds = time.process_time() - start
        precision, recall, f1 = figures([m.iri if m else "" for m in matches], wanted)
        simple = list(by_trigrams(FOLDER / scheme, values))
        best = max(
            figures([iri * (score >= least) for iri, score in simple], wanted)[2]
            for least in np.arange(0.1, 1, 0.05).tolist()
        )
        print(
            f"{name:22} precision {precision:.2f} recall {recall:.2f} F1 {f1:.2f}",
            f"(trigrams {best:.2f}) in {seconds:.1f} s of CPU",
        )
        scores += [m.score for m in matches if m]
        marks += [m.iri == iri for m, iri in zip(matches, wanted, strict=True) if m]
    calibration(np.array(scores), np.array(marks))


if __name__ == "__main__":
    main()
