"""A value's text in the one spelling that the readers of values expect."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache

from ...data import knowledge
from ..patterns import lazy_pattern

DASHES = "-‐‑–—―−ー─"
_MARKS = lazy_pattern(f"[{DASHES}….・*]*")
_MAY_BE_MISSING = lazy_pattern(
    r"\0((?:[^\w\0]|ー)++|[#\[\\]?[nstuNSTUｎＮ][^\0]{0,13}+|[^\0]{0,3}[不未な無][^\0]?)(?=\0)"
)
"""Finds the few texts of a big column that are worth a look."""
_CODE = lazy_pattern("[A-Z][A-Z&/]{0,5}")


class AmbiguousError(Exception):
    """A value has more than one reading. The message says which."""


def narrowed(text: str) -> str:
    """Full-width forms as ASCII, and white space as single spaces.

    >>> narrowed(" １０³　ｍ ")
    '10³ m'
    """
    if not unicodedata.is_normalized("NFKC", text):
        # NFKC alone would also turn 10³ into 103, and ① into 1.
        runs = re.split("([²³¹¼-¾⁰-₉⅐-⅟①-⓿㉑-㉟㊱-㊿])", text)
        runs[::2] = [unicodedata.normalize("NFKC", run) for run in runs[::2]]
        text = "".join(runs)
    return " ".join(text.split())


@cache
def entries(table: str, name: str) -> frozenset[str]:
    """One of the lists in `data/values.toml` or `data/names.toml`."""
    return frozenset(entry.replace("_", " ") for entry in knowledge(table)[name].split())


@cache
def by_word(table: str) -> dict[str, str]:
    """What each word in one of the tables of `data/values.toml` means."""
    listed = knowledge("values")[table]
    return {word: meaning for meaning, words in listed.items() for word in words.split()}


def is_missing(form: str) -> bool:
    """Whether narrowed text only says that there is no value: NA, 不明, a dash."""
    # Na is sodium, and Nan and Nil are people.
    is_name = len(form) <= 3 and form.isalpha() and form.istitle()
    return bool(_MARKS.fullmatch(form)) or (
        form.lower() in entries("values", "missing") and not is_name
    )


def missing_marks(
    texts: Collection[str], *, are_names: bool = False, are_words: bool = False
) -> set[str]:
    """Those of a column's distinct texts that say that there is no value.

    A film may be called Unknown or "?", NA among codes is Namibia or North America, - beside + is a
    result, and asterisks may be stars.
    """
    likely = _MAY_BE_MISSING.findall("\0".join(("", *texts, "")))
    marks = {text for text in likely if is_missing(narrowed(text)) and text in texts}
    if not marks:
        return marks
    others = [text for text in texts if text not in marks]
    kept = {text for text in marks if "*" in narrowed(text)}
    if are_names:
        kept |= {t for t in marks if (t.istitle() and "/" not in t) or t in ("?", "…", "...")}
        if others and all(map(str.isupper, others)):
            kept |= {text for text in marks if text in ("NA", "NAN", "NIL")}
    if others and sum(map(bool, map(_CODE.fullmatch, others))) * 2 > len(others):
        kept.add("NA")
    if are_words and not {"+", "＋"}.isdisjoint(others):
        kept |= set(DASHES + "－")
    return marks - kept
