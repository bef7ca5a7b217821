"""How one file writes its values: its decimal mark, its order of dates and axes, its country.

A value that reads in only one way is a witness. Each convention is decided when a value first
needs it, by the witnesses of all the file's columns.
"""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from ..rdf.names import language, local_name
from .coordinates import coordinate_readings, heads_longitude_first
from .dates import YEAR_LAST
from .names import kind_of_name
from .numbers import FIGURE, DecimalMark, figure_readings, mark_by_money
from .spelling import entries, narrowed

Choice = TypeVar("Choice", bound=Hashable)

_SAMPLE = 40
_STRAY_SHARE = 0.1
_NUMBER = re.compile(rf"[^\d\0]{{0,6}}({FIGURE.pattern})(?: ?/ ?\d+)?[^\d\0]{{0,12}}")
_DATE = re.compile(rf"(?<![\d/.]){YEAR_LAST.pattern}(?!\d)")
_IN_DOUBT = re.compile(r"\d[,，]\d|\d[.．]\d{3}(?!\d)")
_EITHER_WAY = re.compile(r"(?<![\d.])[1-9１-９]\d{0,2}[,，]\d{3}(?!\d)")
_CONTINENTAL = re.compile("[À-ÖØ-öø-ӿ](?<![μΩ])")
"""A letter of a language that has decimal commas."""
_DOTTED_DATE = re.compile(r"\d\d?\. ?\d\d?\. ?\d{4}.*")
_PLACES = ("address", "streetAddress", "addressLocality", "addressRegion", "addressCountry")
_JAPAN = re.compile(r"(?i)japan|jpn?$|日本")
_IDENTIFIER = re.compile(
    r"(?:^|_)(?:id|identifier|code|isbn|issn|jan|ean|upc|sku|zip|postcode|phone|telephone|tel|fax"
    r"|version)(?:_?1[03])?$|^(?:isbn|phone|telephone|serial|zip)|(?:コード|番号|電話|型番|品番|id)$(?<![a-z]id)"
)


def heads_identifiers(label: str) -> bool:
    """Whether the digits under a label are codes, and so no numbers: ISBN, 郵便番号."""
    return bool(_IDENTIFIER.search(local_name(label)))


class Evidence(NamedTuple):
    """A column, as a witness of its file's conventions."""

    heading: str
    cells: Sequence[str | tuple[str, ...]]
    term: str = ""
    is_numeric: bool = False
    """Whether the file stores its numbers as numbers."""

    def texts(self) -> Iterator[str]:
        cells = filter(None, self.cells)
        return chain.from_iterable(each if isinstance(each, tuple) else (each,) for each in cells)

    def mostly(self, shape: re.Pattern[str]) -> bool:
        """Whether most of what has digits has a shape. A number in a note is no witness."""
        sample = [each for each in islice(self.texts(), _SAMPLE) if re.search(r"\d", each)]
        return sum(bool(shape.fullmatch(narrowed(each))) for each in sample) * 2 > len(sample)


class Conventions:
    """What the columns of one file show. A column with clear witnesses of its own follows those."""

    def __init__(self, columns: Sequence[Evidence], separator: str = "") -> None:
        self._columns = columns
        self._separator = separator

    def decimal_mark(
        self, texts: Collection[str], *, is_numeric: bool = False, are_whole: bool = False
    ) -> DecimalMark:
        """The decimal mark of a column of numbers. Counts `are_whole`."""
        if not _IN_DOUBT.search(joined := "\0".join(texts)):
            return "."
        if "円" in joined:  # 1,20円 is a slip.
            return "."
        own = _marks(texts)
        if (mark := _verdict(own)) and own[mark] > 1:
            return mark
        if is_numeric and not own[","]:
            return "."
        witnesses = self._marks | own
        if not witnesses:
            return self._mark_by_hints(joined, are_whole)
        # One 12,50 is too little to show that 1,125 is no thousand.
        if witnesses == Counter(",") and (self.is_japanese or _EITHER_WAY.search(joined)):
            return "." if self.is_japanese else "?"
        return _verdict(witnesses) or "?"

    def _mark_by_hints(self, joined: str, are_whole: bool) -> DecimalMark:
        """Where no figure shows it, 1,125 is a thousand only if nothing hints at decimal commas."""
        if self.is_japanese:
            return "."
        if mark := mark_by_money(narrowed(joined)):
            return mark
        if not _EITHER_WAY.search(joined):
            return ""
        if re.search(r"\d\.\d{3}", joined):  # One of 1,200 and 2.500 is no thousand.
            return "?"
        return "." if are_whole or "$" in joined or not self._may_have_decimal_commas else "?"

    @cached_property
    def _may_have_decimal_commas(self) -> bool:
        headings = "\0".join(each.heading for each in self._columns)
        if (
            self._separator == ";"
            or _CONTINENTAL.search(headings)
            or mark_by_money(headings) == "?"
        ):
            return True
        return any(each.mostly(_DOTTED_DATE) for each in self._columns)

    def decimal_mark_unasked(self, texts: Collection[str], *, is_numeric: bool) -> DecimalMark:
        """As `decimal_mark`, where no term says that 60,00 is one number and not a list of two."""
        mark = self.decimal_mark(texts, is_numeric=is_numeric)
        return "?" if mark == "," and (self._marks[","] < 2 or _may_be_lists(texts)) else mark

    def is_day_first(self, texts: Collection[str]) -> bool | None:
        """The order of a column's dates such as 02/03/2024, if anything shows it."""
        own = _day_orders(texts)
        if (order := _verdict(own)) is not None and own[order] > 1:
            return order
        return _verdict(self._day_orders | own)

    def is_longitude_first(self, heading: str, forms: Collection[str]) -> bool | None:
        """The order of a column's bare pairs. The latitude is first, unless in GeoJSON's [x, y]."""
        if (order := heads_longitude_first(heading)) is not None:
            return order
        if witnesses := _axis_orders(forms) or self._axis_orders:
            return _verdict(witnesses)
        # Read so, New York at -73.98, 40.75 would be in Antarctica.
        return (
            None
            if any(re.match(r"\[|\(?[-−](?:5[7-9]|[6-8]\d)", form) for form in forms)
            else False
        )

    @cached_property
    def has_24_hour_clock(self) -> bool:
        """Whether some time is past 12:59, so that 5:00 is in the morning."""
        clocks = (each for each in self._columns if each.mostly(re.compile(r".*\d[:時].*")))
        late = re.compile(r"(?<![\d:])(?:1[3-9]|2\d|0\d)[:時]")
        return any(late.search(_joined(set(each.texts()))) for each in clocks)

    @cached_property
    def in_japan(self) -> bool:
        """Whether bare digits are Japanese numbers and codes: the places are all in Japan."""
        places = {text for c in self._columns if c.term in _PLACES for text in c.texts()}
        prefectures = tuple(entries("names", "prefectures"))
        others = [each for each in places if not each.startswith(prefectures)]
        if any(map(_is_abroad, others)):
            return False
        return self.is_japanese or len(others) * 2 < len(places)

    @cached_property
    def has_yuan(self) -> bool:
        """Whether ¥ may be China's. The yen has no hundredths."""
        yuan = re.compile(
            r"CNY|RMB|人民[元币幣]|\d ?元(?!年)|[¥￥] ?[\d,]+\.(?!00)\d\d(?![\d万億千])"
        )
        samples = (chain([c.heading], islice(c.texts(), _SAMPLE)) for c in self._columns)
        return any(yuan.search("\0".join(each)) for each in samples)

    @cached_property
    def is_japanese(self) -> bool:
        return any(language(each.heading) == "ja" for each in self._columns)

    @cached_property
    def _marks(self) -> Counter[DecimalMark]:
        witnesses: Counter[DecimalMark] = Counter()
        for column in self._columns:
            if column.is_numeric or heads_identifiers(column.heading) or not column.mostly(_NUMBER):
                continue
            if not _may_be_lists(texts := set(column.texts())):
                witnesses += _marks(texts)
        return witnesses

    @cached_property
    def _day_orders(self) -> Counter[bool]:
        shape = re.compile(rf"\D{{0,11}}{YEAR_LAST.pattern}.*")
        dated = (set(each.texts()) for each in self._columns if each.mostly(shape))
        return sum(map(_day_orders, dated), Counter())

    @cached_property
    def _axis_orders(self) -> Counter[bool]:
        pairs = (text for each in self._columns if each.term == "geo" for text in each.texts())
        return _axis_orders(set(map(narrowed, pairs)))


def _verdict(witnesses: Counter[Choice]) -> Choice | None:
    """What the witnesses agree on, but for a stray few."""
    if not witnesses:
        return None
    [(choice, count)] = witnesses.most_common(1)
    strays = witnesses.total() - count
    return choice if strays * 2 <= count and strays <= max(1, count * _STRAY_SHARE) else None


def _joined(texts: Iterable[str]) -> str:
    return narrowed("\0".join(texts))


def _marks(texts: Iterable[str]) -> Counter[DecimalMark]:
    """How many texts read under just one mark. A big column has only a few shapes of digits."""
    witnesses: Counter[DecimalMark] = Counter()
    round_thousands = 0
    for shape, count in Counter(re.sub("[2-9]", "1", _joined(texts)).split("\0")).items():
        if number := _NUMBER.fullmatch(shape):
            readings = list(figure_readings(number[1]))
            if len(readings) == 1:
                witnesses[readings[0]] += count
            round_thousands += count * bool(re.fullmatch(r"1\d*,\d\d0", number[1]))
    # Who writes 12,50 does not write 1.2 as 1,200.
    return witnesses + Counter({".": round_thousands}) if witnesses[","] == 1 else witnesses


def _may_be_lists(texts: Collection[str]) -> bool:
    """Floors 1,2 and months 4,10 are no decimals, and 192.168.100.200 is no number."""
    joined = _joined(texts)
    pairs = [(int(a), int(b)) for a, b in re.findall(r"(?<!\d)(\d{1,9}),([1-9]\d?)(?!\d)", joined)]
    is_list = bool(pairs) and all(0 < first < second <= 12 for first, second in pairs)
    return is_list or bool(re.search(r"\d,\d\d?,\d\d?(?!\d|,)|\d(?:\.\d+){3}", joined))


def _day_orders(texts: Iterable[str]) -> Counter[bool]:
    dates = {(int(a), int(b), y) for a, _, b, y in _DATE.findall(_joined(texts)) if len(y) == 4}
    return Counter(a > b for a, b, _ in dates if 0 < min(a, b) <= 12 < max(a, b) <= 31)


def _axis_orders(forms: Iterable[str]) -> Counter[bool]:
    bare = (form for form in forms if not re.search(r"[^\W\d度分秒]", form))
    return Counter(next(iter(each)) for each in map(coordinate_readings, bare) if len(each) == 1)


def _is_abroad(place: str) -> bool:
    form = narrowed(place)
    if _JAPAN.search(form):
        return False
    countries = tuple(each for each in entries("names", "countries") if len(each) > 2)
    is_named = kind_of_name(form) == "country" or form.startswith(countries)
    return is_named or bool(re.search(r"[A-Za-z]{3}.* [A-Za-z]{2}", form) and form.isascii())
