"""Progress bars, on standard error and only where someone is watching."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    """The items, counted on a bar that appears on a terminal once the work has taken a second."""
    from tqdm import tqdm

    bar: Iterable[T] = tqdm(items, unit=f" {unit}", total=total, delay=1, disable=None, leave=False)
    return bar
