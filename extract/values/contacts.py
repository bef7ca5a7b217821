"""Where to find something: telephone numbers, postal codes and coordinates, each in one form."""

import re
from decimal import Decimal

from .numbers import EXPONENT
from .spelling import DASHES

_DASH = f"[{DASHES}]"
_ANGLE = re.compile(
    r"(?P<before>[北南]緯|[東西]経|[NSEW])? ?(?P<degrees>[-+−]?\d{1,3}(?:[.,]\d+)?) ?"
    r"(?:[°度] ?(?:(?P<minutes>\d\d?(?:\.\d+)?) ?['′’分] ?"
    r"(?:(?P<seconds>\d\d?(?:\.\d+)?) ?(?:[\"”秒]|′′|'') ?)?)?)?(?P<after>[NSEW])?"
)
_PAIR = re.compile(r"(.+?[NS]),? ?(.+[EW])|(.+?),? ?([東西]経.+)|([^ ,]+)(?:, ?| )([^ ,]+)")


def read_telephone(form: str, *, in_japan: bool = False) -> str | None:
    """A number as groups of digits between hyphens: Japan's and America's as they dial them.

    Bare digits are grouped only `in_japan`, or after +81.

    >>> [read_telephone(form) for form in ("(087)839-2011", "+81 3 1234 5678", "415.555.0100")]
    ['087-839-2011', '03-1234-5678', '415-555-0100']
    """
    number = re.sub(r"(?i)^(?:tel|fax|phone|電話)[.:]? ?|\(0\)| ?\((?:代|代表|直通)\)$", "", form)
    groups = re.findall("[0-9]+", number)
    digits = "".join(groups)
    if not re.fullmatch(rf"\+?[{DASHES}0-9 .()]+", number) or not 3 <= len(digits) <= 15:
        return None
    if number.startswith("+81"):
        return _as_in_japan(f"+{digits}")
    if in_japan and len(groups) < 3 and len(digits) >= 9:
        # A spreadsheet that took the number for a quantity has dropped its first zero.
        return _as_in_japan(digits if digits[0] == "0" else f"0{digits}") or "-".join(groups)
    if number.startswith(("+1", "1")) and len(digits) == 11 and (groups[1:] or number[0] == "+"):
        return f"{digits[1:4]}-{digits[4:7]}-{digits[7:]}"
    return "+" * number.startswith("+") + "-".join(groups)


def _as_in_japan(digits: str) -> str | None:
    import phonenumbers  # An area code has two to five digits, and only a table knows which.

    try:
        number = phonenumbers.parse(digits, "JP")
    except phonenumbers.NumberParseException:
        return None
    if number.country_code != 81 or not phonenumbers.is_valid_number(number):
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)


def postal_code(form: str, *, in_japan: bool = False) -> str:
    """A Japanese code as 760-8571, and any other as it is."""
    match = re.fullmatch(rf"(〒 ?)?([0-9]{{3}})({_DASH})?([0-9]{{4}})", form)
    return f"{match[2]}-{match[4]}" if match and (in_japan or match[1] or match[3]) else form


def read_angle(form: str, most: int = 180) -> Decimal | None:
    """A latitude or a longitude in decimal degrees.

    >>> read_angle("西経63度30分36秒")
    Decimal('-63.51')
    """
    match = _ANGLE.fullmatch(f"{Decimal(form):f}" if EXPONENT.fullmatch(form) else form)
    if not match:
        return None
    angle = Decimal(match["degrees"].replace(",", ".").replace("−", "-"))
    if match["minutes"]:
        part = Decimal(match["minutes"]) / 60 + Decimal(match["seconds"] or 0) / 3600
        angle = Decimal(f"{round(abs(angle) + part, 6).normalize():f}").copy_sign(angle)
    if (match["before"] or match["after"] or "N")[0] in "南西SW":
        angle = -abs(angle)
    return angle if abs(angle) <= most else None


def read_coordinates(form: str) -> tuple[Decimal, Decimal] | None:
    """A latitude and a longitude. WKT's POINT gives the longitude first."""
    point = re.fullmatch(r"(?i)point ?\((\S+) (\S+)\)", form)
    pair = _PAIR.fullmatch(f"{point[2]} {point[1]}" if point else form.strip("()[]"))
    if not pair:
        return None
    north, east = filter(None, pair.groups())
    latitude, longitude = read_angle(north, 90), read_angle(east)
    return None if latitude is None or longitude is None else (latitude, longitude)
