"""`align` on the outside reference alignments: F1, calibration, and CPU time beside LogMap's.

    python -m benchmarks.alignment [--logmap JAR]

LogMap runs on the anatomy pair, with its translators turned off.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

import kakehashi
from fitting.alignment_weights import calibration
from fitting.derive import SHARED
from kakehashi.extract.rdf.terms import LABEL, TYPE
from kakehashi.extract.sources.rdf_files import stream_rdf

FOLDER = SHARED / "alignments"


def references() -> Iterator[tuple[str, list[Path | bytes], set[tuple[str, ...]]]]:
    with (FOLDER / "tasks.tsv").open(encoding="utf-8") as file:
        for task in csv.DictReader(file, delimiter="\t"):
            lines = (FOLDER / task["reference"]).read_text("utf-8").splitlines()
            wanted = {tuple(line.split("\t")) for line in lines}
            files = [FOLDER / task["source"], FOLDER / task["target"]]
            yield task["set"], [*files], wanted
            if task["set"] == "japanese":
                yield "japanese, labels alone", list(map(labels_alone, files)), wanted


def labels_alone(file: Path) -> bytes:
    """The terms with their labels, and with no definitions, structure or kinds of property."""
    lines = (f"{s} {p} {o} .\n" for s, p, o in stream_rdf(file) if p in (LABEL, TYPE))
    text = "".join(lines).replace("DatatypeProperty>", "ObjectProperty>")
    return text.encode()


def quality() -> None:
    counts: dict[str, list[Counter]] = defaultdict(list)
    scores, marks = [], []
    for name, sides, wanted in references():
        links = [link for link in kakehashi.align(*sides) if link.relation == "="]
        right = [(link.source.iri, link.target.iri) in wanted for link in links]
        counts[name].append(Counter(right=sum(right), found=len(links), wanted=len(wanted)))
        scores += [link.score for link in links]
        marks += right
    for name, pairs in counts.items():
        total = sum(pairs, Counter())
        print(
            f"{name:24} precision {total['right'] / total['found']:.2f}",
            f"recall {total['right'] / total['wanted']:.2f} F1 {f1(total):.2f}",
            f"mean F1 of the pairs {mean(map(f1, pairs)):.2f}",
        )
    calibration(np.array(scores), np.array(marks))


def f1(count: Counter) -> float:
    return 2 * count["right"] / (count["found"] + count["wanted"])


def cost(name: str, command: list[str], folder: str) -> float:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, **quiet).pid, 0)
    if status:
        sys.exit(f"{name} failed: {' '.join(command)}")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{name:10} {seconds:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB")
    return seconds


def speed(jar: Path | None) -> None:
    files = [FOLDER.resolve() / "anatomy" / name for name in ("mouse.owl", "human.owl")]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "kakehashi", "align", *map(str, files), "-f", "oaei"]
        ours = cost("Kakehashi", command, folder)
        if jar:
            offline = "allow_multilingual|false\ncall_online_translator|false\n"
            Path(folder, "parameters.txt").write_text(offline)
            java = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-jar", str(jar)]
            task = ["MATCHER", *(file.as_uri() for file in files), f"{folder}/", "false"]
            print(f"ratio {ours / cost('LogMap', java + task, folder):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--logmap", type=lambda name: Path(name).resolve(), metavar="JAR")
    speed(parser.parse_args().logmap)
    quality()
