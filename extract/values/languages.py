"""The BCP 47 tag of a language, and the language that a heading gives to its column."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

from ...data import knowledge
from ..patterns import lazy_pattern
from .kinds import SAMPLE, column_kind
from .spelling import entries, narrowed

_TAG = lazy_pattern(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?")
_KANA, _HAN, _HANGUL = "ぁ-ゖァ-ヺｦ-ｯｱ-ﾝ", "一-鿿", "가-힣"
_SCRIPTS = {"ja": f"[{_KANA}{_HAN}]", "zh": f"[{_HAN}]", "ko": f"[{_HANGUL}]"}
_EAST_ASIAN = lazy_pattern(f"[{_KANA}{_HAN}{_HANGUL}]")
_WORDS = "words text kana person organization facility address country region language"
"""The kinds of value that are in a language."""


class NamedLanguage(NamedTuple):
    """A heading without the language that it names, and that language."""

    plain: str
    word: str
    """As it was typed."""
    tag: str
    is_first: bool
    """Whether it leads the heading, as it does in "English teacher" too."""


@cache
def _tags() -> dict[str, str]:
    listed = knowledge("languages").items()
    return {word.replace("_", " "): tag for tag, words in listed for word in (tag, *words.split())}


def language_tag(text: str) -> str | None:
    """
    >>> [language_tag(text) for text in ("日本語", "ger", "en_us", "Klingon")]
    ['ja', 'de', 'en-US', None]
    """
    form = narrowed(text).lower()
    parts = _TAG.fullmatch(form)
    if not parts or parts[1] not in _tags():
        return _tags().get(form)
    subtags = _tags()[parts[1]], (parts[2] or "").title(), (parts[3] or "").upper()
    return "-".join(filter(None, subtags))


@cache
def _qualifiers() -> tuple[dict[str, str], re.Pattern[str], re.Pattern[str]]:
    listed = knowledge("headings")["languages"].items()
    tags = {word: tag for tag, words in listed for word in words.split()}
    latin = "|".join(word for word in tags if word.isascii())
    japanese = "|".join(word for word in tags if len(word) > 1 and not word.isascii())
    after = (
        rf"(?P<plain>.+?)(?:[\W_]+(?:in )?(?P<latin>{latin})(?:(?<=[\W_]..)[-_](?-i:[A-Z][A-Z]))?"
        rf"|(?<=[a-z])(?P<camel>(?-i:En|Ja))|[\W_]*(?P<word>{japanese})(?:表記|版|訳|名)?"
        r"|\((?P<letter>[英和])\))[\W\d_]*"
    )
    before = rf"(?P<word>{japanese}|(?:{latin})(?=[ _])|[英和](?=[名題]$))[ _の]?(?P<plain>.+)"
    return tags, re.compile(after, re.IGNORECASE), re.compile(before, re.IGNORECASE)


def language_named(heading: str) -> NamedLanguage | None:
    """The language at either end of a narrowed heading: タイトル(英語), name_en, 英文抄録."""
    tags, after, before = _qualifiers()
    if found := after.fullmatch(heading):
        word = found[found.lastgroup or 0]
    elif found := before.fullmatch(heading):
        word = found["word"]
    else:
        return None
    return NamedLanguage(found["plain"], word, tags[word.lower()], found.re is before)


def column_language(heading: str, texts: Iterable[str]) -> str:
    """The tag of the language that a heading names, if its values bear that out, and else "".

    >>> column_language("タイトル(英語)", ["Kokoro"]), column_language("Level (French)", ["Good"])
    ('en', '')
    """
    if not (named := language_named(narrowed(heading)[-120:])):
        return ""
    plain = re.sub(r"s?[\W\d_]*$", "", named.plain.lower())
    is_text = plain.endswith(tuple(entries("values", "translated")))
    sample = list(islice(filter(None, texts), SAMPLE))
    if not is_text and (named.is_first or named.tag not in ("en", *_SCRIPTS)):
        return ""
    if named.tag in _SCRIPTS:
        fitting = [each for each in sample if re.search(_SCRIPTS[named.tag], each)]
    else:
        fitting = [e for e in sample if may_be_in(named.tag, e) and re.search(r"[^\W\d]{2}", e)]
    fits = len(fitting) * 2 >= len(sample) and column_kind(fitting) in _WORDS.split()
    return named.tag if fits else ""


def may_be_in(tag: str, text: str) -> bool:
    """A column of English titles may hold the Japanese one where there is no other."""
    if tag in _SCRIPTS or text.isascii():
        return True
    return len(_EAST_ASIAN.findall(text)) <= len(re.findall("[A-Za-z]", text))
