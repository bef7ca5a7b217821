"""Extraction against pandas.read_html and extruct on real pages, and how it scales with rows.

Needs `pip install pandas extruct`. All times are CPU time, each page's best of several rounds.
"""

import csv
import io
import logging
import os
import subprocess
import sys
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path

from kakehashi.extract import extract
from kakehashi.extract.sources.decoding import decode

SHARED = Path(os.environ.get("KAKEHASHI_SHARED", Path(__file__).resolve().parents[2] / "shared"))
BASE = "https://example.org/page"
ROUNDS = 7
ROWS = 20_000

# Each size runs in a process of its own, so that the peak of its memory is its own (Linux only).
ONE_SIZE = """
import re, sys, time
from kakehashi.extract import extract
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
extract(b"<table><tr><th>a<th>b<tr><td>1<td>2</table>")
before, start = peak(), time.process_time()
extract(sys.argv[1]).triples
print(time.process_time() - start, peak() - before)
"""

READ_HTML = """
import contextlib, sys, pandas
for page in sys.argv[1:]:
    with contextlib.suppress(ValueError):
        pandas.read_html(page, flavor="lxml", encoding="utf-8")
"""


def against_peers() -> None:
    import extruct
    import pandas

    pages = [path.read_bytes() for path in sorted(SHARED.glob("pages/*/*.html"))]
    if not pages:
        sys.exit(f"no pages in {SHARED}: set KAKEHASHI_SHARED")
    # The peers get their text ready decoded, since they misread some of these encodings.
    texts = [decode(page).text.encode() for page in pages]

    def read_html(text: bytes) -> None:
        with suppress(ValueError):  # No table.
            pandas.read_html(io.BytesIO(text), flavor="lxml", encoding="utf-8")

    contenders: dict[str, tuple[Callable[[bytes], object], list[bytes]]] = {
        "--only tables": (lambda page: extract(page, base=BASE, only="tables").triples, pages),
        "pandas.read_html": (read_html, texts),
        "default": (lambda page: extract(page, base=BASE).triples, pages),
        "extruct": (lambda text: extruct.extract(text, base_url=BASE, errors="ignore"), texts),
    }
    times = {name: [float("inf")] * len(pages) for name in contenders}
    for _, index, name in product(range(ROUNDS), range(len(pages)), contenders):
        run, inputs = contenders[name]
        start = time.process_time()
        run(inputs[index])
        times[name][index] = min(times[name][index], time.process_time() - start)
    best = {name: sum(seconds) for name, seconds in times.items()}
    megabytes = sum(map(len, pages)) / 1e6
    print(f"{len(pages)} pages, {megabytes:.1f} MB")
    for name, seconds in best.items():
        print(f"  {name:18}{megabytes / seconds:6.1f} MB/s")
    for ours, theirs, target in (
        ("--only tables", "pandas.read_html", 1.5),
        ("default", "extruct", 5),
    ):
        print(f"  {ours}: {best[theirs] / best[ours]:.2f} times {theirs} (target {target})")


def as_processes() -> None:
    """The command, which also writes N-Triples, against a script that only reads the tables."""
    pages = [str(path) for path in sorted(SHARED.glob("pages/*/*.html")) if is_utf_8(path)]
    commands = {
        "--only tables": ["-m", "kakehashi", "extract", "--only", "tables", "-f", "nt", *pages],
        "pandas.read_html": ["-c", READ_HTML, *pages],
    }
    best = dict.fromkeys(commands, float("inf"))
    with tempfile.TemporaryDirectory() as bytecode:
        # Without cached bytecode, compiling pandas would flatter us.
        cached = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        for _, name in product(range(ROUNDS), commands):
            command, before = [sys.executable, *commands[name]], sum(os.times()[2:4])
            subprocess.run(command, check=True, capture_output=True, env=cached)
            best[name] = min(best[name], sum(os.times()[2:4]) - before)
    ours, theirs = best.values()
    print(f"{len(pages)} UTF-8 pages, as whole processes: {ours:.2f} s against {theirs:.2f} s")
    print(f"  --only tables: {theirs / ours:.2f} times pandas.read_html (target 1.5)")


def is_utf_8(path: Path) -> bool:
    return decode(path.read_bytes()).encoding == "utf-8"


def against_csv_reader() -> None:
    data = table(10 * ROWS, "csv").encode()
    contenders: dict[str, Callable[[], object]] = {
        "extract": lambda: extract(data, input_format="csv"),
        "csv.reader": lambda: list(csv.reader(io.StringIO(data.decode(), newline=""))),
    }
    # timeit pauses the cycle collector, which would otherwise take most of csv.reader's time.
    ours, theirs = (
        min(timeit.repeat(run, timer=time.process_time, repeat=ROUNDS, number=1))
        for run in contenders.values()
    )
    print(f"{10 * ROWS:,} rows of CSV: {ours / theirs:.1f} times as long as csv.reader")


def table(rows: int, suffix: str) -> str:
    lines = [("Title", "著者", "Publisher", "Year", "ISBN")]
    lines += [
        (f"Book {n}", f"著者{n % 977}", "Kobo", f"{1900 + n % 120}", f"{n:010}")
        for n in range(rows)
    ]
    if suffix == "csv":
        return "\n".join(map(",".join, lines))
    body = "".join(f"<tr><td>{'</td><td>'.join(line)}</td></tr>\n" for line in lines[1:])
    return f"<table><tr><th>{'<th>'.join(lines[0])}</tr>\n{body}</table>"


def scaling() -> None:
    print(f"{ROWS:,} and {10 * ROWS:,} rows (target: at most 12 times)")
    for suffix in ("html", "csv"):
        costs = []
        for rows in (ROWS, 10 * ROWS):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"table.{suffix}")
                path.write_text(table(rows, suffix), encoding="utf-8")
                command = [sys.executable, "-c", ONE_SIZE, str(path)]
                runs = [subprocess.check_output(command).split() for _ in range(3)]
            costs.append(min((float(seconds), int(peak) / 1e3) for seconds, peak in runs))
        (time_1, peak_1), (time_10, peak_10) = costs
        print(
            f"  {suffix:5}{time_1:.2f} s to {time_10:.2f} s: {time_10 / time_1:.1f} times; "
            f"{peak_1:.0f} MB to {peak_10:.0f} MB: {peak_10 / peak_1:.1f} times"
        )


if __name__ == "__main__":
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    if sys.argv[1:] != ["scaling"]:
        against_peers()
        as_processes()
        against_csv_reader()
    if sys.argv[1:] != ["peers"]:
        scaling()
