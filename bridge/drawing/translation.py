"""The words of our pages, in English and Japanese.

A message is its English text, with {0} and {1} for what is put into it, in that order. "[s]" is
a plural's ending, which is dropped after the number 1. `data/messages/` has the Japanese.
"""

import re
from typing import Protocol

from markupsafe import Markup, escape

from ..data import knowledge

LANGUAGES = ("en", "ja")

_PARTS = {
    "": "Properties and classes",
    "head": "The page’s head",
    "classes": "Class names in the markup",
    "links": "Link types",
}
_NUMBERED = {"table": "Table {0}", "list": "List {0}"}


class Say(Protocol):
    """Puts a message into a page. Whatever fills it is escaped."""

    def __call__(self, message: str, *fillers: object) -> Markup: ...


def japanese(*pages: str) -> dict[str, str]:
    """The messages that all our pages share, and those of "report" or "site"."""
    tables = knowledge("messages/ja") | knowledge("messages/site.ja")
    return {key: text for page in ("shared", *pages) for key, text in tables[page].items()}


def say_in(language: str) -> Say:
    """For the site, which knows the reader's language.

    >>> [str(say_in(each)("{0} row[s]", 1)) for each in LANGUAGES]
    ['1 row', '1 行']
    """
    translations = japanese("site") if language == "ja" else {}

    def say(message: str, *fillers: object) -> Markup:
        return _inflected(translations.get(message, message), fillers).format(*map(_text, fillers))

    return say


def say_for_script(message: str, *fillers: object) -> Markup:
    """For the report, which is English until its script has learnt the reader's language."""
    if not fillers:
        return Markup("<span data-say>{}</span>").format(message)
    slots = (Markup("<span>{}</span>").format(_text(each)) for each in fillers)
    english = _inflected(message, fillers).format(*slots)
    return Markup('<span data-say="{}">{}</span>').format(message, english)


def part_title(part: str, say: Say) -> Markup:
    """The name of a part of a document, such as "table 2", for people."""
    word, _, number = part.partition(" ")
    if word in _NUMBERED and number:
        return say(_NUMBERED[word], number)
    return say(_PARTS[part]) if part in _PARTS else escape(part[:1].upper() + part[1:])


def _inflected(message: str, fillers: tuple[object, ...]) -> Markup:
    def ending(plural: re.Match[str]) -> str:
        return plural[1] + ("" if fillers[int(plural[2])] == 1 else "s")

    return escape(re.sub(r"(\{(\d)\}[^{\[]*)\[s\]", ending, message))


def _text(filler: object) -> object:
    return f"{filler:,}" if isinstance(filler, int) else filler
