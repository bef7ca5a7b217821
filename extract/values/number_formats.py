"""What a workbook's number format says of a cell, beyond its number."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from .numbers import currency_of, is_unit, read_quantity
from .spelling import by_word, narrowed
from .units import speaks_of_scale

_LOCAL_SIGN = re.compile(r"\[\$([$¥￥])-0*([\w-]+)\]")
_PIECE = re.compile(r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\[[^\]]*\]|[_*].|\\(.)|(General|.)')


class NumberFormat(NamedTuple):
    """A unit or a sign of money, and the decimals, that a format shows."""

    before: str = ""
    after: str = ""
    decimals: int = 0

    def shown(self, number: Decimal) -> str:
        """The number with its unit. It is never rounded, and a fraction keeps its last zeros."""
        is_padded = 0 < -int(number.as_tuple().exponent) < self.decimals
        digits = f"{abs(number):.{self.decimals}f}" if is_padded else f"{abs(number):f}"
        return f"{'-' * (number < 0)}{self.before}{digits}{self.after}"


@lru_cache(maxsize=256)
def read_number_format(format: str) -> NumberFormat:
    """
    >>> read_number_format('[$€-407]#,##0.00').shown(Decimal("25.5"))
    '€25.50'
    """
    literals, digits = ["", ""], ""
    format = _LOCAL_SIGN.sub(
        lambda m: f"[${by_word('locales').get(m[2].lower(), '')}{m[1]}]", format
    )
    for *literal, code in _PIECE.findall(format.partition(";")[0]):
        if code and (code in "0#?,.E+" or code == "General") and not literals[1].strip():
            digits += code
        elif code.isascii() and code.isalnum():  # A date, or digits in several groups.
            return NumberFormat()
        else:
            literals[bool(digits)] += "".join(literal) + code
    if not digits or digits.endswith(",") or "E" in digits:  # #,##0,"千円" shows thousands.
        return NumberFormat()
    before, after = map(narrowed, literals)
    before = before if currency_of(before, any_code=True) is not None else ""
    spaced = f"{' ' * after.isascii()}{after}"
    is_read = any(read_quantity(f"{sign}1{spaced}") for sign in ("", before))
    is_kept = after not in ("", "%") and (is_read or is_unit(after) or speaks_of_scale(after))
    return NumberFormat(before, spaced if is_kept else "", digits.partition(".")[2].count("0"))
