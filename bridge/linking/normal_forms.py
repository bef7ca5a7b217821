"""One spelling for each kind of value, so that the same value is the same text."""

import re
from collections.abc import Callable
from functools import cache

from ..data import knowledge
from ..names.folding import letters, plain, plain_letters
from ..names.parsing import parse_name

_LONGEST = 400
_WORD = re.compile(r"[^\W_]+")
_KANJI_NUMBER = re.compile("[一二三四五六七八九十]+(?=丁目|番|号|条|地割)")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)(?:丁目|番地の?|番|号|の|[ー‐−―])")
_SKIPPED = re.compile(
    r"^(?:東京都|北海道|京都府|大阪府|..県|(?:神奈川|和歌山|鹿児島)県)|大字|字|"
    r"〒\s*\d{3}-?\d{4}|(?<=\d)(?:st|nd|rd|th)\b|[ -]0\b"
)
_NUMERAL = re.compile(r"[a-z\d]+(?:[-/.][a-z\d]+)*")
_SCHEME = re.compile(r"^(?:https?://(?:www\.|(?:dx\.)?doi\.org/)?|doi:|urn:isbn:|isbn|mailto:)")
_LAST_DIGITS = 7
"""Of a telephone number: those that do not depend on where it is dialled from."""


def text(value: str) -> str:
    words = _WORD.findall(plain(value[:_LONGEST]).casefold())
    return " ".join(words if value.isascii() else map(plain_letters, words))


def people(value: str) -> str:
    name = parse_name(value, "person")
    return name.key if name.is_japanese else " ".join(sorted(name.words))


def code(value: str) -> str:
    return letters(_SCHEME.sub("", value.casefold().strip()))


def key(value: str) -> str:
    """An ISBN of ten digits is the one of thirteen, and a GTIN has no leading zeros.

    >>> key("4-10-101013-7"), key("ISBN 978-4-10-101013-7")
    ('9784101010137', '9784101010137')
    """
    form = code(value)
    if re.fullmatch(r"[0-9]{9}[0-9x]", form):
        digits = [10 if each == "x" else int(each) for each in form]
        if sum(place * digit for place, digit in enumerate(digits, 1)) % 11 == 0:
            stem = [9, 7, 8, *digits[:9]]
            return f"978{form[:9]}{-(sum(stem[::2]) + 3 * sum(stem[1::2])) % 10}"
    return form.lstrip("0")


def part(value: str) -> str:
    """A volume or an edition: its number, if it has one.

    >>> part("第二版"), part("2nd ed."), part("Vol. II"), part("上巻")
    ('2', '2', '2', '上')
    """
    known = knowledge("linking")["marks"]["numbers"]
    name = parse_name(f"第{value}" if _KANJI_NUMBER.match(f"{value}番") else value)
    if not name.numbers and value.isascii():
        name = parse_name(f"part {value}")
    return known.get(value) or " ".join(name.numbers) or letters(value).removesuffix("巻")


def mark(title: str, kind: str) -> str:
    """The "volume" or the "edition" that a title names, if any."""
    found = _marks(kind).search(plain(title))
    return part(found[found.lastindex or 0]) if found else ""


def title(value: str) -> str:
    """With its volume and its edition in one spelling.

    >>> title("明暗(上)"), title("Optics, Second Edition")
    ('明暗 上', 'Optics,  2')
    """
    for kind in ("volume", "edition"):
        if found := _marks(kind).search(form := plain(value)):
            value = f"{form[: found.start()]} {mark(value, kind)}{form[found.end() :]}"
    return value


@cache
def _marks(kind: str) -> re.Pattern[str]:
    return re.compile(knowledge("linking")["marks"][kind], re.IGNORECASE)


def telephone(value: str) -> str:
    return re.sub(r"\D", "", re.split("(?i)x|ext|内線", value)[0])[-_LAST_DIGITS:]


def address(value: str) -> str:
    """Numbers are parted by spaces, words are abbreviated, and the prefecture is left out.

    >>> address("光町二丁目６番３１号"), address("光町2-6-31"), address("532 West 95th Street")
    ('光町2 6 31', '光町2 6 31', '532 w 95 st')
    """
    form = plain(value).casefold()
    if not form.isascii():
        form = _KANJI_NUMBER.sub(lambda number: part(number[0]), form)
        form = _BETWEEN_NUMBERS.sub(" ", form)
    short = knowledge("linking")["streets"]
    return " ".join(short.get(word, word) for word in text(_SKIPPED.sub("", form)).split())


def numerals(value: str) -> str:
    """The words of a name that have a digit, such as a model's number, without their hyphens."""
    words = _NUMERAL.findall(plain(value[:_LONGEST]).casefold())
    found = (word for word in words if not word.isalpha() and re.search(r"\d", word))
    return " ".join(dict.fromkeys(re.sub("[-/.]", "", word) for word in found))


BY_COMPARISON: dict[str, Callable[[str], str]] = {
    "key": key,
    "part": part,
    "code": code,
    "telephone": telephone,
    "address": address,
    "people": people,
    "date": str,
    "number": str,
    "text": text,
}
