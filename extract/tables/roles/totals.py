"""Rows that sum up the others."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import compress, count
from typing import NamedTuple

from ...rdf.names import local_name
from ...values.numbers import read_amount
from ..sheet import Sheet
from .signs import has_digit, kind, narrow, words

_LABEL_COLUMNS = 3
_COLUMNS_ADDED = 6
_LONGEST_LABEL = 40
_BATCH = 50_000
_ROUNDING = Decimal("0.005")
_OWN = frozenset({"address", "telephone", "email", "url", "coordinates", "isbn", "issn", "doi"})
"""Kinds of value that one thing has, and a sum of things has not."""
_QUALIFIED = re.compile(
    r"(?:(?:grand|sub)_?)?totals?_.+|.+_(?:sub_?)?totals?|.+[合小総]計|[合小総][計数].+"
    r"|.+[_都道府県市区町村郡部課年月期]計"
)


class Totals(NamedTuple):
    """The rows that are totals, or look like them."""

    certain: list[int]
    likely: list[int]
    unproven: list[int]
    """Those that have the label of a total without its figures, and so stay records."""


def find_totals(sheet: Sheet, body: range, others: Container[int]) -> Totals:
    """A label alone makes no total: the figures must bear it out. `others` are not records."""
    totals = Totals([], [], [])
    labelled = dict(_labelled(sheet, body))
    last = next((index for index in reversed(body) if index not in others), body.start)
    if not sheet.columns[0][last] and len(body) > 2 and all(sheet.columns[0][last - 2 : last]):
        labelled.setdefault(last, (0, ""))
    figured = {
        index: columns
        for index, (column, _) in sorted(labelled.items())
        if index not in others and (columns := _figure_columns(sheet, index, column))
    }
    addends = [n for n in body if n not in others and n not in figured] if figured else []
    if not addends:
        return totals
    figures = _Figures(sheet, addends)
    bounds = [body.start - 1, *figured, body.stop]
    previous: dict[str, int] = {}
    for before, index, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        name, columns = labelled[index][1], figured[index]
        # A total may also reach back over subtotals, to the last of its own rank.
        since, previous[name] = previous.get(name, body.start - 1), index
        spans = {range(before + 1, index), range(index + 1, after), range(since + 1, index)}
        is_outer = not addends[0] < index < addends[-1]
        has_gaps = _leaves_gaps(sheet, index, addends[0])
        agree = sum(figures.is_sum(index, [each], spans, least=2) for each in columns)
        if name in words("averages"):
            if is_outer:
                is_average = figures.is_average(index, columns)
                (totals.certain if is_average else totals.unproven).append(index)
        elif not name:
            totals.likely.extend([index] * (agree == len(columns)))
        elif name not in words("totals"):  # "Total Recall" is a film, unless the numbers add up.
            if agree:
                (totals.certain if agree > 1 or not name.isascii() else totals.likely).append(index)
        elif agree:
            totals.certain.append(index)
        elif name not in words("doubtful-totals"):
            is_borne_out = figures.is_sum(index, columns, spans, least=1)
            is_borne_out = is_borne_out or figures.exceeds(index, columns, spans, max)
            (totals.certain if is_borne_out else totals.unproven).append(index)
        elif (has_gaps or since >= body.start or len(columns) > 1) and all(
            figures.is_sum(index, [each], spans, least=1) for each in columns
        ):
            totals.certain.append(index)
        elif has_gaps or is_outer:
            # The total of a longer list, or of withheld figures, is more than the sum of the rest.
            if figures.exceeds(index, columns, spans, sum):
                (totals.likely if has_gaps else totals.unproven).append(index)
            elif has_gaps or figures.exceeds(index, columns, spans, max):
                totals.unproven.append(index)
    return totals


def _labelled(sheet: Sheet, body: range) -> Iterator[tuple[int, tuple[int, str]]]:
    """The rows with a label such as "Total", each with the label's column and name."""
    stems = words("total-stems")
    for column, texts in enumerate(sheet.columns[:_LABEL_COLUMNS]):
        for start in range(body.start, body.stop, _BATCH):
            batch = texts[start : min(start + _BATCH, body.stop)]
            joined = "|".join(batch).lower()
            for stem in filter(joined.__contains__, stems):
                for index in compress(count(start), [stem in text.lower() for text in batch]):
                    name = local_name(texts[index][:_LONGEST_LABEL])
                    is_plain = name in words("totals") or name in words("averages")
                    if is_plain or _QUALIFIED.fullmatch(name):
                        yield index, (column, name)


def _figure_columns(sheet: Sheet, index: int, label: int) -> list[int]:
    """The columns of a row's numbers, unless it has words after its label or an address."""
    texts = sheet.texts(index)
    after = [n for n in range(label + 1, len(texts)) if texts[n] not in ("", texts[label])]
    if any(not has_digit(texts[n]) and kind(texts[n]) != "missing" for n in after):
        return []
    if any(kind(text) in _OWN and not _is_figure_alone(text) for text in texts if text):
        return []
    # In a table with rows for men, women and both, "Total" beside each town is a value.
    is_value = local_name(texts[label]) in ("total", "総数") and any(texts[:label])
    if is_value and sheet.columns[label].count(texts[label]) > 1:
        return []
    return [n for n in after if _number(texts[n]) is not None][:_COLUMNS_ADDED]


def _is_figure_alone(text: str) -> bool:
    """A large sum may have the digits of an ISBN."""
    return text.isdecimal() and not text.startswith("0")


def _leaves_gaps(sheet: Sheet, index: int, record: int) -> bool:
    return len(sheet.filled(index)) < len(sheet.filled(record))


def _number(text: str) -> Decimal | None:
    amount = read_amount(narrow(text)) if text else None
    return amount.number if amount else None


class _Figures:
    """The numbers in the records, each column read when it is first needed."""

    def __init__(self, sheet: Sheet, records: Sequence[int]) -> None:
        self._sheet = sheet
        self._records = records
        self._columns: dict[int, dict[int, Decimal]] = {}
        self._sums: dict[int, Decimal] = {}

    def is_sum(self, index: int, columns: list[int], spans: Iterable[range], least: int) -> bool:
        """Whether a row adds up all the records, or those of one of the spans, in some column."""
        for column in columns:
            own, numbers = _number(self._sheet.columns[column][index]), self._numbers(column)
            parts = [[numbers[n] for n in span if n in numbers] for span in spans]
            sums = [sum(part, Decimal()) for part in parts if len(part) >= least]
            sums += [self._sums[column]] * (len(numbers) >= least)
            if own and any(abs(each - own) <= abs(own) * _ROUNDING for each in sums):
                return True
        return False

    def exceeds(
        self,
        index: int,
        columns: list[int],
        spans: Iterable[range],
        measure: Callable[[list[Decimal]], Decimal | int],
    ) -> bool:
        """Whether in some column a row has more than the largest, or the sum, of a span."""
        for column in columns:
            own, numbers = _number(self._sheet.columns[column][index]), self._numbers(column)
            parts = ([numbers[n] for n in span if n in numbers] for span in spans)
            if own and any(own > measure(part) for part in parts if part):
                return True
        return False

    def is_average(self, index: int, columns: list[int]) -> bool:
        return all(
            min(numbers.values()) <= own <= max(numbers.values())
            for column in columns
            if (numbers := self._numbers(column))
            and (own := _number(self._sheet.columns[column][index])) is not None
        )

    def _numbers(self, column: int) -> dict[int, Decimal]:
        if column not in self._columns:
            texts = self._sheet.columns[column]
            known = {text: _number(text) for text in set(texts)}
            numbers = {n: each for n in self._records if (each := known[texts[n]]) is not None}
            self._columns[column], self._sums[column] = numbers, sum(numbers.values(), Decimal())
        return self._columns[column]
