"""Columns that differ only in their number or their language, and so mean the same."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data import word_list
from ..labels.forms import HeadingForm
from ..labels.qualifiers import plain_form
from .values import ValueProfile


class Twin(NamedTuple):
    """How one column is read."""

    leader: int
    """The place of the column that is read for it, which is its own unless it has a twin."""
    form: HeadingForm
    """The heading that is read."""
    is_second_name: bool = False
    """Whether it only translates the leader. Beside 名称, 名称_英語 is no second `name`."""


def twins_of(columns: Sequence[tuple[HeadingForm, ValueProfile]], names: int | None) -> list[Twin]:
    """One for each column. `names` is the place of the one that names the rows."""
    plain = [form if each.kind == "flag" else plain_form(form) for form, each in columns]
    translated = [form is not column[0] for form, column in zip(plain, columns, strict=True)]
    groups: dict[str, list[list[int]]] = {}
    # The leader must not depend on the order of the columns.
    order = sorted(
        range(len(columns)),
        key=lambda n: (translated[n], not columns[n][1].kind, columns[n][0].text),
    )
    for place in order:
        alike = groups.setdefault(plain[place].key, [])
        group = next((g for g in alike if columns[g[0]][1].is_like(columns[place][1])), None)
        if group:
            group.append(place)
        else:
            alike.append([place])
    twins: dict[int, Twin] = {}
    for group in (group for alike in groups.values() for group in alike):
        leader = group[0]
        is_title = plain[leader].key in word_list("title-words")
        # Any other heading has precedents of its own: "Name (English)" is often a second name.
        form = (
            plain[leader] if is_title or len(group) > 1 or names == leader else columns[leader][0]
        )
        for place in group:
            twins[place] = Twin(
                leader, form, translated[place] > translated[leader] and not is_title
            )
    return [twins[place] for place in range(len(columns))]
