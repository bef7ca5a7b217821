"""`records`: what it finds in real tables of facilities, and its cost against pandas.

Run with `facilities`, `speed` or `memory`, or with nothing for all three. Times are the CPU time of
whole processes, the best of several rounds. Needs pandas and a POSIX system.
"""

import json
import logging
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SHARED = Path(os.environ.get("KAKEHASHI_SHARED", Path(__file__).resolve().parents[2] / "shared"))
ROUNDS = 5
PANDAS = "import pandas, sys; pandas.read_csv(sys.argv[1]).to_csv(sys.argv[2], index=False)"
FACTS = {
    "name": {"name"},
    "address": {"address", "streetAddress"},
    "latitude": {"latitude"},
    "longitude": {"longitude"},
}


def facilities() -> None:
    """A row's record has a fact if it holds a cell whose heading is labelled with that fact."""
    import kakehashi
    from kakehashi.extract import extract
    from kakehashi.extract.values import kind_of
    from kakehashi.lexicon import Lexicon

    logging.disable(logging.WARNING)
    schema = Lexicon.open().vocabulary("schema")
    had: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for labels in sorted(SHARED.glob("tables/*-schema.jsonl")):
        for gold in map(json.loads, labels.read_text("utf-8").splitlines()):
            classes = (schema.above(f"https://schema.org/{name}") for name in gold["types"][:1])
            if not any("https://schema.org/Place" in each for each in classes):
                continue
            path = SHARED / "tables" / gold["file"]
            by_id = {record["@id"]: record for record in kakehashi.records(path)}
            had["tables"] += 1
            found["rows"] += len(by_id)
            missed: set[str] = set()
            for table in extract(path).tables:
                had["rows"] += len(table.subjects)
                for subject, row in zip(table.subjects, table.rows, strict=False):
                    for fact, terms in FACTS.items():
                        cells = [
                            cell
                            for heading, cell in zip(table.headings, row, strict=True)
                            if terms.intersection(gold["columns"].get(heading, ())[:1])
                            and kind_of(cell) != "missing"
                        ]
                        is_there = any(holds(by_id.get(subject.value, {}), fact, c) for c in cells)
                        had[fact] += bool(cells)
                        found[fact] += is_there
                        missed |= {fact} if cells and not is_there else set()
            if missed:
                print(f"  {gold['file']} lacks {', '.join(sorted(missed))}")
    print(f"{had['tables']} tables: {had['rows']:,} rows give {found['rows']:,} records")
    for fact in FACTS:
        print(f"{fact}: {found[fact]:,} of {had[fact]:,} rows, {found[fact] / had[fact]:.1%}")


def holds(record: dict[str, object], fact: str, cell: str) -> bool:
    value = record.get(fact, "")
    if isinstance(value, float):
        return abs(value - float(cell)) < 1e-9
    return any(cell in str(each) for each in (value if isinstance(value, list) else [value]))


def cost(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one Python process."""
    process = subprocess.Popen([sys.executable, *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def ours(source: Path) -> tuple[float, float]:
    return cost("-m", "kakehashi", "records", source, "-q", "-o", source.with_name("out.csv"))


def books(path: Path, rows: int) -> Path:
    with path.open("wb") as stream:
        command = [sys.executable, str(SHARED / "tools" / "books_csv.py"), str(rows)]
        subprocess.run(command, stdout=stream, check=True)
    return path


def speed() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = books(Path(folder, "books.csv"), 50_000)
        copy = table.with_name("copy.csv")
        rounds = [(ours(table)[0], cost("-c", PANDAS, table, copy)[0]) for _ in range(ROUNDS)]
    mine, theirs = map(min, zip(*rounds, strict=True))
    print(f"50,000 rows: records {mine:.2f} s, pandas {theirs:.2f} s, {mine / theirs:.2f} times")


def memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = ours(books(Path(folder, "books.csv"), 1_000_000))
        print(f"1,000,000 rows: {seconds:.1f} s, {peak:,.0f} MB")
        small = books(Path(folder, "small.csv"), 100).read_bytes()
        for count in (200, 2000):
            (many := Path(folder, str(count))).mkdir()
            for number in range(count):
                (many / f"{number}.csv").write_bytes(small)
            seconds, peak = ours(many)
            print(f"{count:,} files of 100 rows: {seconds:.1f} s, {peak:,.0f} MB")


if __name__ == "__main__":
    # A child's peak starts from its parent's size, so the part that loads the library is last.
    for part in (speed, memory, facilities):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
