"""Leaving out what a sheet's author hid or struck out, and telling the user of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..areas import column_letters
from ..sheet import SheetBuilder, tidy
from .details import INVISIBLE, RowFilter, SheetDetails

_MOST_NAMED = 8


def drop_struck(builder: SheetBuilder, details: SheetDetails, name: str) -> Iterator[str]:
    """Take out struck-out text, and the values that their format hides. Yields warnings."""
    invisible = {
        (row, column): ""
        for row, formats in details.formats.items()
        for column, format in formats.items()
        if format == INVISIBLE
    }
    for rests, what in ((details.struck, "struck-out text"), (invisible, "invisible value")):
        cells = []
        for (row, column), rest in sorted(rests.items()):
            if column <= len(builder.columns) and row <= builder.height:
                texts = builder.columns[column - 1]
                if texts[row - 1] != tidy(rest):
                    texts[row - 1] = tidy(rest)
                    cells.append(f"{column_letters(column)}{row}")
        if cells:
            yield _warning(name, f"the {what} of {_counted(len(cells), 'cell')}", cells)


def hidden_places(builder: SheetBuilder, details: SheetDetails) -> tuple[set[int], set[int]]:
    """The rows that were hidden by hand, and the hidden columns. A filter only changes the view."""
    rows = {
        row
        for row in details.hidden_rows
        if row <= builder.height and not any(_hides(each, row, builder) for each in details.filters)
    }
    places = range(1, len(builder.columns) + 1)
    return rows, {n for n in places if any(n in each for each in details.hidden_columns)}


def _hides(filter: RowFilter, row: int, builder: SheetBuilder) -> bool:
    """A file does not say why a row is hidden. It is by hand if the filter would let it through."""
    passes = (
        place <= len(builder.columns) and builder.columns[place - 1][row - 1] in values
        for place, values in filter.shown.items()
    )
    return row in filter.rows and not (filter.shown and all(passes))


def drop_hidden(
    builder: SheetBuilder, rows: set[int], places: set[int], name: str
) -> Iterator[str]:
    """Empty some rows and columns. Yields a warning for those in which something was written."""
    used = [place for place in sorted(places) if any(builder.columns[place - 1])]
    for place in used:
        builder.columns[place - 1] = [""] * builder.height
    if used:
        yield _warning(name, _counted(len(used), "hidden column"), list(map(column_letters, used)))
    used = [row for row in sorted(rows) if any(texts[row - 1] for texts in builder.columns)]
    for texts in builder.columns:
        for row in used:
            texts[row - 1] = ""
    if used:
        runs = ([n for _, n in run] for _, run in groupby(enumerate(used), lambda p: p[1] - p[0]))
        named = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
        yield _warning(name, _counted(len(used), "hidden row"), named)


def _warning(sheet: str, what: str, places: Sequence[str]) -> str:
    """It names places and never values, since it may be published where they must not be."""
    named = ", ".join([*places[:_MOST_NAMED], *["…"] * (len(places) > _MOST_NAMED)])
    return f"sheet {sheet}: left out {what} ({named}); --hidden reads what is hidden or struck out"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number > 1)}"
