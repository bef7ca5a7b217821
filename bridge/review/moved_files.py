"""A mapping file names what is in a local file by its whole path, and projects move."""

from collections.abc import Collection
from itertools import takewhile
from operator import eq
from os.path import exists
from urllib.parse import urlsplit
from urllib.request import url2pathname


def at_present_path(iri: str, documents: Collection[str]) -> str:
    """If an IRI's file is gone, the same in the document whose path ends most like that file's.

    >>> at_present_path("file:///ann/in/a.csv#1", ["file:///bob/in/a.csv", "file:///bob/a.csv"])
    'file:///bob/in/a.csv#1'
    """
    path, mark, name = iri.partition("#")
    if not path.startswith("file:") or path in documents:
        return iri
    if exists(url2pathname(urlsplit(path).path)):  # noqa: PTH110
        return iri  # It is a namesake, which this run does not read.
    local = (each for each in documents if each.startswith("file:"))
    shared = {each: _steps_in_common(path, each) for each in local}
    best = [each for each, count in shared.items() if 0 < count == max(shared.values())]
    return best[0] + mark + name if len(best) == 1 else iri


def _steps_in_common(*paths: str) -> int:
    one, other = (reversed(each.split("/")) for each in paths)
    return sum(takewhile(bool, map(eq, one, other)))
