"""The unit and the scale that a heading gives to its numbers."""

import re
from decimal import Decimal
from functools import cache

from ...data import knowledge
from .numbers import Amount, currency_of
from .spelling import entries

_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_ZEROS = r"(?:[x×*] ?)?1?0?0?(?:[,'’]?000)+(?:'?s)?"
_SCALE_WORD = re.compile(
    r"(?<![\d.])(?:1?[,'’]?000)(?!\d)|\b(?:thousand|[mb]illion|trillion|lakh|crore|mn|bn|mln|mio)s?\b"
    r"|[百千万億兆][円人件台個冊部戸トド株]|(?:×|\bx) ?10|\((?:10+ ?)?k\)|\(10+ [^\d()]+\)",
    re.IGNORECASE,
)
_RATE = re.compile(
    r"(?i)\bper\b|/ ?1|[当あ]たり|[万千]人?対|以上|以下|未満|\b(?:over|under)\b|[<>]"
)


def read_unit(heading: str) -> Amount | None:
    """What 1 means under a narrowed heading: 人口(千人), "Weight (kg)", "Sales £m", price_usd.

    >>> read_unit("売上高(単位:百万円)")
    Amount(number=Decimal('1000000'), unit='円')
    """
    said = [p for each in _BRACKETS.findall(heading) for p in re.split(r"[、・;]|,(?!000)", each)]
    found = [*filter(None, map(_one_unit, said)), *_at_end(_BRACKETS.sub("", heading).strip())]
    scales, units = (
        {each.number for each in found} - {1},
        [each.unit for each in found if each.unit],
    )
    if not found or len(scales) > 1:
        return None
    # Of "US$ (USD)" or "$ (CAD)", the one that names the currency.
    unit = max(units, key=lambda each: bool(currency_of(each, any_code=True)), default="")
    if heading.isupper() and any(
        unit.lower() in each for each in knowledge("values")["measures"].values()
    ):
        unit = unit.lower()  # WEIGHT (KG)
    return Amount(scales.pop() if scales else Decimal(1), unit)


def speaks_of_scale(heading: str) -> bool:
    """Whether a heading seems to multiply its numbers, even if `read_unit` cannot say by what."""
    return bool(_SCALE_WORD.search(heading) and not _RATE.search(heading))


def _at_end(heading: str) -> list[Amount]:
    """Without brackets, the ends of "Check in" and "Vitamin G" are no units."""
    if _RATE.search(heading.replace(" / ", " ")):
        return []
    if " / " in heading and (level := _one_unit(heading.rpartition(" / ")[2])):
        return [level]
    words = re.split(r",? |_", heading)
    for start in range(len(words)):
        end = " ".join(words[start:])
        is_short = len(end) < (2 if start else 4) and end.isalpha()
        if not is_short and end.lower() != "in" and (unit := _one_unit(end)):
            return [unit]
    japanese = re.search(r"[十百千]?[万億千]円$", heading)
    return list(filter(None, [japanese and _one_unit(japanese[0])]))


@cache
def _scale() -> re.Pattern[str]:
    words = "|".join(sorted(knowledge("values")["scales"], key=len, reverse=True))
    return re.compile(rf"(?i)(?:({words})s?|(?<!\d)({_ZEROS})(?!\d))(?: of)?")


def _one_unit(words: str) -> Amount | None:
    unit, size = re.sub(r"(?i)^(?:単位 ?:? ?|units?: ?|in )", "", words.strip()), 1
    listed = knowledge("values")
    if scale := _scale().search(unit):
        size = listed["scales"][scale[1].lower()] if scale[1] else 10 ** scale[2].count("0")
        unit = (unit[: scale.start()] + unit[scale.end() :]).strip(" '’").removesuffix(" in")
    elif unit[:1] == "T" and unit[1:] in entries("values", "currency-codes"):  # German: TEUR.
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
    return currency_of(sign, any_code=True) is not None
