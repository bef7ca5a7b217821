"""Undoing the conventions in which catalogues and feeds write their text."""

import html
import re
from collections.abc import Callable
from email.utils import parsedate_to_datetime

from .trees import words

_SEPARATOR = re.compile(r"(?:\s+[/:;=+]|\s*[,，]|(?<=[^\x00-\x7f])[/:;=]|(?<=\w)[:;])\s*$")
_LIFE = re.compile(
    r"[,，]?\s*[(（]?(?:(?:b|d|ca|fl)\.\s*|pub\.\s*)?"
    r"(?:(?<=[\s,，(（])\d{3,4}\??\s*-\s*(?:\d{3,4}\??)?|-\d{3,4}|(?<=\. )\d{4})[)）]?\.?$"
)
_YEAR = r"(?<!\d)(1\d{3}|20\d\d)(?!\d)"
_DATE = re.compile(rf"{_YEAR}(?:[.．](\d\d?)(?!\d)(?:[.．](\d\d?)(?!\d))?|\]?-\[?[c©]?{_YEAR})?")
_ISO = re.compile(r"\d{4}(?:-\d\d){1,2}(?:T.*)?|\d{4}(?:-\d\d){0,2}/.+")


def without_punctuation(text: str) -> str:
    """Without the ISBD mark that leads on to the next element. An abbreviation keeps its stop.

    >>> list(map(without_punctuation, ["Lost piers /", "Holt, Sandy.", "Holt, S.", "2nd ed."]))
    ['Lost piers', 'Holt, Sandy', 'Holt, S.', '2nd ed.']
    """
    text = _SEPARATOR.sub("", text)
    last = re.split(r"[\s.-]", text[:-1])[-1]
    is_initial = len(last) == 1 and last.isupper()
    if (
        text.endswith(".")
        and last
        and not is_initial
        and last.lower() not in words("abbreviations")
    ):
        text = text[:-1].rstrip()
    is_supplied = text.startswith("[") and "]" not in text[:-1]
    return text.strip("[]") if is_supplied or (text.endswith("]") and "[" not in text) else text


def without_life_dates(text: str) -> str:
    """A name without the years that tell it from others: 夏目, 漱石, 1867-1916."""
    return _LIFE.sub("", text) or text


def publication_date(text: str) -> str:
    """The date in "c1999.", "[1882]" or "2007.12". With no whole year, it stays as typed."""
    if _ISO.fullmatch(text):
        return text
    if packed := re.fullmatch(r"(\d{4})(0[1-9]|1[0-2])([0-3]\d)?", text):
        return "-".join(filter(None, packed.groups()))
    corrected = text.partition("i.e.")[2] or text
    if not (found := _DATE.search(corrected)) or re.search(r"[年月]|[A-Za-z]{3,}\.? \d\d?,", text):
        return without_punctuation(text)
    year, month, day, last = found.groups()
    if last:
        return f"{year}/{last}"
    return "-".join([year, *(each.zfill(2) for each in (month, day) if each)])


def bare_number(text: str) -> str:
    """An ISBN without its prefix, and without what it is for: "(pbk.)"."""
    found = re.match(r"(?i)(?:urn:)?(?:isbn\W*)?(\d[\d-]{8,}[\dX])(?:\s*[(:].*)?$", text)
    return found[1] if found else text


def feed_date(text: str) -> str:
    """RSS writes its dates as mail does."""
    try:
        return parsedate_to_datetime(text).isoformat()
    except (ValueError, OverflowError):
        return text


def without_markup(text: str) -> str:
    """The text of the HTML that a feed carries."""
    text = re.sub(r"(?is)<(script|style)\b.*?(?:</\1\s*>|\Z)", "", text)
    text = re.sub(r"(?i)<(?:br|/p|/li|/div|/h\d|/tr)\b[^<>]*>", "\n", text)
    return html.unescape(re.sub(r"</?[A-Za-z!][^<>]*>", "", text))


def feed_name(text: str) -> str:
    """RSS gives an author as "ann@example.org (Ann Reed)"."""
    found = re.fullmatch(r"\S+@\S+\s+\((.+)\)", text)
    return found[1] if found else text


CLEANERS: dict[str, Callable[[str], str]] = {
    "punctuation": without_punctuation,
    "life-dates": without_life_dates,
    "date": publication_date,
    "number": bare_number,
    "feed-date": feed_date,
    "feed-name": feed_name,
    "markup": without_markup,
}
"""What a crosswalk's `clean` may name."""
