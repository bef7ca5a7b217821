"""Telephone numbers and postal codes, each in one form."""

import re

from .spelling import DASHES

_LONGEST_NATIONAL = 12
"""More digits with no country code are two numbers."""
_UNCLEAR = re.compile(
    r"^\d+\.\d+$|^-|\d-\d{4}(?: \d+-\d|[ (]+\d{1,4}\)?$)|\(\d+\)$|^\+(?!81)\d+[- ]?\(0"
)
"""A quantity that a spreadsheet made, two numbers, an extension, or a trunk code."""


def read_telephone(form: str, *, in_japan: bool = False, lost_zero: bool = False) -> str | None:
    """A number as groups of digits between hyphens, with its country code if it has one.

    Bare digits are grouped only `in_japan`, or after +81. With `lost_zero`, a spreadsheet took
    them for a quantity.

    >>> [read_telephone(form) for form in ("(087)839-2011", "+81312345678", "415.555.0100")]
    ['087-839-2011', '+81-3-1234-5678', '415-555-0100']
    """
    number = re.sub(r"^\((\+\d+)\) ?", r"\1 ", form)
    number = re.sub(r"^((?:\+|00)(?!39)\d+[- ]?)\(0\)", r"\1 ", number)  # Italy's 0 is dialled.
    groups = re.findall("[0-9]+", number)
    digits, plus = "".join(groups), "+" * number.startswith("+")
    longest = 15 if number.startswith(("+", "00", "01")) else _LONGEST_NATIONAL
    if not re.fullmatch(rf"\+?[{DASHES}0-9 .()]+", number) or not 3 <= len(digits) <= longest:
        return None
    if _UNCLEAR.search(number):
        return None
    if number.startswith("+81") and (national := _as_in_japan(f"+{digits}")):
        return f"+81-{national[1:]}"
    if in_japan and not plus and len(groups) < 3 and (lost_zero or digits[0] == "0"):
        return _as_in_japan("0" * lost_zero + digits) or "-".join(groups)
    return plus + "-".join(groups)


def have_lost_zeros(forms: list[str]) -> bool:
    """Whether a column is Japanese numbers without their first zeros.

    8085550123 may as well be in Honolulu, so only the nine digits of a fixed line show it.
    """
    bare = [form for form in forms if form.isascii() and form.isdigit()]
    return 9 in map(len, bare) and all(f[0] != "0" and _as_in_japan(f"0{f}") for f in bare)


def _as_in_japan(digits: str) -> str | None:
    import phonenumbers  # An area code has two to five digits, and only a table knows which.

    try:
        number = phonenumbers.parse(digits, "JP")
    except phonenumbers.NumberParseException:
        return None
    if number.country_code != 81 or not phonenumbers.is_valid_number(number):
        return None
    national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    return national if digits[0] == "+" or national.replace("-", "") == digits else None


def postal_code(form: str, *, in_japan: bool = False) -> str:
    """A Japanese code as 760-8571, and any other as it is."""
    match = re.fullmatch(rf"(〒 ?)?([0-9]{{3}})(?:([{DASHES}])| )?([0-9]{{4}})(?:\.0)?", form)
    return f"{match[2]}-{match[4]}" if match and (in_japan or match[1] or match[3]) else form
