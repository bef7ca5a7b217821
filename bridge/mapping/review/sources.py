"""The `sources` column: the files in which a row's label stood."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

BETWEEN = " | "
_LONGEST_CELL = 30_000
"""Excel cuts a cell at 32,767 characters."""


class SourceNames:
    """Names each of a run's documents by the shortest tail of its path that no other has."""

    def __init__(self, documents: Iterable[str]) -> None:
        tails = {each: _tails(each) for each in set(documents)}
        self._tails = tails
        self._counts = Counter(tail for each in tails.values() for tail in each)

    def cell(self, documents: Iterable[str], earlier: Sequence[str] = ()) -> str:
        """The names of some documents, after the earlier ones that this run did not read."""
        tails = [self._tails[each] for each in dict.fromkeys(documents) if self._tails[each]]
        held = {tail for each in tails for tail in each}
        names = [name for name in earlier if name in held or name not in self._counts]
        listed = set(names)
        for each in tails:
            if listed.isdisjoint(each):
                names.append(next((tail for tail in each if self._counts[tail] == 1), each[-1]))
        text = BETWEEN.join(names)
        return text if len(text) < _LONGEST_CELL else text[:_LONGEST_CELL].rpartition(BETWEEN)[0]


def _tails(name: str) -> list[str]:
    """Shortest first. What is no file has none, and a URL's login and query may be secret."""
    path = urlsplit(name).path if re.match("https?://", name) else name
    parts = [each for each in re.split(r"[/\\]", path) if each not in ("", ".")]
    is_file = bool(parts) and "." in parts[-1]
    return ["/".join(parts[-n:]) for n in range(1, len(parts) + 1)] if is_file else []
