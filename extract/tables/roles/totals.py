"""Rows that sum up the others."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from functools import cache
from itertools import accumulate, compress, count, dropwhile, pairwise
from typing import NamedTuple

from ...rdf.names import local_name
from ...values.numbers import read_amount
from ..sheet import Sheet
from .signs import has_digit, kind, narrow, unit_in, words

_LABEL_COLUMNS, _INDENTED_LABEL_COLUMNS = 3, 12
_FIRST_ROWS, _LAST_ROWS = 4, 30
_COLUMNS_ADDED = 6
_LONGEST_LABEL = 40
_MOST_CHARGES = 4
_LONGEST_COMPARED, _LONGEST_BREAKDOWN = 2000, 30
_BATCH = 50_000
_ROUNDING = Decimal("0.005")
_OWN = frozenset({"address", "telephone", "email", "url", "coordinates", "isbn", "issn", "doi"})
"""Kinds of value that one thing has, and a sum of things has not."""
_QUALIFIED = re.compile(
    r"(?:(?:grand|sub)_?)?totals?_.+|.+_(?:sub_?)?totals?|all_.+|.+[合小総集]計(?:_.+)?|[合小総][計数].+"
    r"|.*(?:[_都道府県市区町村郡部課年月期館店校内外子性間]|年度)計|計_.+"
)
_DERIVED = re.compile(r".+平均|.+_(?:average|mean)|(?:average|mean)_.+|.+[あ当]たり.*")
_PART = re.compile(r"(?i)\W*(?:of which|うち|内\W)")
"""Begins a row that is part of the one above, and so is not added."""
_CLOCK = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?")
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)|\d\.\d{3}[.,]\d")
_SWAPPED = str.maketrans(",.", ".,")


class Totals(NamedTuple):
    """The rows that are totals, or look like them."""

    certain: list[int]
    likely: list[int]
    unproven: list[int]
    """Those that have the label of a total without its figures, and so stay records."""


class _Fit(Enum):
    """How a figure compares with those of the records, from the most like a total on."""

    SUM = auto()
    SAME = auto()
    """As the one record that it would sum up, or nothing where they all have nothing."""
    OVER_SUM = auto()
    """As in the total of a longer list, or of withheld figures."""
    OVER_EACH = auto()
    RATE = auto()
    """Among theirs, and a share or a fraction, as it would be in a total's row too."""
    WITHIN = auto()
    UNDER = auto()


class _Candidate(NamedTuple):
    """A row with the label of a total, and the columns of its figures."""

    at: int
    name: str
    columns: list[int]


class _Place(NamedTuple):
    """What else speaks for or against a total."""

    is_outer: bool
    has_gaps: bool
    """Whether it leaves cells empty that the records fill, or may count hidden rows."""
    has_peer: bool
    """Whether another row is a sum too."""
    has_words: bool
    is_long: bool
    """Whether there are more than two records."""


def find_totals(sheet: Sheet, body: range, others: Container[int]) -> Totals:
    """A label alone makes no total: the figures must bear it out. `others` are not records."""
    labelled = {index: each for index, each in _labelled(sheet, body) if index not in others}
    last = next((index for index in reversed(body) if index not in others), body.start)
    if not sheet.columns[0][last] and len(body) > 2 and all(sheet.columns[0][last - 2 : last]):
        labelled.setdefault(last, (0, ""))
    rows = [
        _Candidate(index, name, columns)
        for index, (column, name) in sorted(labelled.items())
        if (columns := _figure_columns(sheet, index, column, name))
    ]
    statistics = _statistics(sheet, range(body.start, last + 1), {each.at for each in rows})
    if not rows:
        return Totals(statistics, [], [])
    totals = _judged(sheet, body, rows, lambda index: index in others or index in statistics)
    # "All Saints" is one of the records, without which the others do not add up.
    found = {*totals.certain, *totals.likely}
    plain = [
        row for row in rows if row.at in found or row.name in words("totals") or row is rows[-1]
    ]
    if len(plain) < len(rows):
        totals = _judged(sheet, body, plain, lambda index: index in others or index in statistics)
    totals.certain.extend([*_charges(sheet, totals.certain, labelled, others), *statistics])
    return totals


def _judged(
    sheet: Sheet, body: range, rows: list[_Candidate], is_aside: Callable[[int], bool]
) -> Totals:
    totals, own = Totals([], [], []), {row.at for row in rows}
    addends = [index for index in body if index not in own and not is_aside(index)]
    if not addends:
        return totals
    firsts = sheet.columns[0]
    figures = _Figures(sheet, [index for index in addends if not _PART.match(firsts[index])])
    bounds = [body.start - 1, *(row.at for row in rows), body.stop]
    headings = map(local_name, sheet.texts(body.start - 1) if body.start else ())
    located = {n for n, name in enumerate(headings) if name in words("own-headings")}
    previous: dict[str, int] = {}
    fits = []
    for before, (index, name, columns), after in zip(bounds, rows, bounds[2:], strict=False):
        # A total may also reach back over subtotals, to the last of its own rank.
        since, previous[name] = previous.get(name, body.start - 1), index
        spans = {range(before + 1, index), range(index + 1, after), range(since + 1, index)}
        spans |= {body} if index < addends[0] else {range(body.start, index)}
        by_column = {each: figures.fit(index, each, spans) for each in columns}
        # A latitude is a place's own, unless someone has added those up too.
        is_place = any(by_column[each] is not _Fit.SUM for each in located.intersection(columns))
        fits.append(Counter(() if is_place else by_column.values()))
    width = max(len(sheet.filled(index)) for index in addends[:3])
    numbers = range(sheet.numbers[body.start] - 1, sheet.numbers[body[-1]])
    has_hidden = bool(sheet.hidden_rows) and any(map(sheet.hidden_rows.__contains__, numbers))
    sums = sum(bool(fit[_Fit.SUM]) for fit in fits)
    for (index, name, columns), fit in compress(zip(rows, fits, strict=True), fits):
        place = _Place(
            is_outer=not addends[0] < index < addends[-1],
            has_gaps=len(sheet.filled(index)) < width or (has_hidden and bool(fit[_Fit.OVER_SUM])),
            has_peer=sums > bool(fit[_Fit.SUM]),
            has_words=_has_words(sheet, index, name),
            is_long=len(addends) > 2,
        )
        if name in words("averages"):
            is_mean = sum(figures.is_mean(index, each) for each in columns) * 2 >= len(columns)
            is_plain = place.has_gaps or not name.isascii() or len(columns) > 2
            is_weighted = is_plain and fit.keys() <= {_Fit.SAME, _Fit.RATE, _Fit.WITHIN}
            totals.certain.extend([index] * (place.is_outer and (is_mean or is_weighted)))
        elif verdict := _verdict(name, fit, place):
            getattr(totals, verdict).append(index)
    return totals


def _verdict(name: str, fit: Counter[_Fit], place: _Place) -> str:
    """Which of `Totals` a row is among, if any. The more its label is a name, the more it takes."""
    agree, is_larger = fit[_Fit.SUM], fit[_Fit.OVER_SUM] or fit[_Fit.OVER_EACH]
    is_placed = place.is_outer or place.has_gaps or place.has_peer
    if name in words("totals"):
        is_borne_out = agree or (
            is_placed and not place.has_words and (fit[_Fit.SAME] or is_larger)
        )
        return "certain" if is_borne_out else "unproven"
    is_same = fit[_Fit.SAME] == fit.total() and (place.has_gaps or place.has_peer)
    if name in words("doubtful-totals"):
        if agree > 1 or (agree and is_placed) or is_same or fit[_Fit.SAME] == fit.total() > 1:
            return "certain"
        if place.has_gaps:
            return "likely" if fit[_Fit.OVER_SUM] else "unproven"
        return "unproven" if place.is_outer and (is_larger or fit[_Fit.SAME]) else ""
    says_total = _QUALIFIED.fullmatch(name) and not name.startswith("all_")
    signs = bool(agree or is_same) + place.has_peer + (agree + fit[_Fit.SAME] > 1)
    if (name and agree > 1) or (says_total and signs > 1):
        return "certain"
    # Two numbers add up to a third by chance often enough.
    is_enough = says_total or place.is_long or (name and place.has_gaps)
    is_clean = fit.keys() <= {_Fit.SUM, _Fit.SAME, _Fit.RATE} or (name and place.has_gaps)
    if agree and is_placed and is_clean and (is_enough or not name):
        return "certain" if place.has_peer or not name.isascii() else "likely"
    return ""


def _is_statistic(name: str) -> bool:
    return name in words("statistics") or bool(_DERIVED.fullmatch(name))


def _statistics(sheet: Sheet, body: range, totals: Container[int]) -> list[int]:
    """The last rows, such as Max and Min, if there are several or they follow a total."""
    rows: list[int] = []
    for index in reversed(body[1:]):
        label, *figures = sheet.filled(index)
        if index in totals and not rows:
            continue
        is_short = len(label) <= _LONGEST_LABEL and figures and all(map(has_digit, figures))
        if not is_short or not _is_statistic(local_name(label)):
            is_run = sum(local_name(sheet.filled(n)[0]) in words("statistics") for n in rows) > 1
            return rows if is_run or index in totals else []
        rows.append(index)
    return []


def _charges(
    sheet: Sheet, totals: list[int], labelled: dict[int, tuple[int, str]], others: Container[int]
) -> Iterator[int]:
    """Rows such as a tax, between a subtotal and a total, and set in the same way as they are."""
    for above, below in pairwise(totals):
        rows = range(above + 1, below)
        shape = list(map(bool, sheet.texts(above)))
        is_alike = (list(map(bool, sheet.texts(n))) == shape for n in (*rows, below))
        is_short = len(rows) <= _MOST_CHARGES and labelled[above][1] != labelled[below][1]
        if is_short and not shape[0] and all(is_alike):
            yield from (index for index in rows if index not in others)


def _labelled(sheet: Sheet, body: range) -> Iterator[tuple[int, tuple[int, str]]]:
    """The rows with a label such as "Total", each with the label's column and name."""
    known = words("totals", "doubtful-totals", "wholes", "averages")
    reach = _LABEL_COLUMNS if all(sheet.columns[0]) else _INDENTED_LABEL_COLUMNS
    columns = sheet.columns[:reach]
    ends = (slice(body.start, body.start + _FIRST_ROWS), slice(-_LAST_ROWS, None))
    suspects = _with_stems(columns, ends, "outer-stems")
    for start in range(body.start, body.stop, _BATCH):
        suspects |= _with_stems(columns, [slice(start, start + _BATCH)], "total-stems")
    names = {text: _name(text) for text in suspects}
    names = {t: n for t, n in names.items() if n in known or _QUALIFIED.fullmatch(n)}
    for column, texts in enumerate(columns if names else ()):
        for index in compress(count(), map(names.__contains__, map(str.lower, texts))):
            if index in body:
                yield index, (column, names[texts[index].lower()])


def _with_stems(columns: list[Sequence[str]], parts: Sequence[slice], stems: str) -> set[str]:
    """Those short texts, in lower case, that have a part of a label. It scans all at once."""
    texts = ("|".join(column[part]) for column in columns for part in parts)
    joined, found = f"|{'|'.join(texts)}|".lower(), set()
    for stem in filter(joined.__contains__, words(stems)):
        end = 0
        while (place := joined.find(stem, end)) >= 0:
            start, end = joined.rfind("|", 0, place + 1), joined.find("|", place + 1)
            if end - start <= _LONGEST_LABEL:
                found.add(joined[start + 1 : end])
    return found


def _name(label: str) -> str:
    """A label's name, without what it adds in brackets: 合計（税込）, Total (3 branches)."""
    return local_name(re.sub(r"(?<=.)[(\[].*[)\]]$", "", narrow(label)))


def _has_words(sheet: Sheet, index: int, name: str) -> bool:
    """Whether a row has words of its own after its label."""
    after = dropwhile(lambda text: name and _name(text) != name, sheet.filled(index))
    worded = (text for text in after if not has_digit(text) and _name(text) != name)
    return any(kind(text) != "missing" and not unit_in(text) for text in worded)


def _figure_columns(sheet: Sheet, index: int, label: int, name: str) -> list[int]:
    """The columns of a row's numbers, unless it has an address, or words after a doubtful label."""
    texts = sheet.texts(index)
    beside = range(label + 1, len(texts)) or range(label)
    after = [n for n in beside if texts[n] not in ("", texts[label])]
    if name not in words("totals") and _has_words(sheet, index, name):
        return []
    if any(kind(text) in _OWN and not _is_figure_alone(text) for text in texts if text):
        return []
    # In a table with rows for men, women and both, "Total" beside each town is a value.
    is_full = len(sheet.filled(index)) >= len(sheet.filled(index - 1))
    is_grouped = any(
        cell.text and cell.row < sheet.numbers[index] for cell in sheet.row(index).cells
    )
    is_value = name in ("total", "総数") and is_full and not is_grouped and any(texts[:label])
    if (is_value or name in words("wholes")) and sheet.columns[label].count(texts[label]) > 1:
        return []
    return [n for n in after if _number(texts[n]) is not None][:_COLUMNS_ADDED]


def _is_figure_alone(text: str) -> bool:
    """A large sum may have the digits of an ISBN."""
    return text.isdecimal() and not text.startswith("0")


def _number(text: str, has_decimal_comma: bool = False) -> Decimal | None:
    """A figure that can be added to others. A length of time is in seconds."""
    text = re.sub(r"(?<=\d) (?=\d{3})", "", narrow(text))
    if clock := _CLOCK.fullmatch(text):
        return Decimal(3600 * int(clock[1]) + 60 * int(clock[2]) + int(clock[3] or 0))
    if text[:1] + text[-1:] == "()":
        text = f"-{text[1:-1]}"
    if has_decimal_comma or _DECIMAL_COMMA.search(text):
        text = text.translate(_SWAPPED)
    amount = read_amount(text) if text else None
    return amount.number if amount else None


def _outline_sum(parts: list[Decimal]) -> Decimal:
    """The sum of some figures, without those that only break down the one before them."""
    whole, place = Decimal(), 0
    while place < len(parts):
        whole, own, place = whole + parts[place], parts[place], place + 1
        sums = enumerate(accumulate(parts[place : place + _LONGEST_BREAKDOWN]), 1)
        place += next((size for size, each in sums if each == own and size > 1), 0)
    return whole


class _Figures:
    """The numbers in the records, each column read when it is first needed."""

    def __init__(self, sheet: Sheet, records: Sequence[int]) -> None:
        self._sheet = sheet
        self._records = records
        self._read = cache(self._column)

    def fit(self, index: int, column: int, spans: Iterable[range]) -> _Fit:
        """The best fit of a row's figure with the records of one of the spans."""
        known, places, running = self._read(column)
        own = known[text := self._sheet.columns[column][index]] or Decimal()
        fits = [_Fit.UNDER if own or places else _Fit.SAME]
        for span in spans:
            first, stop = bisect_left(places, span.start), bisect_left(places, span.stop)
            if first == stop:
                continue
            whole = running[stop] - running[first]
            if abs(whole - own) <= abs(own) * _ROUNDING:
                fits.append(_Fit.SUM if own and stop - first > 1 else _Fit.SAME)
            elif own > whole >= 0:
                fits.append(_Fit.OVER_SUM)
            elif stop - first <= _LONGEST_COMPARED:
                parts = [b - a for a, b in pairwise(running[first : stop + 1])]
                if own > max(parts) and abs(_outline_sum(parts) - own) <= own * _ROUNDING:
                    fits.append(_Fit.SUM)
                elif own >= min(parts):
                    within = _Fit.RATE if "%" in narrow(text) or own % 1 else _Fit.WITHIN
                    fits.append(_Fit.OVER_EACH if own > max(parts) else within)
        return min(fits, key=lambda each: each.value)

    def is_mean(self, index: int, column: int) -> bool:
        """Whether a row's figure is the mean of all the records, as far as it has digits."""
        known, places, running = self._read(column)
        own = known[self._sheet.columns[column][index]]
        if own is None or len(places) < 2:
            return False
        step = Decimal(1).scaleb(max(int(own.as_tuple().exponent), -6))
        return abs(running[-1] / len(places) - own) < step

    def _column(self, column: int) -> tuple[dict[str, Decimal | None], list[int], list[Decimal]]:
        """The number that each text is, the records that have one, and their running sum."""
        texts = self._sheet.columns[column]
        distinct = set(texts)
        has_comma = any(map(_DECIMAL_COMMA.search, distinct))
        known = {text: _number(text, has_comma) for text in distinct}
        places = [n for n in self._records if known[texts[n]] is not None]
        numbers = (known[texts[n]] or Decimal() for n in places)
        return known, places, list(accumulate(numbers, initial=Decimal()))
