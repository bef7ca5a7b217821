"""Rows that sum up the others."""

import re
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from itertools import compress, count

from ...rdf.names import local_name
from ...values.numbers import read_amount
from ..sheet import Sheet
from .signs import has_digit, kind, narrow, words

_LABEL_COLUMNS = 3
_COLUMNS_ADDED = 6
_LONGEST_LABEL = 40
_BATCH = 50_000
_ROUNDING = Decimal("0.005")
_QUALIFIED = re.compile(
    r"(?:(?:grand|sub)_?)?totals?_.+|.+_(?:sub_?)?totals?|.+[合小総]計|[合小総][計数].+"
    r"|.+[_都道府県市区町村郡部課年月期]計"
)


def find_totals(sheet: Sheet, body: range, others: Container[int]) -> dict[int, bool]:
    """The rows that are totals, each with whether that is certain. `others` are not records."""
    labelled = dict(_labelled(sheet, body))
    last = next((index for index in reversed(body) if index not in others), body.start)
    if not sheet.columns[0][last] and len(body) > 2 and all(sheet.columns[0][last - 2 : last]):
        labelled.setdefault(last, (0, ""))
    if not labelled:
        return {}
    addends = [index for index in body if index not in others and index not in labelled]
    figures = _Figures(sheet, addends)
    totals = {}
    bounds = [body.start - 1, *sorted(labelled), body.stop]
    for before, index, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        column, name = labelled[index]
        if index in others or not addends or not (columns := _figure_columns(sheet, index, column)):
            continue
        spans = (range(before + 1, index), range(index + 1, after))
        is_outer = not addends[0] < index < addends[-1]
        if name in words("averages"):
            if is_outer:
                totals[index] = figures.is_average(index, columns)
        elif not name:
            if all(figures.is_sum(index, [each], spans, least=2) for each in columns):
                totals[index] = False
        elif name not in words("totals"):
            # "Total Recall" is a film, unless the numbers add up.
            if figures.is_sum(index, columns, spans, least=2):
                agree = sum(figures.is_sum(index, [each], spans, least=2) for each in columns)
                totals[index] = agree > 1 or not name.isascii()
        elif name not in words("doubtful-totals") or figures.is_sum(index, columns, spans, least=1):
            totals[index] = True
        elif _leaves_gaps(sheet, index, addends[0]) or (
            is_outer and figures.is_most(index, columns)
        ):
            totals[index] = is_outer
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
    """The columns of a row's numbers, unless it has words after its label, as a record has."""
    texts = sheet.texts(index)
    after = [n for n in range(label + 1, len(texts)) if texts[n] not in ("", texts[label])]
    if any(not has_digit(texts[n]) and kind(texts[n]) != "missing" for n in after):
        return []
    # In a table with rows for men, women and both, "Total" beside each town is a value.
    is_value = local_name(texts[label]) in ("total", "総数") and any(texts[:label])
    if is_value and sheet.columns[label].count(texts[label]) > 1:
        return []
    return [n for n in after if _number(texts[n]) is not None][:_COLUMNS_ADDED]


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

    def is_sum(self, index: int, columns: list[int], spans: Sequence[range], least: int) -> bool:
        """Whether a row adds up all the records, or those of one of the spans, in some column."""
        for column in columns:
            own, numbers = _number(self._sheet.columns[column][index]), self._numbers(column)
            parts = [[numbers[n] for n in span if n in numbers] for span in spans]
            sums = [sum(part, Decimal()) for part in parts if len(part) >= least]
            sums += [self._sums[column]] * (len(numbers) >= least)
            if own and any(abs(each - own) <= abs(own) * _ROUNDING for each in sums):
                return True
        return False

    def is_most(self, index: int, columns: list[int]) -> bool:
        """Whether a row has some column's largest number, as the total of a longer list has."""
        return any(
            (_number(self._sheet.columns[column][index]) or 0) > max(numbers.values())
            for column in columns
            if (numbers := self._numbers(column))
        )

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
