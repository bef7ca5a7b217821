"""Headings that say which language their column is in: タイトル(英語), name_en, 英文抄録."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...data import knowledge, word_list
from .forms import HeadingForm, form_of

_LANGUAGES = {
    word: code
    for code, words in knowledge("headings")["languages"].items()
    for word in words.split()
}
_LATIN = "|".join(word for word in _LANGUAGES if word.isascii())
_JAPANESE = "|".join(word for word in _LANGUAGES if len(word) > 1 and not word.isascii())
_AFTER = re.compile(
    rf"(?P<plain>.+?)(?:[\W_]+(?:in )?(?P<latin>{_LATIN})|(?<=[a-z])(?P<camel>(?-i:En|Ja))"
    rf"|[\W_]*(?P<word>{_JAPANESE})(?:表記|版|訳)?|\((?P<letter>[英和])\))[\W\d_]*",
    re.IGNORECASE,
)
_BEFORE = re.compile(rf"(?P<language>{_JAPANESE}|(?:{_LATIN})(?=[ _]))[ _の]?(?P<plain>.+)", re.I)


class Translation(NamedTuple):
    """A heading without its language, and that language."""

    plain: HeadingForm
    language: str
    """Its code, such as "en"."""


@lru_cache(20_000)
def translation_of(form: HeadingForm) -> Translation | None:
    """What a heading is a version of, if it names a language.

    >>> plain, language = translation_of(form_of("タイトル（英語）"))
    >>> plain.key, language
    ('タイトル', 'en')
    """
    if found := _AFTER.fullmatch(form.text):
        word = found[found.lastgroup or 0]
    # "English teacher" and 英語対応 are about the language, and not in it.
    elif (found := _BEFORE.fullmatch(form.text)) and (
        found["language"].endswith("文") or form_of(found["plain"]).key in word_list("title-words")
    ):
        word = found["language"]
    else:
        return None
    plain = form_of(found["plain"])
    return Translation(plain, _LANGUAGES[word.lower()]) if plain.words else None


def plain_form(form: HeadingForm) -> HeadingForm:
    """A heading without its language, if it names one."""
    return found.plain if (found := translation_of(form)) else form
