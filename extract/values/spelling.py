"""A value's text in the one spelling that the readers of values expect."""

import re
import unicodedata
from functools import cache

from ...data import knowledge

DASHES = "-‐‑–—―−ー─"
_MARKS = re.compile(f"[{DASHES}….・*]*")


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


def is_missing(form: str) -> bool:
    """Whether narrowed text only says that there is no value: NA, 不明, a dash."""
    # Na is sodium, and Nan and Nil are people.
    is_name = len(form) <= 3 and form.isalpha() and form.istitle()
    return bool(_MARKS.fullmatch(form)) or (
        form.lower() in entries("values", "missing") and not is_name
    )
