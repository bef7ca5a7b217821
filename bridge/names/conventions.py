"""The lists of `data/names/conventions.toml`."""

from functools import cache

from ..data import FOLDER, knowledge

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


def are_opposed(word: str, other: str) -> bool:
    """As "active" and "inactive" are, "open" and "closed", or "north" and "east"."""
    short, long = (word, other) if len(word) <= len(other) else (other, word)
    if (
        len(short) > 3
        and long.endswith(short)
        and long[: -len(short)] in listed("negative-prefixes")
    ):
        return True
    pair = f"{word} {other}" if word < other else f"{other} {word}"
    return pair in _antonyms() or other in fellows("contrasts").get(word, ())


@cache
def _antonyms() -> frozenset[str]:
    return frozenset((FOLDER / "names" / "antonyms.txt").read_text("utf-8").splitlines())
