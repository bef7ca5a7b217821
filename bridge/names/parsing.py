"""A name taken apart: its words, and the legal form and the qualifier beside them."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .conventions import CONVENTIONS, NUMBERS, listed
from .folding import plain, plain_letters

NameKind: TypeAlias = Literal["", "person", "organization"]
"""What a name is known to name. A person's may have titles, and come in any order."""

LONGEST = 300
"""Only so many characters of a name are read."""

_FORMS = {
    spelling: form
    for form, others in CONVENTIONS["japanese-forms"].items()
    for spelling in (form, *others.split())
}
_ANY_FORM = "|".join(map(re.escape, sorted(_FORMS, key=len, reverse=True)))
_ANYWHERE = "|".join(
    re.escape(each)
    for each in sorted(_FORMS, key=len, reverse=True)
    if each.count("(") == each.count(")") and not each.endswith(("法人", "ホウジン"))
)
# A 法人 comes first. So does half a bracket, as banks write it, unless it comes last.
_FORM = re.compile(f"^(?:{_ANY_FORM})|{_ANYWHERE}|\\([株カ]$")
_LATIN_FORMS = frozenset(CONVENTIONS["latin-forms"]["words"].split())
_JAPANESE_TITLE = re.compile(
    f"(?:[ /∥]+(?:{'|'.join(listed('japanese-titles'))})|(?<=...)[氏様著])$"
)
_ENTITY = re.compile(r"&#?\w+;")
_FOOTNOTE = re.compile(r"\[(?:\d{1,3}|[a-z]|note \d+)\]")
_ASIDE = re.compile(r"[(\[【〔]([^()\[\]【】〔〕]*)(?:[)\]】〕]|$)")
_LIFE = re.compile(r", ?(\d{4}\??-(?:\d{4})?)\.?$")
_DOTTED = re.compile(r"\b(?:[a-z]\.){2,}(?:[a-z]\b)?")
_JAPANESE = "\u3005-\u3007\u3041-\u30fa\u30fc-\u30fe\u3400-\u9fff\U00020000-\U0003ffff"
_WORD = re.compile(rf"[a-z]+|\d+(?:(?:st|nd|rd|th)\b)?|[{_JAPANESE}]+|[^\W\d_a-z{_JAPANESE}]+")
_SIGNS = re.compile(r"(?<=[a-z])(?:\+\+?|#)(?!\w)")
_COUNTED = re.compile(
    "(?<=第)[〇一二三四五六七八九十]+|[一二三四五六七八九十]+(?=丁目|[巻号版]$|番地)"
)
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_HAS_JAPANESE = re.compile(f"[{_JAPANESE}]")


@dataclass(frozen=True, slots=True)
class ParsedName:
    """A name, ready to compare. `parse_name` makes one."""

    text: str
    """As it was typed."""
    words: tuple[str, ...]
    """Plain and in lower case. A run of Japanese is one word, and a number is in digits."""
    key: str
    """The words' `letters`. Names with the same key differ at most in what follows."""
    qualifier: str = ""
    """The words in brackets, or a person's years."""
    form: str = ""
    """The legal form. A Japanese one is spelt out."""
    kind: NameKind = ""

    @property
    def is_japanese(self) -> bool:
        return not self.key.isascii() and is_japanese(self.key)

    @property
    def numbers(self) -> list[str]:
        return [word for word in self.words if word.isdecimal()]

    @property
    def unordered_key(self) -> str:
        """The same for "Soseki Natsume" and "Natsume, Soseki"."""
        return "".join(sorted(map(plain_letters, self.words)))


def is_japanese(text: str) -> bool:
    return bool(_HAS_JAPANESE.search(text))


def parse_name(text: str, kind: NameKind = "") -> ParsedName:
    """Take a name apart.

    >>> name = parse_name("㈱髙島屋 第二営業部（大阪）")
    >>> name.words, name.form, name.qualifier
    (('高島屋', '第', '2', '営業部'), '株式会社', '大阪')
    """
    rest = text[:LONGEST]
    if "&" in rest:
        rest = _ENTITY.sub(lambda match: html.unescape(match[0]), rest)
    rest, form = plain(rest).casefold().strip(), ""
    asides: list[str] = []
    if not rest.isascii():
        rest = rest.replace("\ufffd", "")  # A letter that was lost does not part a word.
        if (found := _FORM.search(rest)) and found[0] != rest:
            form, rest = _FORMS[found[0]], f"{rest[: found.start()]} {rest[found.end() :]}"
        rest = _COUNTED.sub(_in_digits, rest)
        rest = _JAPANESE_TITLE.sub("", rest) if kind == "person" else rest
    if not rest.replace(" ", "").isalnum():
        rest = _FOOTNOTE.sub("", rest) or rest
        for pattern in (_LIFE, _ASIDE):
            if (found_asides := pattern.findall(rest)) and _WORD.search(
                bare := pattern.sub(" ", rest)
            ):
                rest, asides = bare, asides + found_asides
        if kind != "person":
            rest = _DOTTED.sub(lambda match: match[0].replace(".", "") + " ", rest)
        rest = _SIGNS.sub(_spelt_out, rest.replace("'", ""))
    tokens = _WORD.findall(rest)
    while kind != "person" and len(tokens) > 1 and tokens[-1] in _LATIN_FORMS:
        form = f"{tokens.pop()} {form}".strip()
    words = _content(tokens, kind)
    qualifier = " ".join(_WORD.findall(" ".join(asides))) if asides else ""
    return ParsedName(text, words, plain_letters("".join(words)), qualifier, form, kind)


def _content(words: list[str], kind: NameKind) -> tuple[str, ...]:
    if kind == "person":
        return tuple([word for word in words if word not in listed("titles")] or words)
    if len(words) > 1:
        words[-1] = NUMBERS.get(words[-1], words[-1])  # I, V and X are numbers only at the end.
    articles = listed("articles")
    # The A of "Vitamin A" is no article.
    kept = [w for n, w in enumerate(words) if w not in articles or (n and w == "a")] or words
    return tuple(map(_number, kept))


def _number(word: str) -> str:
    if word[0].isdecimal():
        return word.rstrip("stndrh").lstrip("0") or "0"
    return NUMBERS.get(word, word) if len(word) > 1 else word


def _in_digits(match: re.Match[str]) -> str:
    tens, ten, ones = match[0].translate(_KANJI_DIGITS).partition("十")
    return f"{tens or 1}{ones or 0}" if ten else tens


def _spelt_out(sign: re.Match[str]) -> str:
    """C, C++ and C# are three languages."""
    return sign[0].replace("+", " plus").replace("#", " sharp")
