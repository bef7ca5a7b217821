"""Kana in Latin letters, and the sounds that a word keeps when Japanese borrows it."""

import re
import unicodedata
from functools import lru_cache

_CACHED = 100_000


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, new in pairs]


def _syllable(code: int) -> str:
    """Unicode's name for a kana, with + before a small one."""
    name = unicodedata.name(chr(code), "").lower().split()
    return "+" * ("small" in name) + name[-1] if "letter" in name else ""


_SYLLABLES = {code: _syllable(code) for code in range(0x3041, 0x3100)}
_HEPBURN = _rules(
    *[(r"\+tu([^aiueo+]?)", r"\1\1"), ("hu", "fu"), ("si", "shi"), ("ti", "chi"), ("tu", "tsu")],
    *[("[zd]i", "ji"), ("du", "zu"), (r"(sh|ch|j)i\+y", r"\1"), (r"(?<![^aiueo])u\+", "w")],
    *[(r"\+k[ae]", "ga"), (r"[aiueo]?\+", ""), ("o[ou]", "o"), ("uu", "u")],
)
_ONE_SYSTEM = _rules(
    *[("sh(?=i)", "s"), ("sy", "sh"), ("tch", "cch"), ("ch(?=i)", "t"), ("[tc]y", "ch")],
    *[("ts(?=u)", "t"), ("f(?=u)", "h"), ("[zj]y", "j"), ("[zd]i", "ji"), ("d(?=u|zu)z?", "z")],
    *[("m(?=[bpm])", "n"), ("o[ou]|oh(?![aiueoy])|wo", "o"), (r"(.)\1", r"\1")],
)
_ENGLISH = _rules(
    *[("(?<=.)[ts]s?ion", "shon"), ("[ct]ia(?=[ln])", "sha"), ("ture", "cha"), ("igh", "ai")],
    *[("(?<=[aiueo])gh|^[kp](?=[ns])|^w(?=r)", ""), ("wh", "how"), ("ph", "f"), ("th", "s")],
    *[("ch(?=[rnl])|ck|q", "k"), ("t?ch", "T"), ("s?c(?=[eiy])", "s"), ("c", "k"), ("x", "ks")],
    *[("d?ge(?=s?$)|g(?=y)", "j"), ("(?<=[aiueo][^aiueo])e(?=s?$)|(?<=[^aiueo]l)e$", "")],
    *[("(?<=[aiueo])w(?![aiueo])|(?<=[aou])r+(?![aiueoyr])", ""), ("[ei]r(?![aiueoyr])", "a")],
    *[("y(?![aiueo])", "i"), ("e[ea]", "i"), ("oo", "u")],
)
_HEARD = _rules(
    *[("T|ch", "t"), ("ts(?=u|$)", "t"), ("sh|z|j", "s"), ("f", "h"), ("l", "r"), ("v", "b")],
    *[("m(?=[bp])", "n"), ("(?<=[^aiueo])[yw]", ""), ("(?<=[td])o(?![aiueon])", "")],
    *[("u", ""), ("y", "i"), (r"(.)\1+", r"\1")],
)


def _rewritten(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(_CACHED)
def hepburn(kana: str) -> str:
    """Kana in Latin letters, with long vowels unmarked. Other characters stay.

    >>> hepburn("とうきょう"), hepburn("ウェッブ")
    ('tokyo', 'webbu')
    """
    return _rewritten(kana.translate(_SYLLABLES), _HEPBURN)


@lru_cache(_CACHED)
def romanisation_key(letters: str) -> str:
    """The same for every way to romanise a Japanese word: Itō, Itoh and Itou; Syôwa and Showa."""
    return _rewritten(letters, _ONE_SYSTEM)


@lru_cache(_CACHED)
def japanese_sound(letters: str) -> str:
    """What is left of romanised Japanese without the vowels that a loanword gains."""
    return _rewritten(letters, _HEARD)


@lru_cache(_CACHED)
def english_sound(word: str) -> str:
    """An English word as Japanese hears it, to compare with a `japanese_sound`.

    >>> english_sound("systems"), japanese_sound(hepburn("システムズ"))
    ('sistems', 'sistems')
    """
    return japanese_sound(_rewritten(word, _ENGLISH))
