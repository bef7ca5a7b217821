"""WordNet's definitions, which the lexicon leaves out, from the user's NLTK data if there is any.

A synset's id is its offset in `data.noun`, so one seek does what loading nltk takes seconds for.
"""

import os
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO


def definition(synset: str) -> str:
    """A noun synset's definition, or "" where NLTK's WordNet 3.0 is not installed."""
    offset = synset.removesuffix("-n")
    for corpora in _folders():
        with suppress(OSError), (corpora / "wordnet" / "data.noun").open("rb") as stream:
            return _read(stream, offset)
        with (
            suppress(OSError, KeyError, zipfile.BadZipFile),
            zipfile.ZipFile(corpora / "wordnet.zip") as archive,
        ):
            return _read(archive.open("wordnet/data.noun"), offset)
    return ""


def _folders() -> Iterator[Path]:
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    usual = ("~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib", "/usr/share")
    for folder in (*named, *(f"{parent}/nltk_data" for parent in usual)):
        yield Path(os.path.expanduser(folder), "corpora")  # noqa: PTH111 (Path's raises with no home)


def _read(stream: IO[bytes], offset: str) -> str:
    stream.seek(int(offset))
    line = stream.readline().decode(errors="replace")
    return line.partition("| ")[2].partition('; "')[0].strip() if line.startswith(offset) else ""
