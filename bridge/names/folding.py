"""Text without the differences that people do not type or do not see."""

import re
import unicodedata

from ..data import knowledge

_MODERN = {
    ord(old): new for pairs in knowledge("names/kanji").values() for old, new in pairs.split()
}
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_UNACCENTED = str.maketrans(
    dict(zip("øØłŁđĐðÐıħĦ’‘", "oOlLdDdDihH''", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)
_PLAIN = _MODERN | _UNACCENTED
# Accents, variation selectors and zero-width marks.
_UNSEEN = re.compile("[\xad\u0300-\u036f\u200b-\u200f\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
_INSIDE_JAPANESE = re.compile("(?<=[\u3005-\u9fff])(?:,? |[,・=])(?=[\u3005-\u9fff])")
_REPEATED = re.compile("(.)[々ゝ]")
_PLACE_KE = re.compile("(?<=[一-鿿])[ゖゕけがか](?=[一-鿿])")
_PLACE_NO = re.compile("(?<=[一-鿿])[之乃](?=[一-鿿])")
_V = re.compile("ゔ([ぁぃぅぇぉ]?)")
_B = dict(zip(["ぁ", "ぃ", "ぅ", "ぇ", "ぉ", ""], "ばびぶべぼぶ", strict=True))
_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎゐゑぢづ", "あいうえおつやゆよわいえじず", "ー")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def plain(text: str) -> str:
    """In the usual width and the modern kanji, without accents. Case and kana stay.

    >>> plain("芥川龍之介 Ｂｒｏｎｔë")
    '芥川竜之介 Bronte'
    """
    if text.isascii():
        return text
    bare = _UNSEEN.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def fold(text: str) -> str:
    """Plain text on one line, in lower case and hiragana, to find one text inside another.

    >>> fold("ナツメ, ソウセキ")
    'なつめそうせき'
    """
    spaced = " ".join(plain(text).casefold().split())
    return spaced if spaced.isascii() else _INSIDE_JAPANESE.sub("", spaced.translate(_HIRAGANA))


def letters(text: str) -> str:
    """Only the letters and digits, with one spelling for kana that are written in several ways.

    >>> letters("霞ヶ関") == letters("霞が関"), letters("ヴァイオリン") == letters("バイオリン")
    (True, True)
    """
    return plain_letters(plain(text).casefold())


def plain_letters(text: str) -> str:
    """The `letters` of text that is plain and in lower case already."""
    text = _NOT_A_LETTER.sub("", text)
    if text.isascii():
        return text
    text = _REPEATED.sub(lambda match: match[1] * 2, text.translate(_HIRAGANA))
    text = _PLACE_NO.sub("の", _PLACE_KE.sub("が", text))
    return _V.sub(lambda match: _B[match[1]], text).translate(_LARGE)
