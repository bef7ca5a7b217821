"""What the columns of records are called, and their order."""

from collections.abc import Iterable, Mapping

from ..extract.errors import UsageError
from ..extract.rdf.terms import abbreviate
from .model import OWN_COLUMNS, Column
from .target import Target, listed, suggestion


def named_columns(
    seen: Iterable[Column], fields: Mapping[str, Column], target: Target
) -> dict[str, Column]:
    """A layout's `fields` or the terms, and then the headings. Each comes before its parts."""
    leading = {name: place for place, name in enumerate(listed("leading"))}
    firsts: dict[Column, int] = {}

    def place(column: Column) -> tuple[bool, int, int, int]:
        whole = Column((), column.heading) if column.heading else Column(column.path[:1])
        first = firsts.setdefault(whole, len(firsts))
        depth = len(column.path) + bool(column.language)
        return bool(whole.heading), leading.get(whole.term, len(leading)), first, depth

    named, laid_out = dict(fields), set(fields.values())
    for column in sorted((each for each in dict.fromkeys(seen) if each not in laid_out), key=place):
        name = ".".join(filter(None, (column.heading, *map(target.name, column.path))))
        name += column.language and f"@{column.language}"
        if name in named or name in OWN_COLUMNS:
            name = f"{name} (unmapped)" if column.heading else abbreviate(column.path[-1])
        named[name] = column
    return named


def column_called(name: str, known: Iterable[str], target: Target) -> Column:
    """For a name in `--columns` that is not among the `known`. Raises `UsageError` for no term."""
    path = [target.find(step, "property") for step in name.split(".")]
    if not all(path):
        hint = suggestion(name, [*OWN_COLUMNS, *known])
        raise UsageError(f"--columns: {name!r} is no term, and no source has that heading{hint}")
    return target.column(list(filter(None, path)))
