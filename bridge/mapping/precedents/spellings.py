"""The other ways to write a heading, under which a precedent may have it."""

import re
from collections.abc import Iterable

_KANJI = "\u4e00-\u9fff々"
_OPTIONAL = re.compile(
    rf"^[おご御](?=[{_KANJI}])"  # お問合せ
    rf"|(?<=[{_KANJI}])(?:わせ|[いきけしせちみめりれえ])(?=[{_KANJI}]|$)"  # 問い合わせ
    rf"|(?<=[{_KANJI}ァ-ー])の(?=[^ぁ-ん])"  # 施設の名称
    r"|(?<=[ァ-ヶ]{3})ー$"  # カテゴリー
    r"|(?<=..)(?:等|など|欄)$"
)


def bare_spelling(key: str) -> str:
    """A Japanese heading without the letters that one writer puts in and another leaves out.

    >>> {bare_spelling(key) for key in ("お問い合わせ先", "問合せ先", "問合わせ先等")}
    {'問合先'}
    """
    return key if key.isascii() else _OPTIONAL.sub("", key)


def fuller_spellings(keys: Iterable[str]) -> dict[str, str]:
    """For each bare spelling that is not itself among the keys, the first key that has it."""
    known = dict.fromkeys(keys)
    found: dict[str, str] = {}
    for key in known:
        if (bare := bare_spelling(key)) not in known and len(bare) > 1:
            found.setdefault(bare, key)
    return found
