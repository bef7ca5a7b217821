"""The lists of `data/names/conventions.toml`."""

from functools import cache

from ..data import knowledge

CONVENTIONS = knowledge("names/conventions")
NUMBERS = {word: line[-1] for line in map(str.split, CONVENTIONS["numbers"]) for word in line}


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(CONVENTIONS[name].split())


@cache
def fellows(name: str) -> dict[str, frozenset[str]]:
    """For each word of a list of lines, the others that share a line with it."""
    found: dict[str, frozenset[str]] = {}
    for line in map(str.split, CONVENTIONS[name]):
        for word in line:
            found[word] = found.get(word, frozenset()).union(line) - {word}
    return found
