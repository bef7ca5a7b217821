"""Text tables whose columns line up in a terminal, Japanese included."""

from collections.abc import Iterable, Sequence

from ..extract.patterns import lazy_pattern

# Controls, line separators and direction overrides, with which a page could redraw the screen.
_UNSAFE = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_PADDING = 100


def printable(text: str) -> str:
    r"""The text on one line, with control characters spelt out as `\n` or `\x1b`."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def aligned(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The rows under a ruled header, with no newline at the end.

    No cell is cut short, but a very long one overflows its column instead of widening every row.
    """
    table = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [
        max((width for width in map(_width, column) if width <= _WIDEST_PADDING), default=0)
        for column in zip(*table, strict=True)
    ]
    table.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(_padded, row, widths)).rstrip(" ") for row in table)


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from wcwidth import wcswidth  # Its tables take longer to load than `map` takes to run.

    return wcswidth(cell)


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))
