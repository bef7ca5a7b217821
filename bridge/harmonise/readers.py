"""For each form of value, how a column of it is read."""

import re
from collections.abc import Callable
from decimal import Decimal
from itertools import chain

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.values import telephones
from ..extract.values.coordinates import LATITUDE, LONGITUDE, coordinate_readings, read_angle
from ..extract.values.numbers import currency_of
from ..extract.values.spelling import DASHES, AmbiguousError, entries, narrowed
from .amounts import amount, duration, rating
from .column_reader import ColumnToRead, Placed, Reader
from .credits import credited
from .lists import items_of, word_splitter
from .model import Column
from .moments import days, hours, moment, year
from .target import listed

_BEFORE_NEXT_AREA = re.compile(r"\s+[/:;=]$")
"""What a catalogue's field ends in, to lead to the next: "Lost piers /"."""
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?![\d-])")
_BESIDE_ISBNS = re.compile(r"(?i)(?:(?:urn:)?isbn(?:-?1[03])?|[ ,、;:/|])*")
_ROUNDED = r"\d\.\d+E\+\d\d"
_OWN_LABELS = {"telephone": "tel|phone|電話番号|電話|☎|'", "faxNumber": "fax"}


def _each(given: ColumnToRead, split: Callable[[str], list[str]]) -> Callable[[str], Placed]:
    return lambda text: [(given.column, piece) for piece in split(text)]


def _listed(given: ColumnToRead, split: Callable[[str], list[str]]) -> Callable[[str], Placed]:
    """As `_each`, where a program may have written the whole list."""
    return _each(given, lambda text: split(text) if (items := items_of(text)) is None else items)


def text(given: ColumnToRead) -> Reader:
    return Reader(lambda text: [(given.column, text)], "")


def name(given: ColumnToRead) -> Reader:
    is_catalogued = re.search(r"\s[/:;=]\0", "\0".join((*given.texts, "")))
    read = _each(given, lambda text: [_BEFORE_NEXT_AREA.sub("", text)])
    return Reader(read, "(?!)" if is_catalogued else "")


def code(given: ColumnToRead) -> Reader:
    read = given.one_value(lambda form: None if re.fullmatch(_ROUNDED, form) else form)
    return Reader(read, f"(?!{_ROUNDED}$)[!-~]*", "a spreadsheet has rounded {}")


def isbn(given: ColumnToRead) -> Reader:
    def read(text: str) -> Placed | None:
        form = re.sub(f"[{DASHES}]", "-", narrowed(text)).removesuffix(".0")
        numbers = [re.sub("[- ]", "", each).upper() for each in _ISBN.findall(form)]
        is_all = numbers and _BESIDE_ISBNS.fullmatch(_ISBN.sub("", form))
        return [(given.column, each) for each in numbers] if is_all else None

    return Reader(read, "[0-9]*", "{} is not just an ISBN")


def links(given: ColumnToRead) -> Reader:
    split = re.compile(r"[\s|;,、]+(?=https?://)").split
    return Reader(_listed(given, split), r"[^\s|;,、\[]*")


def emails(given: ColumnToRead) -> Reader:
    def split(text: str) -> list[str]:
        found = [each.removeprefix("mailto:") for each in re.split("[ ;,、]+", narrowed(text))]
        return found if all(re.fullmatch(r"[^@<>]+@[\w.-]+", each) for each in found) else [text]

    return Reader(_listed(given, split), r"(?a)[\w.+@-]*")


def words(given: ColumnToRead) -> Reader:
    are_headings = given.column.term in listed("subjects")
    split = word_splitter(given.texts, has_lists=given.has_lists, are_headings=are_headings)
    return Reader(_listed(given, split), r"[\w -]*")


def names(given: ColumnToRead) -> Reader:
    column, target = given.column, given.target
    with_roles = column.term in listed("makers")

    def home(role: str) -> Column | None:
        if role == column.term or (role == "author" and column.term == "creator"):
            return column
        term = target.nearest([SCHEMA + role]) or target.find(role, "property")
        return column.beside(term) if term else None

    homes = {role: home(role) for role in knowledge("records")["roles"]} if with_roles else {}

    def read(text: str) -> Placed | None:
        placed: Placed = []
        bare = _BEFORE_NEXT_AREA.sub("", text).removesuffix(",") or text
        if (items := items_of(text)) == []:
            return []
        credits = (credited(each, with_roles=with_roles) for each in items or [bare])
        for each_name, roles in chain.from_iterable(credits):
            for each in [homes[role] for role in roles] or [column]:
                if each is None:
                    return None
                placed.append((each, each_name))
        return placed or [(column, text)]

    clean = r"(?a)(?!.*\b(?:and|[Bb]y) )[\w .'-]*"
    return Reader(read, clean, "the target has no term for the role in {}")


def telephone(given: ColumnToRead) -> Reader:
    # Under Telephone, "FAX 03-1234-5678" must keep its word.
    label = re.compile(rf"(?i)^(?:{_OWN_LABELS.get(given.column.term, 'tel')})[.:]? ?")
    clean = re.compile(r"[0-9]{1,5}-[0-9]{1,4}-[0-9]{1,4}")
    unclean = [narrowed(each) for each in given.texts if not clean.fullmatch(each)]
    in_japan = bool(unclean) and given.conventions.in_japan
    lost_zero = in_japan and telephones.have_lost_zeros(unclean)

    def number(text: str) -> str | None:
        form = label.sub("", narrowed(text))
        is_short = lost_zero and form.isdigit()
        return telephones.read_telephone(form, in_japan=in_japan, lost_zero=is_short)

    def read(text: str) -> Placed | None:
        numbers = list(map(number, re.split(r"[,、;/|\n]", text)))
        if not all(numbers):
            return None
        if len(numbers) > 1 and min(len(str(each)) for each in numbers) <= len("839-2011"):
            raise AmbiguousError(f"{text!r} has a number that may be only an ending")
        return [(given.column, str(each)) for each in numbers]

    return Reader(read, clean.pattern, "{} is more than a telephone number")


def postal_code(given: ColumnToRead) -> Reader:
    def read(form: str) -> str:
        is_bare = bool(re.fullmatch(r"[\d .]{7,9}", form))
        return telephones.postal_code(form, in_japan=is_bare and given.conventions.in_japan)

    return Reader(given.one_value(read))


def latitude(given: ColumnToRead) -> Reader:
    read = given.one_value(lambda form: read_angle(form, LATITUDE))
    return Reader(read, r"-?[1-8]?[0-9]\.[0-9]+", "{} is no latitude", Decimal)


def longitude(given: ColumnToRead) -> Reader:
    read = given.one_value(lambda form: read_angle(form, LONGITUDE))
    return Reader(read, r"-?(?:1[0-7]|[1-9])?[0-9]\.[0-9]+", "{} is no longitude", Decimal)


def coordinates(given: ColumnToRead) -> Reader:
    axes = [given.column.beside(SCHEMA + each) for each in ("latitude", "longitude")]
    forms = list(map(narrowed, given.texts))
    headed = given.conventions.is_longitude_first(given.source.heading, forms)

    def read(text: str) -> Placed | None:
        form = narrowed(text)
        readings = coordinate_readings(form)
        order = False if re.search("(?i)^geo:|lat|緯度", form) else headed
        if len(readings) == 1 and (order is None or re.search(r"[NSEW]|(?i:point)|[北南]緯", form)):
            [pair] = readings.values()
        elif order is not None and order in readings:
            pair = readings[order]
        elif readings:
            raise AmbiguousError(f"{form!r} may have the latitude or the longitude first")
        else:
            return None
        return list(zip(axes, pair, strict=True))

    return Reader(read, doubt="{} is no latitude and longitude")


def flag(given: ColumnToRead) -> Reader:
    yes, no = entries("values", "yes") | {"1", "1.0"}, entries("values", "no") | {"0", "0.0"}
    said, denied = (
        bool(re.search(words, given.source.heading, re.IGNORECASE))
        for words in knowledge("records")["polarity"].get(given.column.term, ["", "(?!)"])
    )
    if denied:
        yes, no = (frozenset(), frozenset()) if said else (no, yes)
    if given.column.term == "isAccessibleForFree":
        yes, no = yes | entries("values", "free"), no | {"有料", "paid"}
    answers = dict.fromkeys(yes, True) | dict.fromkeys(no, False)
    read = given.one_value(lambda form: answers.get(form.lower()))
    return Reader(read, doubt="{} is neither yes nor no")


def currency(given: ColumnToRead) -> Reader:
    def read(form: str) -> str | None:
        is_shared = form == "¥" and given.conventions.has_yuan
        sign = form.upper() if form.islower() and form.isascii() else form
        return None if is_shared else currency_of(sign, any_code=True) or None

    return Reader(given.one_value(read), doubt="{} is not one known currency")


READERS: dict[str, Callable[[ColumnToRead], Reader]] = {
    each.__name__: each
    for each in (
        *(text, name, code, isbn, links, words, names, telephone, postal_code, latitude, longitude),
        *(emails, coordinates, flag, currency, days, hours, moment, year, duration, amount, rating),
    )
}
