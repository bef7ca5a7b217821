"""The BCP 47 tag of a language, from its name or any of its ISO 639 codes."""

import re
from functools import cache

from ...data import knowledge
from .spelling import narrowed

_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?")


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
