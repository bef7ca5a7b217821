"""Which of a document's fields describe the same things, and so are read as one table."""

from collections.abc import Hashable, Sequence

from ..extract.model import ColumnValues, Field


def column_groups(fields: Sequence[Field]) -> list[list[int]]:
    """The places of the property fields, in groups that share a part and some subject."""
    groups: dict[int, list[int]] = {}
    homes: dict[tuple[str, Hashable], int] = {}
    merged: dict[int, int] = {}
    # On a sheet each table has a part of its own, so its rows need not be looked at.
    sheets = {field.part for field in fields if isinstance(field.values, ColumnValues)}
    for place, field in enumerate(fields):
        if field.label.role != "property":
            continue
        subjects = {None} if field.part in sheets else {value.subject for value in field.values}
        met = {homes.setdefault((field.part, each), place) for each in subjects}
        groups[place] = [place]
        first, *others = sorted({merged.get(each, each) for each in met} | {place})
        for other in others:
            merged |= dict.fromkeys(groups[other], first)
            groups[first] += groups.pop(other)
    return [sorted(group) for group in groups.values()]


def without_twins(group: Sequence[int], fields: Sequence[Field]) -> tuple[list[int], list[int]]:
    """A group's columns, and the second labels that `col` classes give to the same cells."""
    own: list[int] = []
    twins: list[int] = []
    for place in group:
        last = fields[own[-1]].values if own else None
        values = fields[place].values
        is_twin = last is not None and values[0].column and last[0] == values[0] and last == values
        (twins if is_twin else own).append(place)
    return own, twins
