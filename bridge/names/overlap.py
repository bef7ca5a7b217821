"""How much of each of two names the other accounts for, word by word."""

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from typing import TypeVar

Token = TypeVar("Token")

MATCHED = 0.5
"""A word that is tied to another this strongly is no stray."""
_INITIALS = 0.95


def matches(
    ours: Sequence[Token], theirs: Sequence[Token], tie: Callable[[Token, Token], float]
) -> tuple[list[float], list[float]]:
    """For each word on either side, the strength of its best tie to the other side."""
    our_matches, their_matches = [0.0] * len(ours), [0.0] * len(theirs)
    for i, word in enumerate(ours):
        for j, other in enumerate(theirs):
            if strength := tie(word, other):
                our_matches[i] = max(our_matches[i], strength)
                their_matches[j] = max(their_matches[j], strength)
    return our_matches, their_matches


def join(
    words: Sequence[str], others: Sequence[str], typed: str, ours: list[float], theirs: list[float]
) -> None:
    """Match some words with the one of the `others` that they are written as: "postcode", or "PC".

    Initials count only where the other name was `typed` with them in capitals.
    """
    initials = "".join(word[0] for word in words)
    for j, other in enumerate(others):
        is_capitalised = len(other) > 1 and other.upper() in typed
        if is_capitalised and not theirs[j] and (i := initials.find(other)) >= 0:
            end = i + len(other)
            ours[i:end] = [max(_INITIALS, match) for match in ours[i:end]]
            theirs[j] = _INITIALS
    for i in range(len(words) - 1):
        if (joined := words[i] + words[i + 1]) in others:
            ours[i] = ours[i + 1] = theirs[others.index(joined)] = 1


def cover(weights: Iterable[float], matched: Sequence[float]) -> float:
    """The share of a name that is matched."""
    weights = list(weights)
    return float(sum(map(mul, weights, matched)) / sum(weights))


def harmonic(one: float, other: float) -> float:
    return 2 * one * other / (one + other) if one else 0
