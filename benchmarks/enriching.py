"""`enrich` as a whole process: its time against Morph-KGC and pandas, and its memory.

    python -m venv morph && morph/bin/pip install morph-kgc
    python benchmarks/enriching.py --morph morph/bin/python

Morph-KGC pins libraries that Kakehashi also uses, so it needs an environment of its own. This one
needs pandas. Times are CPU time, the best of several rounds in which the contenders take turns.
"""

import argparse
import csv
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SHARED = Path(os.environ.get("KAKEHASHI_SHARED", HERE.parents[1] / "shared")).resolve()
KAKEHASHI = [sys.executable, "-m", "kakehashi"]
BASE = "https://example.org/books"
ROW = f"{BASE}#table-1-row-"

READ_HTML = """
import contextlib, sys, pandas
for page in sys.argv[1:]:
    with contextlib.suppress(ValueError):  # No table.
        pandas.read_html(page, flavor="lxml", encoding="utf-8")
"""
COPY_CSV = "import sys, pandas; pandas.read_csv(sys.argv[1]).to_csv(sys.argv[2], index=False)"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    """What one process took."""

    seconds: float
    megabytes: float


def cost(command: Command) -> Cost:
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(f"{' '.join(map(str, command[:5]))} failed:\n{log.read().decode()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def race(commands: dict[str, Command], rounds: int) -> list[Cost]:
    runs = [list(map(cost, commands.values())) for _ in range(rounds)]
    best = list(map(min, zip(*runs, strict=True)))
    for name, (seconds, megabytes) in zip(commands, best, strict=True):
        print(f"  {name:28}{seconds:7.2f} s{megabytes:7.0f} MB", flush=True)
    return best


def verdict(what: str, figure: float, *, least: float = 0, most: float = float("inf")) -> None:
    target = f"at least {least:,}" if least else f"at most {most:,}"
    print(f"  {what}: {figure:,.2f} ({target}: {'met' if least <= figure <= most else 'MISSED'})")


def books(rows: int) -> Path:
    path = Path(f"{rows}", "books.csv")
    if not path.exists():
        path.parent.mkdir()
        with path.open("wb") as stream:
            command = [sys.executable, HERE / "books_csv.py", str(rows)]
            subprocess.run(command, stdout=stream, check=True)
    return path


def enrich(*arguments: str | Path) -> Command:
    return [*KAKEHASHI, "enrich", *arguments]


def row_lines(path: str) -> Iterator[str]:
    with Path(path).open(encoding="utf-8") as lines:
        yield from (line for line in lines if line.startswith(f"<{ROW}"))


def fingerprint(path: str) -> tuple[int, int]:
    """The number of triples about rows, and a digest of them in any order."""
    count = total = 0
    for line in row_lines(path):
        count += 1
        total += int.from_bytes(hashlib.md5(line.rstrip(" .\n").encode()).digest())
    return count, total


def prepare_morph(table: Path, ours: str) -> None:
    """Write the RML that a person would, with one rule for each triple that our first row has."""
    with table.open(newline="") as source, Path("numbered.csv").open("w", newline="") as copy:
        rows = csv.reader(source)
        header, first = next(rows), next(rows)
        # RML cannot count rows, so it is given their numbers.
        csv.writer(copy).writerows([["n", *header], [1, *first]])
        csv.writer(copy).writerows([n, *row] for n, row in enumerate(rows, 2))
    column_of = {f'"{cell}"': heading for heading, cell in zip(header, first, strict=True)}
    rules = []
    for line in row_lines(ours):
        subject, predicate, value = line.removesuffix(" .\n").split(" ", 2)
        if subject == f"<{ROW}1>":
            made = f"rr:constant {value}"
            if value in column_of:
                made = f'rml:reference "{column_of[value]}"'
            rules.append(f"rr:predicateObjectMap [rr:predicate {predicate}; rr:objectMap [{made}]]")
    Path("books.rml.ttl").write_text(
        "@prefix rr: <http://www.w3.org/ns/r2rml#> .\n"
        "@prefix rml: <http://semweb.mmlab.be/ns/rml#> .\n"
        "@prefix ql: <http://semweb.mmlab.be/ns/ql#> .\n"
        "<urn:books> a rr:TriplesMap ;\n"
        'rml:logicalSource [rml:source "numbered.csv"; rml:referenceFormulation ql:CSV] ;\n'
        f'rr:subjectMap [rr:template "{ROW}{{n}}"] ;\n' + " ;\n".join(rules) + " .\n"
    )
    Path("morph.ini").write_text(
        "[CONFIGURATION]\noutput_file=morph.nt\nnumber_of_processes=1\n"
        "[Books]\nmappings=books.rml.ttl\n"
    )


def table_speed(given: argparse.Namespace) -> None:
    print("50,000 rows")
    table = books(50_000)
    commands = {
        f"enrich -f {f}": enrich(table, "--base", BASE, "-o", f"o.{f}") for f in ("nt", "ttl")
    }
    if given.morph:
        cost(commands["enrich -f nt"])
        prepare_morph(table, "o.nt")
        commands["Morph-KGC"] = [given.morph, "-m", "morph_kgc", "morph.ini"]
    lines, turtle, *morph = race(commands, given.rounds)
    verdict("Turtle's time over N-Triples'", turtle.seconds / lines.seconds, most=1.5)
    if not morph:
        print("  Morph-KGC was not run: name its Python with --morph")
        return
    if (ours := fingerprint("o.nt")) != fingerprint("morph.nt"):
        sys.exit("Morph-KGC wrote other triples")
    print(f"  both wrote the same {ours[0]:,} triples about the rows")
    verdict("times as fast as Morph-KGC", morph[0].seconds / lines.seconds, least=5)


def records_speed(given: argparse.Namespace) -> None:
    print("50,000 rows to CSV")
    commands = {
        "records -f csv": [*KAKEHASHI, "records", books(50_000), "-o", "records.csv"],
        "read_csv and to_csv": [sys.executable, "-c", COPY_CSV, books(50_000), "copy.csv"],
    }
    ours, theirs = race(commands, given.rounds)
    verdict("our time over pandas'", ours.seconds / theirs.seconds, most=3)


def pages_speed(given: argparse.Namespace) -> None:
    pages = []
    for page in sorted(SHARED.glob("pages/*/*.html")):
        with suppress(UnicodeDecodeError):
            page.read_bytes().decode()
            pages.append(page)
    if not pages:
        sys.exit(f"no pages in {SHARED}: set KAKEHASHI_SHARED")
    print(f"{len(pages)} pages in UTF-8, {sum(page.stat().st_size for page in pages) / 1e6:.1f} MB")
    commands = {
        "enrich": enrich(*pages, "-o", "o.ttl"),
        "extract --only tables": [*KAKEHASHI, "extract", *pages, "--only", "tables", "-o", "o.ttl"],
        "pandas.read_html": [sys.executable, "-c", READ_HTML, *pages],
    }
    whole, tables, theirs = race(commands, given.rounds)
    verdict("enrich's time over pandas'", whole.seconds / theirs.seconds, most=2.5)
    verdict("extract's speed over pandas'", theirs.seconds / tables.seconds, least=1.5)


def memory(given: argparse.Namespace) -> None:
    print("Memory, to Turtle")
    for rows, most in [(200_000, 500), (1_000_000, 1500)][: 1 + given.million]:
        [used] = race({f"{rows:,} rows": enrich(books(rows), "-o", os.devnull)}, 1)
        verdict("MB", used.megabytes, most=most)
    header, *lines = books(50_000).read_text().splitlines(keepends=True)
    commands = {}
    for count in (200, 2000):
        (folder := Path(f"{count}-files")).mkdir()
        for n in range(count):
            (folder / f"books-{n}.csv").write_text("".join([header, *lines[10 * n : 10 * n + 10]]))
        commands[f"{count:,} files of 10 rows"] = enrich(folder, "-o", os.devnull)
    few, many = race(commands, 1)
    verdict("2,000 files' memory over 200's", many.megabytes / few.megabytes, most=1.5)


PARTS = {"table": table_speed, "records": records_speed, "pages": pages_speed, "memory": memory}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--morph", type=os.path.abspath, help="a Python that has morph-kgc")
    parser.add_argument("--million", action="store_true", help="also enrich a million rows")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        # An installed package has its bytecode, so no contender should be timed compiling.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", scratch)
        for part in arguments.only or PARTS:
            PARTS[part](arguments)
