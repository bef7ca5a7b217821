"""What the declared dialects cost: on pages that use none of them, and beside extruct.

python benchmarks/dialects.py

The comparison with extruct is left out where it is not installed.
"""

import logging
import os
import time
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

from kakehashi.extract import extract
from kakehashi.extract.dialects import registry
from kakehashi.extract.sources.decoding import decode

SHARED = Path(os.environ.get("KAKEHASHI_SHARED", Path(__file__).parents[2] / "shared"))
BUILT_IN = tuple(d for d in registry.DIALECTS if d.default and not d.signs)
DECLARED = [d.name for d in registry.DIALECTS if d.signs]
BASE = "https://example.org/page"
ROUNDS = 10

ITEMS = {
    "rdfa": """<p vocab="https://schema.org/" typeof="Book"><b property="name">Book {0}</b>
        <a property="url" href="/{0}">more</a></p>""",
    "microdata": """<p itemscope itemtype="https://schema.org/Book"><b itemprop="name">Book {0}</b>
        <a itemprop="url" href="/{0}">more</a></p>""",
    "jsonld": """<script type="application/ld+json">{{"@context": "https://schema.org",
        "@type": "Book", "name": "Book {0}", "url": "/{0}"}}</script>""",
}


def seconds(pages: list[bytes], *readers: Callable[[bytes], object], rounds: int) -> list[float]:
    """Each reader's CPU time, as the sum of its best on each page. They take turns."""
    best = [[float("inf")] * len(pages) for _ in readers]
    turns = list(zip(best, readers, strict=True))
    for _ in range(rounds):
        turns.reverse()  # Whoever goes second finds the caches warm.
        for number, page in enumerate(pages):
            for times, reader in turns:
                start = time.process_time()
                reader(page)
                times[number] = min(times[number], time.process_time() - start)
    return [sum(times) for times in best]


def ours(page: bytes) -> object:
    return extract(page, base=BASE).triples


def built_in_only(page: bytes) -> object:
    """Extraction as if the declared dialects did not exist: not even their signs are sought."""
    with patch.multiple(registry, DIALECTS=BUILT_IN, _attributes_in=lambda text: set()):
        return ours(page)


def main() -> None:
    logging.getLogger("kakehashi").setLevel(logging.ERROR)
    pages = [path.read_bytes() for path in sorted(SHARED.glob("pages/*/*.html"))]
    plain = [page for page in pages if not extract(page, only=DECLARED).triples]
    after, before = seconds(plain, ours, built_in_only, rounds=ROUNDS)
    print(f"{len(plain)} pages that declare nothing: {after / before - 1:+.1%} (at most +10%)")
    if find_spec("extruct") is None:
        print("extruct is not installed, so it is not compared")
        return

    import extruct

    warnings.simplefilter("ignore")
    texts = {page: decode(page).text.encode() for page in pages}
    mine, theirs = seconds(
        pages, ours, lambda page: extruct.extract(texts[page], BASE, errors="ignore"), rounds=2
    )
    print(f"all {len(pages)} pages: {theirs / mine:.1f} times as fast as extruct (at least 5)")
    for name, item in ITEMS.items():
        page = f"<html><body>{''.join(map(item.format, range(200)))}".encode()
        syntaxes = [name.replace("jsonld", "json-ld")]
        mine, theirs = seconds(
            [page],
            lambda page, name=name: extract(page, base=BASE, only=name).triples,
            lambda page, syntaxes=syntaxes: extruct.extract(page, BASE, syntaxes=syntaxes),
            rounds=3,
        )
        note = "" if name == "rdfa" else ", which stops at JSON"
        print(f"200 items of {name}: {theirs / mine:.2f} times as fast as extruct{note}")


if __name__ == "__main__":
    main()
