"""The `kh:` query functions, which read a value as it was typed.

A value that cannot be read is an error in SPARQL's sense: BIND leaves its variable unbound, and
FILTER drops the row.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from pyoxigraph import Literal, NamedNode, Triple

from ..extract.rdf.terms import KH, XSD, Term
from ..extract.values.dates import first_year, read_known_date
from ..extract.values.numbers import mark_by_money, read_quantity, with_point
from ..extract.values.spelling import AmbiguousError, narrowed

_LONGEST = 200
_AS_OF = re.compile(r" ?\((?:[^()]*年[^()]*|[12]\d{3})\)$")
_COUNTED = re.compile(r"(?<=\d) (?!\w*(?:illion|thousand|hundred|dozen|lakh|crore))[a-z]{2,}s$")
"""Any plural is a unit here, since the function drops it: 12 goats."""


def _year(form: str) -> Literal | None:
    year = first_year(form)
    return Literal(year) if year else None


def _date(form: str) -> Literal | None:
    """A year or a month gives its first day, since SPARQL compares no gYear with a date."""
    written = read_known_date(form)
    date = written and written.certain
    if not written or not date or date.day != written.day:
        return None
    return Literal(f"{date.year:04}-{date.month or 1:02}-{date.day or 1:02}", datatype=XSD("date"))


def _number(form: str) -> Literal | None:
    form = with_point(_AS_OF.sub("", form.removeprefix("約")), mark_by_money(form))
    amount = read_quantity(form.lstrip("0") or "0" if form.isdigit() else _COUNTED.sub("", form))
    if amount is None:
        return None
    if amount.number == int(amount.number):
        return Literal(str(int(amount.number)), datatype=XSD("integer"))
    return Literal(f"{amount.number:f}", datatype=XSD("decimal"))


def _of_one_literal(read: Callable[[str], Literal | None]) -> Callable[..., Literal | None]:
    @lru_cache(10_000)
    def function(*terms: object) -> Literal | None:
        match terms:
            case [Literal(value=text)] if len(text) <= _LONGEST:
                with suppress(AmbiguousError):
                    return read(narrowed(text))
        return None

    return function


FUNCTIONS: dict[NamedNode, Callable[..., Term | Triple | None]] = {
    KH("year"): _of_one_literal(_year),
    KH("date"): _of_one_literal(_date),
    KH("number"): _of_one_literal(_number),
}
