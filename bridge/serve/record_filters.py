"""Filtering and sorting records for an agent, which cannot take them all."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.request import url2pathname

from pyoxigraph import Literal

from ..extract.errors import UsageError
from ..extract.rdf.terms import KH
from ..names.folding import fold
from ..query.functions import FUNCTIONS

if TYPE_CHECKING:
    from ..harmonise.result import Records

Record: TypeAlias = dict[str, Any]

_SAMPLES = 3
_SOURCES = 8
_ISO_DATE = re.compile(r"\d{4}(-\d\d|$)")


@dataclass(frozen=True, slots=True)
class RecordFilter:
    """Which records an agent wants, in what order, and which of their columns."""

    of: str
    where: Mapping[str, str | Sequence[str]]
    """The text that each of these columns must contain, or several of which it must have one."""
    sort: str
    """A column, after "-" if the greatest is to come first."""
    columns: Sequence[str]

    def sift(self, records: "Records", documents: Mapping[str, str]) -> tuple[list[Record], str]:
        """The records that pass, and a hint if there are none or if some may be missing.

        A source that is among a store's `documents` gets the name that `describe` gives it.
        """
        names = {url2pathname(base.removeprefix("file://")): documents[base] for base in documents}
        known, hints = records.columns, []
        kept = [r | {"@source": names.get(r["@source"], r["@source"])} for r in records]
        if not kept:
            return [], " ".join(records.warnings[-1:]) or "There are no records."
        for name, given in self.where.items():
            column, texts = _column(name, known), [given] if isinstance(given, str) else given
            hints.append(_lacking(kept, column, "could not match"))
            passed, failed = _parted(kept, column, list(map(fold, texts)))
            if not passed:
                wider = " Leave out `of` to look in every class." if self.of else ""
                return [], _why_none(
                    kept, column, " or ".join(texts)
                ) + f"{wider} {hints[-1]}".rstrip()
            kept = passed
            if any(_ISO_DATE.match(str(v)) for each in passed for v in _values(each, column)):
                hints.append(_unread_dates(failed, column))
        if self.sort:
            column = _column(self.sort.removeprefix("-"), known)
            hints.append(_lacking(kept, column, "come last"))
            kept, hint = sorted_records(kept, column, descending=self.sort.startswith("-"))
            hints.append(hint)
        if self.columns:
            shown = ["@id", *(_column(each, known) for each in self.columns)]
            kept = [{name: each[name] for name in shown if name in each} for each in kept]
        return kept, " ".join(filter(None, hints))


def _parted(
    records: Iterable[Record], column: str, texts: Sequence[str]
) -> tuple[list[Record], list[Record]]:
    """The records that have one of the texts in a column, and the others."""
    passed: list[Record] = []
    failed: list[Record] = []
    for record in records:
        values = [fold(str(value)) for value in _values(record, column)]
        has_one = any(text in value for text in texts for value in values)
        (passed if has_one else failed).append(record)
    return passed, failed


def _lacking(records: Sequence[Record], column: str, fate: str) -> str:
    """Names the sources that have nothing in a column. They may say it under another heading."""
    having = {each["@source"] for each in records if _values(each, column)}
    counts = Counter(each["@source"] for each in records if each["@source"] not in having)
    if not counts:
        return ""
    named = ", ".join(f"{source} ({count:,})" for source, count in counts.most_common(_SOURCES))
    return (
        f"{counts.total():,} of {len(records):,} records {fate}, since {len(counts):,} source(s) "
        f"have no {column}: {named}{', …' if len(counts) > _SOURCES else ''}. "
        "Those may say it in another column: look at a few of their records."
    )


def _unread_dates(records: Sequence[Record], column: str) -> str:
    """A date with no year, or a range of dates, stays as it was typed."""
    values = (str(value) for each in records for value in _values(each, column))
    typed = [value for value in values if not _ISO_DATE.match(value)]
    if not typed:
        return ""
    return (
        f"{len(typed)} other value(s) of {column} are not ISO dates, such as "
        f"{', '.join(typed[:_SAMPLES])}. If those may be wanted, give a list of texts to match."
    )


def _column(name: str, known: Sequence[str]) -> str:
    """A column by its own name, or by that of its term as `describe` gives it."""
    local = name.rpartition(":")[2]
    by_key = {fold(each).replace(" ", "_"): each for each in reversed(known)}
    for each in (name, local):
        if found := each if each in known else by_key.get(fold(each)):
            return found
    # A related thing's column, such as location.latitude, if there is only the one.
    nested = [each for each in known if each.endswith(f".{local}")]
    if len(nested) == 1:
        return nested[0]
    near = nested or [each for each in known if local.lower() in each.lower()]
    near = near or get_close_matches(local, known, 3) or list(known)
    raise UsageError(f"these records have no column {name}: try {', '.join(near[:40])}")


def _values(record: Record, column: str) -> list[Any]:
    value = record.get(column, [])
    return value if isinstance(value, list) else [value]


def sorted_records(
    records: Sequence[Record], column: str, *, descending: bool
) -> tuple[list[Record], str]:
    """Numbers first, then text, then the records with no value, and a hint if the two are mixed.

    A column of dates is all text. In any other, "39,400人" counts as a number.
    """
    every = [value for each in records for value in _values(each, column)]
    has_dates = any(isinstance(v, str) and _ISO_DATE.match(v) and "-" in v for v in every)
    extreme = max if descending else min
    numbers, texts, rest = [], [], []
    for record in records:
        values = _values(record, column)
        read = () if has_dates else map(_number, values)
        if numeric := [each for each in read if each is not None]:
            numbers.append((extreme(numeric), record))
        elif values:
            texts.append((extreme(map(str, values)), record))
        else:
            rest.append(record)
    ranked = (
        sorted(pairs, key=lambda pair: pair[0], reverse=descending) for pairs in (numbers, texts)
    )
    such = ", ".join(list(dict.fromkeys(text for text, _ in texts))[:_SAMPLES])
    hint = (
        f"{len(texts):,} value(s) of {column} are not numbers, such as {such}. "
        f"They come after all {len(numbers):,} numbers, whatever they say."
    )
    return [*(r for pairs in ranked for _, r in pairs), *rest], hint if numbers and texts else ""


def _number(value: object) -> float | None:
    if isinstance(value, int | float):
        return value
    read = FUNCTIONS[KH("number")](Literal(str(value)))
    return float(read.value) if isinstance(read, Literal) else None


def _why_none(records: Sequence[Record], column: str, text: str) -> str:
    values = list(dict.fromkeys(str(v) for each in records for v in _values(each, column)))
    near = get_close_matches(text, values, _SAMPLES, 0.4) or values[:_SAMPLES]
    such = f"has values such as {', '.join(near)}" if near else "is empty in them"
    return f"None of {len(records)} records has “{text}” in {column}, which {such}."
