"""Telling the class names that say what something is from those that say how it looks."""

import re
from functools import lru_cache

from ...data import word_list
from ..rdf.names import language

_STYLING = word_list("styling")

_STYLING_ALONE = word_list("styling-alone")

_PARAGRAPH_STYLES = word_list("paragraph-styles")

_FRAMEWORKS = word_list("framework-prefixes")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@lru_cache(maxsize=4096)
def type_names(attribute: str) -> tuple[str, ...]:
    """The capitalised or Japanese names in a class attribute that may name a kind of thing."""
    return tuple(name for name in attribute.split() if _is_type(name))


@lru_cache(maxsize=4096)
def property_names(attribute: str) -> tuple[str, ...]:
    """The lower-case or Japanese names in a class attribute that may name a property."""
    return tuple(name for name in attribute.split() if not name[0].isupper() and is_word(name))


def is_word(name: str) -> bool:
    """Whether a class name is made of words, none of which is about looks."""
    if language(name) == "ja":
        return name.isalpha() and name not in _STYLING
    if not re.fullmatch(r"[A-Za-z]{2,}(?:[-_][A-Za-z]+)*|(?i:isbn)-?1[03]", name):
        return False
    words = [word.lower() for word in _WORD.findall(name)]
    if len(words) == 1:
        return words[0] not in _STYLING and words[0] not in _STYLING_ALONE | _FRAMEWORKS
    return words[0] not in _FRAMEWORKS and _STYLING.isdisjoint(words)


def _is_type(name: str) -> bool:
    if language(name) == "ja":
        return is_word(name)
    if not re.fullmatch(r"(?:[A-Z][a-z]+)+", name) or not is_word(name):
        return False
    last = _WORD.findall(name)[-1].lower()
    return name == "WebPage" or last not in _STYLING_ALONE | _PARAGRAPH_STYLES
