"""Eight clients query `kakehashi serve` for 30 seconds, and every answer is checked.

The same queries are then timed in this process, to show what HTTP and the workers add.
Exits with 1 if any request failed or any answer was wrong.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import httpx

from kakehashi.query import ask, parse_query
from kakehashi.store import Store

PAGES, ROWS, AUTHORS = 200, 10, 50
BOOKS_AN_AUTHOR = PAGES * ROWS // AUTHORS


def write_pages(folder: Path) -> None:
    for page in range(PAGES):
        headings = ("書名", "著者", "出版年") if page % 2 else ("Title", "Author", "Year")
        rows = "".join(
            f"<tr><td>Book {book}<td>Writer {book % AUTHORS}<td>{1990 + book % 20}"
            for book in range(page * ROWS, (page + 1) * ROWS)
        )
        table = f"<table><caption>Books</caption><tr><th>{'<th>'.join(headings)}{rows}</table>"
        (folder / f"{page}.html").write_text(f"<meta charset=utf-8>{table}", encoding="utf-8")


def question(number: int) -> tuple[str, int]:
    """A query that differs from its neighbours, and how many rows answer it."""
    book, author = f'"Book {number % (PAGES * ROWS)}"', f'"Writer {number % AUTHORS}"'
    return [
        (f"SELECT ?who {{ ?book dcterms:title {book} ; dcterms:creator ?who }}", 1),
        (f"SELECT * {{ ?b dcterms:creator {author} ; dcterms:title ?t }}", BOOKS_AN_AUTHOR),
        (f"SELECT ?b WHERE (?b, <dcterms:creator>, {author})", BOOKS_AN_AUTHOR),
        ("SELECT ?who (COUNT(*) AS ?n) { ?b dcterms:creator ?who } GROUP BY ?who", AUTHORS),
    ][number % 4]


def client(url: str, first: int, seconds: float) -> tuple[list[float], list[str]]:
    times, errors = [], []
    deadline = time.monotonic() + seconds
    with httpx.Client(timeout=30, trust_env=False) as session:
        for text, expected in map(question, count(first)):
            started = time.monotonic()
            if started > deadline:
                break
            try:
                answer = session.get(url, params={"query": text}).raise_for_status().json()
                if (rows := len(answer["results"]["bindings"])) != expected:
                    errors.append(f"{rows} rows instead of {expected}: {text}")
            except httpx.HTTPError as error:
                errors.append(repr(error))
            times.append(time.monotonic() - started)
    return times, errors


def rate_in_process(folder: Path, queries: int = 400) -> float:
    with Store(folder, read_only=True) as store:
        started = time.monotonic()
        for text, _ in map(question, range(queries)):
            ask(parse_query(text), store.oxigraph).to_json()
        return queries / (time.monotonic() - started)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=30)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        pages, folder = Path(scratch, "pages"), Path(scratch, "store")
        pages.mkdir()
        write_pages(pages)
        with Store(folder) as store:
            store.index([pages])
        command = [sys.executable, "-m", "kakehashi", "serve", "--store", folder, "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http\S+/sparql", server.stderr.readline())[0]
                with ThreadPoolExecutor(arguments.clients) as pool:
                    starts = range(0, 251 * arguments.clients, 251)
                    runs = list(pool.map(lambda n: client(url, n, arguments.seconds), starts))
            finally:
                server.terminate()
        alone = rate_in_process(folder)
    times = [each for times, _ in runs for each in times]
    errors = [each for _, errors in runs for each in errors]
    rate, percentiles = len(times) / arguments.seconds, statistics.quantiles(times, n=100)
    print(f"{arguments.clients} clients for {arguments.seconds:g} s, on {PAGES} pages")
    print(f"requests  {len(times):,}")
    print(f"errors    {len(errors)}", *errors[:5], sep="\n  ")
    print(f"rate      {rate:.0f} a second, {rate / alone:.2f} times one process without HTTP")
    print(f"latency   median {percentiles[49] * 1000:.0f} ms, 99th {percentiles[98] * 1000:.0f} ms")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
