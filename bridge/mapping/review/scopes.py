"""Which tables a row of a mapping file is for: its `subject_category`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...extract.rdf.names import local_name
from ..model import Question
from .uses import LabelUse

KINDS = ("person", "organization", "place", "work", "event", "product")
BESIDE = "beside "
"""Begins a scope that names another heading of the table."""


def alternatives(scope: str) -> list[str]:
    """The scopes between the bars of a cell. The one scope "" is every table."""
    return [each.strip() for each in scope.split("|") if local_name(each)] or [""]


def closeness(scope: str, question: Question, rows: str) -> int:
    """0 if the scope is not for this table. Otherwise, the narrower it is the higher.

    `rows` has the kinds of the table's rows, between "|".
    """
    names = _names(scope)
    if names == {""}:
        return 1
    if BESIDE in scope and names & {local_name(BESIDE + each) for each in question.siblings}:
        return 5
    if local_name(question.context) in names or local_name(question.table) in names:
        return 4 if local_name(question.table) in names else 3
    # A class is what gives rows their kind, so no kind can rule it out.
    kinds = KINDS if question.role == "class" else rows.split("|")
    return 0 if names.isdisjoint(kinds) else 2


def scopes_for(question: Question, rows: str) -> list[str]:
    """Every scope that takes in a label's table."""
    kinds = KINDS if question.role == "class" else rows.split("|")
    besides = (BESIDE + each for each in question.siblings)
    return ["", *kinds, question.context, question.table, *besides]


def scopes(uses: Sequence[LabelUse], *, may_be_empty: bool) -> list[str]:
    """For each use, the widest scope that reaches no use of its label that must be kept apart.

    That is its kind of row, else its caption, else a heading beside it, else its file. Where none
    of these can tell two uses apart, both get the same scope. A column with neither a kind nor a
    caption gets the scope of every table only if it `may_be_empty`.
    """
    chosen: dict[LabelUse, str] = {}
    namesakes = defaultdict(list)
    for use in uses:
        namesakes[use.name].append(use)
    for group in namesakes.values():
        reached: dict[str, set[object]] = defaultdict(set)
        for use in group:
            for scope in ("", *use.kinds.split("|"), *_candidates(use)):
                reached[local_name(scope)].add(_standing(use))
        for use in group:
            candidates = list(_candidates(use)) or [""]
            is_nameless = not local_name(_kind(use) + use.mapping.question.context)
            if is_nameless and (may_be_empty or use.mapping.question.role == "class"):
                candidates.insert(0, "")
            alone = (each for each in candidates if len(reached[local_name(each)]) == 1)
            chosen[use] = next(alone, candidates[0])
    return [chosen[use] for use in uses]


@lru_cache(10_000)
def _names(scope: str) -> frozenset[str]:
    return frozenset(map(local_name, alternatives(scope)))


def _standing(use: LabelUse) -> object:
    """A column's class is decided with its heading, so it is kept apart from its namesakes.

    So is a label that the judge has seen from one that it has not.
    """
    return use.outcome, use.heading and use.heading.name, bool(use.mapping.judge)


def _kind(use: LabelUse) -> str:
    return "" if use.mapping.question.role == "class" else use.mapping.rows


def _candidates(use: LabelUse) -> Iterator[str]:
    question = use.mapping.question
    besides = (BESIDE + each for each in question.siblings if local_name(each))
    for scope in (_kind(use), question.context, *besides, question.table):
        if local_name(scope):
            # A bar would part it in two, and a colon could make it look like another tool's CURIE.
            yield " ".join(re.sub(r"\||:(?=\S)", "/", scope).split())
