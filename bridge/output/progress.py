"""Progress bars, on standard error and only where someone is watching."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    """The items, counted on a bar that appears on a terminal once the work has taken a second."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    bar: Iterable[T] = tqdm(items, unit=f" {unit}", total=total, delay=1, leave=False)
    return bar
