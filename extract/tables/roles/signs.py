"""What a cell's text, and a row's place above other rows, say of the row's role."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from ....data import knowledge
from ...rdf.names import local_name
from ...values import kind_of
from ...values.spelling import entries
from ..sheet import Sheet

_PERIODS = frozenset({"year", "date", "time", "duration", "quantity", "hours"})
"""Kinds of value that also head columns: 2020, 9:00, 100m."""
_FIGURES = _PERIODS | {
    *("integer", "decimal", "percent", "price", "latitude", "longitude", "coordinates"),
    *("postal code", "address", "telephone", "email", "url", "image", "isbn", "issn", "doi"),
}
_ROWS_BELOW = 12
_COLUMNS_JUDGED = 60
_DEEPEST_HEADER = 8
_LONGEST_HEADING = 40
_LONGEST_KEY = 6
_FEWEST_VALUES = 3
_TYPED_SHARE = 0.6
_YEARS_APART = 10
_EARLIEST_YEAR = 1900

_NOTE = re.compile(
    r"""[※†‡] | \*+\d*[\s)] | \*+\d*[^\x00-\x7f] | \#+\s | \#\#  | //\s | ``` | ©
    | [(\[【<]?\s*(?:注意?|注記|註|備考|出典|出所|資料|単位|参考|凡例)\s*\d*\s*(?:[)\]】>:.\s]|$)
    | [(\[]?(?:(?:foot)?notes?\s*\d*|sources?|data\ source|units?|n\.?b\.?|copyright)
        \s*(?:[:)\]]|$)
    | \(?(?:as\ (?:of|at)|(?:last\ )?(?:updated|modified|revised)|generated|exported|downloaded
        |(?:data\ )?extracted|printed|retrieved|created|copyright)\b
        \D{0,20}\d(?:\d{3}|.+\d)
    | \d+\s*/\s*\d+\s*(?:ページ|頁)$ | -\ \d+\ -$ | page[ :]+\d+(?:\s*(?:of|/)\s*\d+)?$
    | (?:generated|exported|prepared|compiled)\ (?:by|from|on|with)\b
    | [-=*\s]*end\ of\ (?:report|file|data) | (?:applied\ )?filters?(?:\ applied)?:
    | (?:total\ |number\ of\ )(?:rows|records|items|results)\W*\d+$
    | (?:合?計|全|総?件数)\W*\d+\s*[件名人]$
    | お?問い?合わ?せ先?[\s:]
    | \(?\d+\ (?:rows?|records?)\b | [-(]*\s*以(?:上|下余白)\s*[-)]*$ | [-=_*~]{3,}$
    | \(?.{0,6}\d.{0,12}[年月日末]\s*(?:現在|時点|更新|作成|調べ?)\)?$
    | \w{0,10}(?:作成|更新|出力|取得|ダウンロード|問い?合わ?せ)\w{0,4}\s*:""",
    re.IGNORECASE | re.VERBOSE,
)
_SECTION = re.compile(
    r"[■□◆◇●○▼▽]\s*\S.*|【.+】|<.+>|〈.+〉|《.+》|\[.+\]|[-=]{2,}.+[-=]{2,}|.+:|\(再掲\)"
)
_BRACKETED = re.compile(r"[(\[〔【<](?:単位\s*:?)?\s*(.{1,16}?)\s*[)\]〕】>]")
_FIELD_NAME = re.compile(r"[A-Za-z]+(?:[_.:][A-Za-z0-9]+)+|[a-z]+(?:[A-Z][a-z]+)+")
_DIGIT = re.compile(r"\d")


@cache
def words(*names: str) -> frozenset[str]:
    """Some of the lists in `tables.toml`."""
    return frozenset(word for name in names for word in knowledge("tables")[name].split())


@lru_cache(maxsize=4096)
def kind(text: str) -> str:
    """A value's kind. A word that stands in for a number, such as "closed", is "missing"."""
    return "missing" if text.lower() in words("stand-ins") else kind_of(text)


def narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def is_figure(text: str) -> bool:
    """Whether a text is a number, a date, an address or the like, and so hardly a heading."""
    return kind(text) in _FIGURES


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def is_note(text: str) -> bool:
    """Whether a text begins as notes do. 注文の多い料理店 and "Notes from Underground" do not."""
    return _NOTE.match(narrow(text[:60])) is not None


def is_sentence(text: str) -> bool:
    return text.endswith(("。", "．")) or (text.endswith(".") and text.count(" ") >= 4)


def is_section_name(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and _SECTION.fullmatch(narrow(text)) is not None


@lru_cache(maxsize=4096)
def is_heading_word(text: str) -> bool:
    """Whether a text is one that people put over a column: "Title", "Release date", 施設名."""
    if len(text) > _LONGEST_HEADING:
        return False
    text = _BRACKETED.sub("", narrow(text)).strip()
    name = local_name(text)
    if name in words("headings") or name.removesuffix("s") in words("headings"):
        return True
    if not name.isascii():
        return name.endswith(tuple(words("heading-suffixes"))) and not has_digit(name)
    last = name.rpartition("_")[2]
    is_lower = text.endswith(last) or text.isupper()
    return name.count("_") < 3 and last in words("headings" if is_lower else "heading-ends")


def ends_in(text: str, *lists: str) -> bool:
    """Whether a short text is, or has for its last word, a word of some lists in `tables.toml`."""
    name = local_name(_BRACKETED.sub("", narrow(text[: _LONGEST_HEADING + 1])))
    if name.count("_") > 2 or len(text) > _LONGEST_HEADING:
        return False
    known, last = words(*lists), name.rpartition("_")[2]
    if name.isascii():
        return not known.isdisjoint((last, last.removesuffix("s"), last.removesuffix("es")))
    # One kanji ends too many names: 富士山, 北館.
    return name in known or (
        len(name) <= _LONGEST_KEY and any(name[-n:] in known for n in (2, 3, 4))
    )


def may_be_heading(text: str) -> bool:
    """Also whether it is a word for a sort of thing, or for what is said of one: Fruit, Flavour."""
    is_phrase = " " in text and not (
        text.isupper() or text[1:].islower()
    )  # Pink Floyd, Crater Lake.
    lists = "things", "traits", "details", "parties"
    is_listed = ends_in(text, *lists) if text.isascii() else local_name(text) in words(*lists)
    return is_heading_word(text) or is_field_name(text) or (is_listed and not is_phrase)


def is_key(text: str) -> bool:
    """Whether a text is one that people put before a value."""
    return text.endswith((":", "：")) or is_heading_word(text) or is_provenance(text)


def may_be_key(text: str) -> bool:
    """Also whether it only ends as keys do, or joins one to another word: 観測所, 講師・題目."""
    if len(text) > _LONGEST_HEADING:
        return False
    name = local_name(text)
    ends_so = len(name) <= _LONGEST_KEY and name.endswith(tuple(words("key-suffixes")))
    return ends_so or is_key(text) or any(map(is_heading_word, re.split("[・/／]", text)))


def is_field_name(text: str) -> bool:
    """Whether a text is spelt as programs name their fields: first_name, dc.title, startDate."""
    return _FIELD_NAME.fullmatch(text) is not None and not is_figure(text)


def is_written_otherwise(top: str, values: list[str]) -> bool:
    """Whether a text differs in script, letter case or length from all of the values under it."""
    if not top or len(values) < _FEWEST_VALUES:
        return False
    traits = (str.isascii, str.islower, str.isupper, has_digit)
    is_unlike = any(all(trait(top) != trait(value) for value in values) for trait in traits)
    return is_unlike or len(top) * 2 < min(map(len, values)) or len(set(values)) == 1


def is_provenance(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and local_name(text) in words("provenance")


def unit_in(text: str) -> str:
    """The unit that a cell names, without its brackets, or "" if it names none."""
    if bracketed := _BRACKETED.fullmatch(narrow(text)):
        return "" if is_figure(bracketed[1]) else bracketed[1]
    parts = re.split(r"[/·]| per ", narrow(text).lower())
    known = all(part in words("units") or part in entries("values", "units") for part in parts)
    return text if known and text else ""


def word_share(texts: list[str]) -> float:
    """The share of some texts that are usual headings."""
    texts = texts[:_COLUMNS_JUDGED]
    return sum(map(is_heading_word, texts)) / len(texts) if texts else 0


def is_remark(sheet: Sheet, index: int) -> bool:
    """Whether a row is one cell in a wider sheet, or a title with notes beside it."""
    filled = sheet.filled(index)
    if len(filled) == 1:
        return sheet.width > 1
    if len(filled) == sheet.width or len(filled) > 4:
        return False
    notes = [is_note(text) and not is_heading_word(text) for text in filled]
    return any(notes) and all(
        is_one or kind(text) == "date" for is_one, text in zip(notes[1:], filled[1:], strict=True)
    )


@dataclass(frozen=True, slots=True)
class HeaderSigns:
    """How a row compares with the rows under it."""

    word_share: float
    unlike: frozenset[int]
    """The columns in which it has words above figures."""
    alike: frozenset[int]
    """The columns in which it has a figure that could be one of the column's."""
    typed: frozenset[int]
    """The columns that have figures under it."""
    has_scale: bool
    """Whether its numbers count up evenly. Those are not among the alike, but a record's may."""

    @classmethod
    def of(cls, sheet: Sheet, index: int) -> "HeaderSigns":
        texts = sheet.texts(index)[:_COLUMNS_JUDGED]
        below = _kinds_below(sheet, index)
        scale = _scale(texts)
        unlike, alike = set(), set()
        for column, text in enumerate(texts):
            if not text or (own := kind(text)) == "missing":
                continue
            usual = below.get(column)
            if own not in _FIGURES or column in scale:
                is_label = True
            elif own in _PERIODS:
                is_label = usual is None or usual[own] * 2 < usual.total()
            else:
                is_label = False
            if not is_label:
                alike.add(column)
            elif usual:
                unlike.add(column)
        periods = {n for n in unlike if is_figure(texts[n])} - scale
        years = [int(text) for text in texts if text.isdecimal() and kind(text) == "year"]
        if len(years) > 1 and max(years) - min(years) <= _YEARS_APART * len(years):
            # 2019, 2020 and 2021 are headings, even above a population of 1985.
            if len(periods) > len(alike):
                alike -= {n for n in alike if kind(texts[n]) == "year"}
        else:  # One number of four digits shows nothing, and one far from our time is a count.
            numbers = {n for n in periods if texts[n].isdecimal()}
            unlike -= numbers
            alike |= {n for n in numbers if len(years) > 1 or int(texts[n]) < _EARLIEST_YEAR}
        share = word_share(sheet.filled(index))
        return cls(share, frozenset(unlike), frozenset(alike), frozenset(below), bool(scale))

    @property
    def is_header(self) -> bool:
        return not self.alike and (self.word_share >= 0.5 or bool(self.unlike))

    @property
    def is_data(self) -> bool:
        return bool(self.alike & self.typed) and not self.unlike and self.word_share < 0.5


def _kinds_below(sheet: Sheet, index: int) -> dict[int, Counter[str]]:
    """The kinds of value under a row, for the columns that hold figures."""
    rows: list[list[str]] = []
    for below in range(index + 1, min(sheet.height, index + 1 + _DEEPEST_HEADER + _ROWS_BELOW)):
        is_past_end = sheet.is_apart(below) and (len(rows) > 1 or (not rows and below > index + 2))
        if len(rows) == _ROWS_BELOW or is_past_end:
            break
        kinds = [kind(text) if text else "missing" for text in sheet.texts(below)[:_COLUMNS_JUDGED]]
        # Rows of words alone may be the header's lower levels, or sections.
        if not _FIGURES.isdisjoint(kinds) or (rows and len(sheet.filled(below)) > 1):
            rows.append(kinds)
    columns = (Counter(k for k in kinds if k != "missing") for kinds in zip(*rows, strict=True))
    return {
        column: kinds
        for column, kinds in enumerate(columns)
        if kinds and sum(kinds[each] for each in _FIGURES) >= _TYPED_SHARE * kinds.total()
    }


def _scale(texts: list[str]) -> set[int]:
    """The columns of a row's numbers, if they count up evenly as months or ages do."""
    numbers = {n: int(text) for n, text in enumerate(texts) if text.isdecimal() and len(text) < 5}
    steps = {b - a for a, b in pairwise(numbers.values())}
    is_scale = len(numbers) > 2 and len(steps) == 1 and min(steps) > 0 and 0 not in numbers
    return set(numbers) if is_scale else set()
