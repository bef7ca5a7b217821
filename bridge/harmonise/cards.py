"""Several key-value tables that describe one thing, as one record."""

from collections.abc import Sequence
from dataclasses import replace

from ..extract.values import kind_of
from ..lexicon.vocabulary import split_iri
from .model import Column, SourceColumn, SourceTable, pieces
from .target import Target, listed

_MOST_REPEATED = 1 / 2
"""The parts of one description share few headings (備考), and those of two things share many."""


def joined(
    tables: Sequence[SourceTable], page: SourceTable | None, target: Target
) -> list[SourceTable]:
    """The tables of a document, with each card joined to the one that it continues.

    What the page says of itself is a record if it has a type, or if there is no other.
    """
    name = target.label_column
    title = " ".join(_values(page, name)) if page else ""
    found: list[SourceTable] = []
    last: SourceTable | None = None
    for table in tables:
        if table.is_card:
            table = _named(table, name, title)
        if table.is_card and last and (related := _as_related(table, last, target)):
            last.columns += related
        elif table.is_card and last and _continues(table, last, name):
            last.columns += table.columns
            last.types = [_types(last, table, target)]
        else:
            found.append(table)
            last = table if table.is_card else last
    if page is None or (found and not page.types[0]):
        return found
    for table in found:
        if len(table) == 1 and _values(table, name) & _values(page, name):
            table.columns += page.columns
            table.types = [_types(table, page, target)]
            return found
    return [page, *found] if any(each.column.path for each in page.columns) else found


def _values(table: SourceTable, column: Column) -> set[str]:
    return {text for c in table.columns if c.column == column for text in pieces(c.texts[0])}


def _named(card: SourceTable, name: Column, title: str) -> SourceTable:
    """An infobox has its name as its caption, but 会社概要 and "Dimensions" are no names."""
    caption = card.caption
    if not caption or _values(card, name):
        return card
    is_name = caption in title or kind_of(caption) in ("person", "organization", "facility")
    if not is_name or caption.lower().endswith(listed("captions")):
        return card
    return replace(card, columns=[SourceColumn("caption", name, [caption]), *card.columns])


def _continues(card: SourceTable, last: SourceTable, name: Column) -> bool:
    names, earlier_names = _values(card, name), _values(last, name)
    if names and earlier_names:
        return not names.isdisjoint(earlier_names)
    earlier = {each.heading: each.texts[0] for each in last.columns}
    changed = [c.heading for c in card.columns if earlier.get(c.heading, c.texts[0]) != c.texts[0]]
    begins_alike = (
        bool(changed) and last.columns[0].heading == card.columns[0].heading == changed[0]
    )
    return not begins_alike and len(changed) <= _MOST_REPEATED * len(card.columns)


def _as_related(card: SourceTable, last: SourceTable, target: Target) -> list[SourceColumn]:
    """If a card tells of someone whom the last one names, its columns as `author.birthDate`."""
    said = {each.texts[0] for each in card.columns}
    terms = [target.definition(c.column.path[0]) for c in card.columns if c.column.path]
    is_personal = any(term and _are_agents(term.domains) for term in terms)
    agents = [
        each
        for each in last.columns
        if each.column.path and each.texts[0] in said
        if (term := target.definition(each.column.path[-1])) and _are_agents(term.ranges)
    ]
    if not agents or not is_personal or agents[0].heading in {c.heading for c in card.columns}:
        return []
    via, name = agents[0].column.path, agents[0].texts[0]
    return [
        replace(each, column=Column((*via, *each.column.path)))
        if each.column.path[:1] not in ((), via[:1])
        else each
        for each in card.columns
        if each.texts[0] != name
    ]


def _are_agents(classes: Sequence[str]) -> bool:
    names = {split_iri(each)[1] for each in classes}
    return bool(names) and names <= {"Person", "Organization", "Agent"}


def _types(first: SourceTable, part: SourceTable, target: Target) -> tuple[str, ...]:
    """A later part, seen alone, is often taken for something else. It may only narrow the type."""
    types = first.types[0]
    narrower = [each for each in part.types[0] if set(types) <= set(target.above(each))]
    return target.narrowest((*types, *narrower))
