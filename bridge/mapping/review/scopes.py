"""Which tables a row of a mapping file is for: its `subject_category`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...extract.rdf.names import local_name
from ..model import Mapping, Question
from .uses import LabelUse

KINDS = ("person", "organization", "place", "work", "event", "product")
BESIDE = "beside "
"""Begins a scope that names another heading of the table."""


def alternatives(scope: str) -> list[str]:
    """The scopes between the bars of a cell. The one scope "" is every table."""
    return [each.strip() for each in scope.split("|") if local_name(each)] or [""]


def closeness(scope: str, question: Question, rows: str) -> int:
    """0 if the scope is not for this table. Otherwise, the narrower it is the higher."""
    names = set(map(local_name, alternatives(scope)))
    if names == {""}:
        return 1
    if BESIDE in scope and names & {local_name(BESIDE + each) for each in question.siblings}:
        return 4
    return 3 if local_name(question.context) in names else 2 if rows in names else 0


def scopes(uses: Sequence[LabelUse]) -> list[str]:
    """For each use, the widest scope that reaches no use of its label that must be kept apart.

    That is its kind of row, else its caption, else a heading beside it. Where none of these can
    tell two uses apart, both get the same scope.
    """
    chosen: dict[LabelUse, str] = {}
    namesakes = defaultdict(list)
    for use in uses:
        namesakes[use.name].append(use)
    for group in namesakes.values():
        reached: dict[str, set[object]] = defaultdict(set)
        for use in group:
            for scope in _candidates(use.mapping):
                reached[local_name(scope)].add(_standing(use))
        for use in group:
            candidates = list(_candidates(use.mapping))
            alone = (each for each in candidates if len(reached[local_name(each)]) == 1)
            widest = candidates[0] if candidates and not candidates[0].startswith(BESIDE) else ""
            is_plain = not widest and len(set(map(_standing, group))) == 1
            chosen[use] = "" if use.is_row_type or is_plain else next(alone, widest)
    return [chosen[use] for use in uses]


def _standing(use: LabelUse) -> object:
    """A column's class is decided with its heading, so it is kept apart from its namesakes."""
    return use.outcome, use.heading and use.heading.name


def _candidates(mapping: Mapping) -> Iterator[str]:
    question = mapping.question
    besides = (BESIDE + each for each in question.siblings if local_name(each))
    for scope in (mapping.rows, question.context, *besides):
        if local_name(scope):
            # A bar would part it in two, and a colon could make it look like another tool's CURIE.
            yield " ".join(re.sub(r"\||:(?=\S)", " ", scope).split())
