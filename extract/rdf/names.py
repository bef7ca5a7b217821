"""From a label as someone typed it to its IRI. The name depends on the label alone."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, Protocol

from pyoxigraph import NamedNode

from ..patterns import lazy_pattern
from .terms import DC, JP, WN
from .xmlnames import NAME

JAPANESE = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
"""Kana and kanji, for use in a character class."""

JAPANESE_RUN = lazy_pattern(f"([{JAPANESE}]+)")
"""Shared, because each use of so large a class takes a millisecond or two to compile."""

_SPACES = lazy_pattern(r"(?<=(\S))\s+(?=(\S))")
_FOOTNOTE = lazy_pattern(
    r"""
      \[ \s* (?: \d{1,3} | [a-z] | (?:note|nb|n|注釈?|脚注|※|\*) \s* \d* | citation\ needed
               | 要出典 | edit | 編集 ) \s* \]
    | \( \s* (?: 注 | ※ | \* ) \s* \d* \s* \)
    | (?<=[^\s※*†‡]) \s*+ [※*†‡]++ \d{0,2} (?=\s*(?:$|[/(:]))
    """,
    re.VERBOSE,
)
_MEANINGFUL = frozenset("+#%‰°±≤≥〒")
_COMPARISON = lazy_pattern(r"[<>]=?(?=\s*\d)")
_INVISIBLE = lazy_pattern("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")


class Namespaces(Protocol):
    """Where English and Japanese labels are named, as the reading options give it."""

    @property
    def namespace(self) -> str: ...
    @property
    def jp_namespace(self) -> str: ...


@lru_cache(maxsize=4096)
def local_name(text: str) -> str:
    """The name that a label gets in its namespace, or "" for one that is all decoration.

    >>> [local_name(text) for text in ("Release Date[1]", "会 社 名：", "2024", "C#")]
    ['release_date', '会社名', '_2024', 'c_u0023_']
    """
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text).lower())
    if plain.isascii() and plain.isalpha():
        return plain
    plain = _SPACES.sub(unless_padding, _FOOTNOTE.sub(" ", plain).strip() or plain)
    comparing = {i for sign in _COMPARISON.finditer(plain) for i in range(*sign.span())}
    spelled = (_escaped(c) if i in comparing else _spelled(c) for i, c in enumerate(plain))
    name = "_".join("".join(spelled).split())
    return f"_{name}" if name and not NAME.match(name) else name


def unless_padding(space: re.Match[str]) -> str:
    """Some white space, or "" if the two letters that were caught around it are Japanese."""
    return "" if JAPANESE_RUN.fullmatch(space[1] + space[2]) else space[0]


@lru_cache(maxsize=4096)
def _spelled(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] in "LMN":
        return character if NAME.fullmatch(f"_{character}") else _escaped(character)
    return _escaped(character) if category == "Sc" or character in _MEANINGFUL else " "


def _escaped(character: str) -> str:
    return f"_u{ord(character):04X}_"


@lru_cache(maxsize=4096)
def language(text: str) -> str:
    """The language that a label is read in: "ja" if it has kana or kanji, else "en"."""
    return "ja" if JAPANESE_RUN.search(unicodedata.normalize("NFKC", text)) else "en"


def label_iri(
    text: str, role: Literal["property", "class"] = "property", options: Namespaces | None = None
) -> NamedNode:
    """The property or class that a label names."""
    name = local_name(text) or "_"
    # The name decides, so that a Japanese footnote mark does not move an English label.
    if language(_FOOTNOTE.sub("", unicodedata.normalize("NFKC", text)) or text) == "ja":
        return NamedNode((options.jp_namespace if options else JP) + name)
    english = options.namespace if options else WN
    if role == "property":
        return NamedNode(english + name)
    # The fifteen Dublin Core elements are all properties.
    namespace = WN if english == DC else english
    return NamedNode(namespace + name[0].upper() + name[1:])
