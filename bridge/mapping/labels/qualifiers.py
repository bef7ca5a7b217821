"""Headings that say which language their column is in: タイトル(英語), name_en, 英文抄録."""

from functools import lru_cache
from typing import NamedTuple

from ...data import word_list
from ...extract.values.languages import language_named
from .forms import HeadingForm, form_of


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
    if not (named := language_named(form.text)):
        return None
    plain = form_of(named.plain)
    # "English teacher" and 英語対応 are about the language, and not in it.
    if (
        named.is_first
        and not named.word.endswith("文")
        and plain.key not in word_list("title-words")
    ):
        return None
    return Translation(plain, named.tag) if plain.words else None


def plain_form(form: HeadingForm) -> HeadingForm:
    """A heading without its language, if it names one."""
    return found.plain if (found := translation_of(form)) else form
