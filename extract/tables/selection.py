"""Which tables the user asked for, and in which shape."""

from collections.abc import Sequence

from ..errors import UsageError
from .grid import Grid
from .layout import Layout, NoDataError
from .shapes import SHAPES, interpret


class TableSelection:
    """The `tables` option: entries such as "2", "prices=pairs" and "all=records"."""

    def __init__(self, requests: Sequence[str]) -> None:
        self._shapes: dict[str, str | None] = {}
        for request in requests:
            which, _, shape = request.partition("=")
            if shape and shape not in SHAPES:
                raise UsageError(f"there is no shape {shape!r}: choose from {', '.join(SHAPES)}")
            for each in (which, *which.split(",")) if which[:1].isdigit() else (which,):
                self._shapes[each.strip().removeprefix("#")] = shape or None
        self._unmet = {key for key in self._shapes if key != "all" and "," not in key}

    def objection(self, number: int, id: str | None, doubt: str) -> str:
        """Why a table is not to be read, if it is not. Asking for it overrides a doubt."""
        if not self._shapes:
            return doubt
        return "" if self._keys(number, id) else "--table does not name it"

    def layout(self, grid: Grid, number: int) -> Layout:
        """Read a grid as the user asked, or as it shows itself. Raises `NoDataError`."""
        keys = self._keys(number, grid.id)
        if not keys:
            return interpret(grid)
        self._unmet.difference_update(keys)
        shape = next(filter(None, (self._shapes[key] for key in keys)), None)
        try:
            return interpret(grid, shape)
        except NoDataError:
            if shape or keys == ["all"]:
                raise
            return interpret(grid, "records")

    def _keys(self, number: int, id: str | None) -> list[str]:
        return [key for key in (str(number), id, "all") if key and key in self._shapes]

    def check(self, name: str, count: int) -> None:
        """Refuse a request for a table that the document does not have."""
        if self._unmet:
            raise UsageError(f"{name}: there is no table {min(self._unmet)!r} among its {count}")
