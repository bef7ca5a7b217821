"""Indexing at scale: pages a second, memory, two workers against one, a second run, and a search.

    python benchmarks/indexing.py [--pages 10000]

Every figure is of the real command in a process of its own, start-up included. The pages are made
up: English and Japanese tables of five kinds, whose headings vary from page to page. Needs Unix.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROWS = 8
ALONE = "that page alone, into a new store"
FAMILIES = ["山崎", "土屋", "橋口", "藤本", "嶋谷", "佐藤", "Brander", "Jackson", "Murray", "Broom"]
NAME, YEAR, PRICE = "{family} {number}", "{year}", "{number}円"
# For each kind of page: the rows' class, and for each column its headings and its values.
KINDS = [
    ("Book", {"Title|Name": NAME, "Author|Writer": NAME, "Publisher": NAME, "Year|Date": YEAR}),
    ("書籍", {"書名|書籍名|題名": NAME, "著者|作者|著者名": NAME, "出版社": NAME, "出版年": YEAR}),
    ("", {"施設名|名称": NAME, "所在地|住所": NAME, "担当者|代表者": NAME, "設立年|開館年": YEAR}),
    ("", {"商品名|製品名": NAME, "価格|定価|単価": PRICE, "産地|原産国": NAME, "発売年": YEAR}),
    ("Concert", {"Title": NAME, "Conductor|Soloist": NAME, "Venue|Place": NAME, "Date": YEAR}),
]
ONTOLOGY = """<http://purl.org/dc/terms/creator>
    <http://www.w3.org/2000/01/rdf-schema#subPropertyOf> <https://example.org/madeBy> ."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    """Seconds of CPU time, with those of its workers."""
    megabytes: float
    """The peak of the largest process."""
    lines: int


def page(number: int) -> str:
    chance = random.Random(number)
    kind, columns = KINDS[number % len(KINDS)]

    def cell(form: str) -> str:
        family = chance.choice(FAMILIES)
        year, serial = chance.randint(1950, 2020), chance.randrange(100_000)
        return f"<td>{form.format(family=family, year=year, number=serial)}</td>"

    header = "".join(f"<th>{chance.choice(headings.split('|'))}</th>" for headings in columns)
    rows = "".join(f"<tr>{''.join(map(cell, columns.values()))}</tr>\n" for _ in range(ROWS))
    return (
        f'<!DOCTYPE html><html><head><meta charset="utf-8"><title>Page {number}</title></head>'
        f'<body><table class="{kind}"><tr>{header}</tr>\n{rows}</table></body></html>'
    )


def write_pages(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.html").write_text(page(number), "utf-8")
    return folder


def run(*arguments: object) -> Run:
    command = [sys.executable, "-m", "kakehashi", *map(str, arguments)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        lines = sum(1 for _ in process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    unit = 1 if sys.platform == "darwin" else 1024
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return Run(seconds, cpu, usage.ru_maxrss * unit / 1e6, lines)


def reindex(pages: Path, store: Path, count: int) -> None:
    """One changed page among many, against that page alone in a new store. Medians of five."""
    file, empty = pages / "0.html", store.with_name("empty")
    times = defaultdict(list)
    for number in range(count, count + 10, 2):
        times["nothing changed"].append(run("index", pages, "--store", store).cpu)
        file.write_text(page(number), "utf-8")
        times["one page changed"].append(run("index", pages, "--store", store).cpu)
        file.write_text(page(number + 1), "utf-8")
        times["one page changed and named"].append(run("index", file, "--store", store).cpu)
        shutil.rmtree(empty, ignore_errors=True)
        times[ALONE].append(run("index", file, "--store", empty).cpu)
    for name, each in times.items():
        ratio = median(each) / median(times[ALONE])
        print(f"{name}: {median(each):.2f} s of CPU, {ratio:.2f} times; at most {max(each):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=10_000)
    count = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        store = root / "store"
        few, pages = write_pages(root / "few", count // 5), write_pages(root / "pages", count)

        def index(folder: Path, size: int, jobs: int) -> Run:
            shutil.rmtree(store, ignore_errors=True)
            done = run("index", folder, "--store", store, "--jobs", jobs)
            print(
                f"{size:>7,} pages, --jobs {jobs}: {done.seconds:6.1f} s, "
                f"{size / done.seconds:4.0f} pages/s, {done.cpu:.0f} s of CPU, "
                f"peak {done.megabytes:.0f} MB",
                flush=True,
            )
            return done

        rounds = [[index(few, count // 5, jobs) for jobs in (1, 2)] for _ in range(3)]
        one, two = (min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True))
        full = index(pages, count, 2)
        print(f"two workers against one: {one.seconds / two.seconds:.2f} times as fast")
        print(f"memory for five times the pages: {full.megabytes / two.megabytes:.2f} times")
        size = sum(file.stat().st_size for file in store.rglob("*") if file.is_file())
        print(f"the store: {run('export', '--store', store).lines:,} quads, {size / 1e6:.0f} MB")
        reindex(pages, store, count)
        for text, concept in [("山崎 123", "place"), ("山崎", "person")]:
            found = run("search", text, "--as", concept, "--store", store, "-f", "csv")
            print(f"search {text} --as {concept}: {found.lines - 1:,} hits, {found.seconds:.2f} s")
        (root / "ontology.ttl").write_text(ONTOLOGY, "utf-8")
        merged = run("index", root / "ontology.ttl", "--store", store)
        print(f"an axiom for 2 pages in 5: {merged.seconds:.1f} s, peak {merged.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
