"""What kind of value a text is, and what kind a column holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice

from ..patterns import lazy_pattern
from .dates import eras, read_date
from .names import kind_of_name
from .numbers import DECIMAL_COMMA, Amount, is_unit, read_amount
from .spelling import DASHES, entries, is_missing, narrowed
from .times import UNTIL

KINDS = (
    *("missing", "flag", "integer", "decimal", "percent", "price", "quantity", "duration"),
    *("year", "date", "time", "hours", "weekday"),
    *("latitude", "longitude", "coordinates", "postal code", "address", "country", "region"),
    *("telephone", "email", "url", "image", "isbn", "issn", "doi", "code"),
    *("language", "gender", "person", "organization", "facility", "kana", "text", "words"),
)

SAMPLE = 40
"""How many of a column's values are enough to judge it by."""

_MAJORITY = 0.6
_NAMED_SHARE = 0.35
"""No list has every name, so this share of known names shows what the others are."""
_SENTENCE_BYTES = 100


_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:[a-z]{0,4}(?:ber|ry)|ch|il|e|y|ust|t)?\.?"
)
_CLOCK = (
    r"(?:(?:午前|午後|[ap]m) ?)?(?:[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?: ?[ap]\.?m\.?)?"
    r"|[0-2]?\d時(?!間)(?:\d\d?分|半)?|[01]?\d(?:\.\d\d)? ?[ap]\.?m\.?)"
)
_DAY = (
    r"(?:[月火水木金土日祝](?:曜日?|日)?|平日|毎日"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\.?)"
)
_SPAN = (
    r"(?:時間|分間?|秒|日間|週間|[ヶかカヵケ]月間?|年間"
    r"|(?:h|hrs?|hours?|mins?|minutes?|secs?|seconds?|days?|weeks?|months?)\.?)"
)
_DEGREES = r"\d{1,3}(?:\.\d+)?[°度][\d.'′\"″分秒 ]*"

_LINKS = {
    "email": r"(?:mailto:)?[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "doi": r"(?:doi: ?|https?://(?:dx\.)?doi\.org/)?10\.\d{4,9}/\S+",
    "image": r"\S+\.(?:jpe?g|png|gif|svg|webp|tiff?)(?:\?\S*)?",
    "url": r"(?:https?://|ftp://|www\.)\S+|[a-z0-9.-]+\.(?:com|org|net|edu|gov|jp|uk)(?:/\S*)?",
}
_BEFORE_NUMBERS = {
    "isbn": r"isbn[-: ]*(?:97[89]-?)?(?:\d-?){9}[\dx]|97[89]-?(?:\d-?){9}\d"
    r"|(?=.{13}$)\d+-\d+-\d+-[\dx]",
    "postal_code": rf"〒 ?\d{{3}}[{DASHES}]?\d{{4}}|\d{{3}}[{DASHES}]\d{{4}}|\d{{5}}-\d{{4}}"
    r"|[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}|[a-z]\d[a-z] \d[a-z]\d",
    "telephone": rf"(?:tel[.:]? ?)?(?:(?=(?:\D{{0,2}}\d){{10}})\(?0\d{{1,4}}[{DASHES} ()]{{1,2}}"
    rf"\d{{1,4}}[{DASHES} )]?\d{{3,4}}|(?:1[- ])?\(?[2-9]\d\d[-. )]{{1,2}}\d{{3}}[-. ]\d{{4}}"
    r"|\+\d{1,3}(?:[-. ()]{1,2}\d{1,5}){2,5}|\+\d{10,14})(?: ?(?:\(|内線|ext|x\d|[,、/]).*)?",
    "coordinates": r"(?:point ?)?\(?[-+]?\d{1,3}\.\d{3,}(?:, ?| )[-+]?\d{1,3}\.\d{3,}\)?"
    rf"|{_DEGREES}[ns],? ?{_DEGREES}[ew].*|北緯.*東経.*",
    "latitude": rf"{_DEGREES}[ns]|[北南]緯 ?{_DEGREES}",
    "longitude": rf"{_DEGREES}[ew]|[東西]経 ?{_DEGREES}",
    "time": _CLOCK,
    "hours": rf"[^\d]{{0,24}}(?:{_CLOCK}|\d\d?){UNTIL}翌?{_CLOCK}.*"
    r"|24時間\D*|24/7|(?:open )?24 hours",
    "duration": rf"約?(?:\d+(?:\.\d+)? ?{_SPAN} ?)+(?:\d+ ?[ms])?|pt?(?:\d+[dhms]t?)+|\d{{1,3}}年"
    r"|\d+:[0-5]\d(?::[0-5]\d)?",
}
_AFTER_NUMBERS = {
    "date": r"\d{4}[-/]\d\d?(?:[-/]\d\d?(?:[t ]\d.*)?)?"
    r"|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}(?: \d.*)?"
    r"|\[?(?:ERA) ?[\d元]+(?:年.*|[-.\]].*)"
    r"|.{0,3}\d{3,4}年(?:度|頃|代|.{0,12}\d+月.*| ?\(.*)?"
    rf"|\d+月\d+日.*|(?:c\.? ?|ca\. ?|circa |\[)[12]\d{{3}}(?:{UNTIL}\d+)?\??\]?"
    r"|[12]\d{3}(?:\?|'?s)"
    rf"|[12]\d{{3}}年?{UNTIL}(?:\d\d|[12]\d{{3}}|present)?年?|\d{{4}}[-/.]\d\d?[-/.]\d\d?[ (~〜/].*"
    rf"|(?:\d\d?[ -])?{_MONTH}[ -](?:\d\d?,? )?\d{{4}}.*"
    rf"|{_MONTH}[ -]\d\d?|\d\d?[ -]{_MONTH}(?:-\d\d)?",
    "price": r"[^\d]{0,6}(?:[$¥€£] ?\d[\d,.]*|\d[\d,.万億千]* ?(?:円|yen|ドル|usd|eur|jpy)).{0,24}",
    "code": r"0\d+|[a-z]{1,6}[-_:.]?\d[a-z\d_.:/-]*|\d+(?:[-_.]\d+){2,}|\d+[-_]\d+"
    r"|(?=.*[a-z])[a-z\d]*\d[a-z\d]*(?:[-_:][a-z\d]+)*|(?:第|no\. ?|#)\d+号?",
}
_DIGITS = lazy_pattern(r"\d|[元〇一二三四五六七八九十]年")
_SMALL_NUMBER = lazy_pattern("[1-9][0-9]{0,2}")
_DAYS = lazy_pattern(rf"(?:毎週)?{_DAY}(?:(?:{UNTIL}|[,、・;/ ]*| and ){_DAY})*")
_KANA = lazy_pattern("[ぁ-んァ-ヶー・ ,]{2,}")


@cache
def _shapes(stage: str) -> re.Pattern[str]:
    """One pattern for several kinds, with a group named after each."""
    shapes = {"links": _LINKS, "before": _BEFORE_NUMBERS, "after": _AFTER_NUMBERS}[stage]
    pattern = "|".join(f"(?P<{kind}>{shape})" for kind, shape in shapes.items())
    return re.compile(pattern.replace("ERA", "|".join(e for e in eras() if not e.isascii())))


@cache
def _address() -> re.Pattern[str]:
    prefecture = "|".join(entries("names", "prefectures"))
    street = "|".join(entries("names", "streets"))
    return re.compile(
        rf"〒 ?\d{{3}}.{{6}}|(?:{prefecture}) ?\w{{1,7}}[市区町村郡] ?\w"
        rf"|[^\W\d]{{1,7}}[市区町村郡][^\d、。]{{0,14}}(?:\d+(?:[{DASHES}番丁号の]|$)|.丁目)"
        rf"|[^\W\d]{{1,10}}(?:\d+|[一二三四五六七八九十]+)(?:丁目|番地)|[一-鿿]{{2,8}}\d+[{DASHES}]\d+"
        rf"|(?:[^,]+, )?\d+[a-z]?(?:[-/]\d+)?,? (?:[\w.'-]+ ){{1,4}}(?:{street})\b"
        rf"|(?:[a-z.'-]+ ){{1,3}}(?:street|road|avenue|lane),"
        r"|.*, [a-z]{2},? \d{5}(?:-\d{4})?(?:,|$)|.*, .*\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}$"
        r"|\d+(?:-\d+)+,? [a-z-]+.*(?:,|-(?:cho|machi|ku|shi))"
    )


def _shape(stage: str, lower: str) -> str:
    match = _shapes(stage).fullmatch(lower)
    return (match.lastgroup or "").replace("_", " ") if match else ""


@lru_cache(8192)
def kind_of(text: str) -> str:
    """Which of `KINDS` one value is.

    >>> [kind_of(text) for text in ("1299.99", "明治6年", "夏目漱石", "Acme Inc.", "Casablanca")]
    ['decimal', 'date', 'person', 'organization', 'words']
    """
    form = narrowed(text.strip().partition("\n")[0][:300])
    lower = form.lower()
    if is_missing(form):
        return "missing"
    if lower in entries("values", "yes") or lower in entries("values", "no"):
        return "flag"
    if "." in form and (kind := _shape("links", lower)):
        return kind
    if _DIGITS.search(form) and (kind := _with_digits(form, lower)):
        return kind
    if "。" in form or len(text[:300].encode(errors="replace")) > _SENTENCE_BYTES:
        is_list = form.count(",") + form.count(";") + form.count("、") > len(form) / 25
        return "person" if is_list and kind_of_name(form) == "person" else "text"
    return _in_words(form, lower)


def _with_digits(form: str, lower: str) -> str:
    if _SMALL_NUMBER.fullmatch(form):
        return "integer"
    if _has_check_digit(lower):
        return "isbn" if len(lower) == 10 else "issn"
    if kind := _shape("before", lower):
        return kind
    amount = read_amount(form.removeprefix("約"))
    if amount and not amount.unit:
        return _kind_of_number(form, amount)
    if date := read_date(form):
        return "year" if not date.month and form[:4].isdigit() else "date"
    shape = _shape("after", lower)
    if amount and shape != "date" and (kind := _kind_of_amount(form, amount)):
        return kind
    if DECIMAL_COMMA.fullmatch(form):
        return "decimal"
    if not shape and _address().match(lower):
        return "address"
    if not shape and (aside := re.fullmatch(r"(.+?) ?\(.*\)", form)):
        inner = _with_digits(aside[1], aside[1].lower())
        return inner if inner != "code" else ""
    return shape if shape != "code" or form.isascii() or form[0] == "第" else ""


def _has_check_digit(lower: str) -> bool:
    """Ten digits are as often a telephone number, and 1868-1912 is no ISSN."""
    if not re.fullmatch(r"[0-9]{9}[0-9x]|(?:issn:? ?)?[0-9]{4}-[0-9]{3}[0-9x]", lower):
        return False
    if re.fullmatch(r"(?:1[5-9]|20)\d\d-(?:1[5-9]|20)\d\d", lower):
        return False
    digits = [10 if each == "x" else int(each) for each in re.findall(r"[\dx]", lower)]
    return sum(place * digit for place, digit in enumerate(reversed(digits), 1)) % 11 == 0


def _kind_of_number(form: str, amount: Amount) -> str:
    if len(form) == 4 and form.isdigit() and 1500 <= amount.number < 2100:
        return "year"
    return "decimal" if "." in form and form[-1].isdigit() else "integer"


def _kind_of_amount(form: str, amount: Amount) -> str:
    if amount.currency is not None:
        return "price"
    if amount.unit in ("%", "percent", "パーセント"):
        return "percent"
    return "quantity" if is_unit(amount.unit) else ""


def _in_words(form: str, lower: str) -> str:
    if lower in entries("values", "genders"):
        return "gender"
    if _DAYS.fullmatch(lower):
        return "weekday"
    kind = kind_of_name(form)
    if kind in ("", "person") and _address().match(lower):
        return "address"
    if _KANA.fullmatch(form) and kind not in ("country", "person"):
        return "kana"
    is_sentence = form.count(" ") >= 5 and form.endswith((".", "!", "?"))
    return kind or ("text" if is_sentence else "words")


_NAMES = ("person", "organization", "facility", "address", "country", "region", "language")
_BLENDS = {
    "decimal": {"integer", "year"},
    "date": {"year"},
    "price": {"integer", "decimal", "year"},
    "percent": {"integer", "decimal"},
    "quantity": {"integer", "decimal", "year"},
    "duration": {"time", "integer"},
    "hours": {"time", "weekday"},
    "isbn": {"code", "integer"},
    "issn": {"code", "date"},
    "telephone": {"code", "postal code"},
    "url": {"image", "doi"},
    "code": {"integer", "year", "isbn", "issn", "postal code", "quantity"},
    "integer": {"year"},
    "text": {"words"},
}
"""For each kind, the kinds that some values in a column of it are taken for when seen alone."""


def column_kind(texts: Iterable[str]) -> str:
    """Which of `KINDS` most of a column's values are: "words" if they disagree.

    >>> column_kind(["1914", "1906", "NA"]), column_kind(["1914", "86", "12000"])
    ('year', 'integer')
    >>> column_kind(["34.3428", "34.3501"]), column_kind(["134.0466", "134.0512"])
    ('latitude', 'longitude')
    """
    chosen = _sample(texts)
    kinds = {text: kind_of(text) for text in set(chosen)}
    sample = [(text, kinds[text]) for text in chosen if kinds[text] != "missing"]
    if not sample:
        return "missing"
    counts = Counter(kind for _, kind in sample)
    kind = _prevailing(counts, len(sample))
    if kind in ("integer", "decimal", "year", "code"):
        return _by_range([narrowed(text) for text, _ in sample], kind)
    return kind


def _sample(texts: Iterable[str]) -> list[str]:
    """Values from all over a column, which may be sorted, or empty at its top."""
    if isinstance(texts, Sequence) and len(texts) > SAMPLE:
        spread = [texts[n * len(texts) // SAMPLE] for n in range(SAMPLE)]
        if all(spread):
            return spread
    return list(islice(filter(None, texts), SAMPLE))


def _prevailing(counts: Counter[str], total: int) -> str:
    commonest, most = counts.most_common(1)[0]
    if most >= 0.9 * total and counts.keys() != {"integer", "decimal"}:
        return commonest
    for kind, blend in _BLENDS.items():
        blended = counts[kind] + sum(counts[other] for other in blend)
        needed = 1 if kind == "decimal" else blended * (0.1 if kind == "integer" else 0.3)
        if counts[kind] >= needed and blended >= 0.8 * total:
            return kind
    name = max(_NAMES, key=counts.__getitem__)
    unknown = counts["words"] + counts["kana"] + counts["text"]
    if counts[name] >= _NAMED_SHARE * total and counts[name] + unknown >= _MAJORITY * total:
        return name
    return commonest if most >= _MAJORITY * total else "words"


def _by_range(forms: list[str], kind: str) -> str:
    """What only a whole column of numbers shows."""
    if all(re.fullmatch(r"[12]\d{3}[01]\d[0-3]\d", form) for form in forms):
        dates = (read_date(f"{form[:4]}-{form[4:6]}-{form[6:]}") for form in forms)
        return "date" if all(dates) else kind
    if kind == "code":
        return "telephone" if all(re.fullmatch(r"0[1-9]\d{8,9}", f) for f in forms) else kind
    if kind == "integer":
        is_year = all(re.fullmatch(r"1\d{3}|20\d\d", form) for form in forms)
        return "year" if is_year and max(forms) >= "1800" and min(forms) >= "1300" else kind
    forms = [form for form in forms if form.strip("0.")]  # 0 stands for an unknown place.
    exact = [abs(float(form)) for form in forms if re.fullmatch(r"-?\d{1,3}\.\d{4,}", form)]
    if kind != "decimal" or len(exact) <= _MAJORITY * len(forms) or not 1 < max(exact) <= 180:
        return kind
    if max(exact) > 90:
        return "longitude" if min(exact) > 60 or any(f[0] == "-" for f in forms) else kind
    # Hardly anyone lives south of 56°S, and the Americas lie west of 56°W.
    if max(exact) > 56 and all(form[0] == "-" for form in forms):
        return "longitude"
    return "latitude" if sorted(exact)[len(exact) // 2] > 10 else kind
