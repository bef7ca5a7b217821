"""The walk up a hierarchy, of synsets or of terms."""

from collections.abc import Callable, Iterable


def distances(start: str, parents: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """`start` and everything above it, each with its distance, nearest first."""
    found = {start: 0}
    queue = [start]
    for below in queue:
        for above in parents(below):
            if above not in found:
                found[above] = found[below] + 1
                queue.append(above)
    return found
