"""The unit and the scale that a heading gives to its numbers."""

import re
import unicodedata
from decimal import Decimal
from functools import cache

from ...data import knowledge
from .numbers import Amount, currency_of
from .spelling import entries

_BRACKETS = re.compile(r"[(\[【〔<]([^()\[\]【】〔〕<>]+)[)\]】〕>]")
_ZEROS = r"(?:[x×*] ?)?1?0?0?(?:[,'’]?000)+(?:'?s)?|100'?s"
_POWER = re.compile(r"10(?:\^(\d)|([²³⁴-⁹]))")
_SCALE_WORD = re.compile(
    r"(?<![\d.])(?:1?[,'’]?000)(?!\d)|[十百千万億兆][円人件台個冊部戸株ァ-ヶ]|(?:×|\bx) ?10"
    r"|\(10+ ?[^\d()]+\)|\(1/10+\)|(?:\b|\d)k\)?$|¢|\bminor unit"
    r"|\b(?:hundred|thous(?:and)?|[mb]ill(?:ion)?|trillion|lakh|lac|crore|mn|bn|mln|mio|mil|mrd|tsd"
    r"|ths|tkr|micro|(?<!per )cent)s?\b",
    re.IGNORECASE,
)
_MONEY_SIGN = re.compile(r"[$¥€£₩₹]|\b(?:USD|EUR|GBP|JPY)\b")
_ABOUT_MONEY = re.compile(
    r"(?i)^(?:constant |current |(?:19|20)\d\d )+| ?(?:/(?!(?-i:[A-Z]{3})|[$€£¥円])|\bper\b).*"
    r"| ?(?:税[込抜別]み?|\b(?:inc|ex)\w*\.? (?:vat|tax)\b)"
)
"""What does not change which money is meant: its year, what it is paid for, and tax."""
_NO_MONEY = ("ALL", "TOP", "CUP")
"""In a heading these are more often words than the codes of currencies."""
_RATE = re.compile(
    r"(?i)\bper\b|\b(?:for|top) 1|/ ?1(?!0+\)?$)"
    r"|[当あ]たり|[万千]人?対|以上|以下|未満|\b(?:over|under)\b|[<>]"
)


def read_unit(heading: str) -> Amount | None:
    """What 1 means under a narrowed heading: 人口(千人), "Weight (kg)", "Sales £m", price_usd.

    >>> read_unit("売上高(単位:百万円)")
    Amount(number=Decimal('1000000'), unit='円')
    """
    heading = _in_words(heading)
    found = [*filter(None, map(_one_unit, _asides(heading)))]
    found += _at_end(_BRACKETS.sub("", heading).strip())
    scales, units = (
        {each.number for each in found} - {1},
        [each.unit for each in found if each.unit],
    )
    if not found or len(scales) > 1 or _are_rivals(units):
        return None
    # Of "US$ (USD)" or "$ (CAD)", the one that names the currency.
    unit = max(units, key=lambda each: bool(currency_of(each, any_code=True)), default="")
    if heading.isupper() and any(
        unit.lower() in each for each in knowledge("values")["measures"].values()
    ):
        unit = unit.lower()  # WEIGHT (KG)
    return Amount(scales.pop() if scales else Decimal(1), unit)


def _are_rivals(units: list[str]) -> bool:
    """Of "(kg, lb)" or "(USD, EUR)", nothing says which a number is in."""
    codes = {currency_of(each, any_code=True) for each in units} - {"", None}
    return len(codes) > 1 or len({each.lower() for each in units if not _is_money(each)}) > 1


def speaks_of_scale(heading: str) -> bool:
    """Whether a heading seems to multiply its numbers, even if `read_unit` cannot say by what."""
    heading = _in_words(heading)
    if any(_MONEY_SIGN.search(each) and not _one_unit(each) for each in _asides(heading)):
        return True
    return bool(_SCALE_WORD.search(heading) and not _RATE.search(heading))


def _in_words(heading: str) -> str:
    """With priceUSD and price_usd as words, and 10³ as 1000."""
    heading = re.sub(r"_|(?<=[a-z]{3})(?=[A-Z])|(?<=[a-z]In)(?=[A-Z])", " ", heading)
    return _POWER.sub(lambda power: str(10 ** unicodedata.digit(power[1] or power[2])), heading)


def _asides(heading: str) -> list[str]:
    return [p for each in _BRACKETS.findall(heading) for p in re.split(r"[、・;]|,(?!000)", each)]


def _at_end(heading: str) -> list[Amount]:
    """Without brackets, the ends of "Check in" and "Vitamin G" are no units."""
    if _RATE.search(heading.replace(" / ", " ")):
        return []
    if " / " in heading and (level := _one_unit(heading.rpartition(" / ")[2])):
        return [level]
    words = re.split(",? ", heading)
    for start in range(len(words)):
        end = " ".join(words[start:])
        is_short = len(end) < (2 if start else 4) and end.isalpha()
        if not is_short and end.lower() != "in" and (unit := _one_unit(end)):
            return [unit]
    japanese = re.search(r"[十百千]?[万億千]円(?=(?:単位)?$)|(?<=[一-鿿])[a-z]{1,2}$", heading)
    return list(filter(None, [japanese and _one_unit(japanese[0])]))


@cache
def _scale() -> re.Pattern[str]:
    words = "|".join(sorted(knowledge("values")["scales"], key=len, reverse=True))
    return re.compile(rf"(?i)(?:(?:(?<!\d)(10+) ?)?({words})s?|(?<!\d)({_ZEROS})(?!\d))(?: of)?")


def _one_unit(words: str) -> Amount | None:
    unit, size = re.sub(r"(?i)^(?:単位 ?:? ?|units?: ?|in )", "", words.strip()), 1
    listed = knowledge("values")
    bare = _ABOUT_MONEY.sub("", unit)
    if bare != unit and (money := _one_unit(bare)) and _is_money(money.unit):
        return money
    if scale := _scale().search(unit):
        size = 10 ** (scale[1] or scale[3] or "").count("0")
        size *= listed["scales"][scale[2].lower()] if scale[2] else 1
        unit = (unit[: scale.start()] + unit[scale.end() :]).strip(" '’").removesuffix(" in")
    elif unit[:1] == "T" and unit[1:] in (
        "€",
        *entries("values", "currency-codes"),
    ):  # German: TEUR.
        unit, size = unit[1:], 1000
    else:
        for word, name in listed["short-scales"].items():
            beside = re.fullmatch(rf"(?i)(.+?) ?{word}\.?|{word} ?(.+)", unit)
            if beside and _is_money(sign := beside[1] or beside[2]) and not _is_money(unit):
                return Amount(Decimal(listed["scales"][name]), sign)
    lists = ("units", "japanese-units", "counters")
    is_known = _is_money(unit) or any(unit.lower() in entries("values", each) for each in lists)
    is_known |= len(unit) > 1 and unit.lower() in listed["small-change"]
    return Amount(Decimal(size), unit) if is_known or (scale and not unit) else None


def _is_money(sign: str) -> bool:
    return sign not in _NO_MONEY and currency_of(sign, any_code=True) is not None
