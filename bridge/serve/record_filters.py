"""Filtering and sorting records for an agent, which cannot take them all."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.request import url2pathname

from ..extract.errors import UsageError
from ..names.folding import fold

if TYPE_CHECKING:
    from ..harmonise.result import Records

Record: TypeAlias = dict[str, Any]

_SAMPLES = 3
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
            passed, failed = _parted(kept, column, list(map(fold, texts)))
            if not passed:
                wider = " Leave out `of` to look in every class." if self.of else ""
                return [], _why_none(kept, column, " or ".join(texts)) + wider
            kept = passed
            if any(_ISO_DATE.match(str(v)) for each in passed for v in _values(each, column)):
                hints.append(_unread_dates(failed, column))
        if self.sort:
            column = _column(self.sort.removeprefix("-"), known)
            kept = _sorted(kept, column, descending=self.sort.startswith("-"))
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


def _sorted(records: Iterable[Record], column: str, *, descending: bool) -> list[Record]:
    """Numbers first, then text, then the records that have no value, in either direction."""
    numbers, texts, rest = [], [], []
    for record in records:
        values = _values(record, column)
        extreme = max if descending else min
        if numeric := [each for each in values if isinstance(each, int | float)]:
            numbers.append((extreme(numeric), record))
        elif values:
            texts.append((extreme(map(str, values)), record))
        else:
            rest.append(record)
    ranked = (
        sorted(pairs, key=lambda pair: pair[0], reverse=descending) for pairs in (numbers, texts)
    )
    return [*(record for pairs in ranked for _, record in pairs), *rest]


def _why_none(records: Sequence[Record], column: str, text: str) -> str:
    values = list(dict.fromkeys(str(v) for each in records for v in _values(each, column)))
    near = get_close_matches(text, values, _SAMPLES, 0.4) or values[:_SAMPLES]
    such = f"has values such as {', '.join(near)}" if near else "is empty in them"
    return f"None of {len(records)} records has “{text}” in {column}, which {such}."
