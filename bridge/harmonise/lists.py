"""Several values in one cell."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection

from ..extract.values.names import is_person, kind_of_name
from .target import listed

SEPARATOR = r"[;；|｜、\n]|\s[/／]\s"

_BRACKETED = r"\([^()]*\)|（[^（）]*）|「[^「」]*」|&#?\w+;|\[[^\[\]]*\]|\"[^\"]*\"|“[^“”]*”"
_BRACED = r"\{[^{}]*\}"
_LOCANTS = r"\b\d\d?(?:,\d\d?){1,7}(?=[- ]\w)|\bN,N\b"
"""A comma within a word: 1,2-dichloroethane, 1,5 l."""
_COMMA = r"[,，](?!\d{3}(?!\d))(?!(?<=Korea,) (?:South|North)| [\w'. ]{0,30}\bof(?: the)?(?:,|$))"
"""One that parts terms, unlike those of 1,000, "Korea, South" and "Congo, Republic of the"."""
_ONE_PHRASE = re.compile(
    r"--| > |, ?(?:ca?\. ?|[bd]\. )?\d{3,4}\??[-–]|, (?:Inc|Ltd|Jr|Sr|The)\b\.?$|\b(?:of|the)$"
)
"""What shows that a comma is inside a term: "World War, 1939-1945", "Korea, Republic of"."""
_QUOTED = r"""(?:"[^"\\]*(?:\\["\\u][^"\\]*)*"|'[^'\\]*')"""
_LITERAL = re.compile(rf"\[ *(?:{_QUOTED}(?:, *{_QUOTED})*)? *\]")
_AREAS = ("country", "region")
_AND = re.compile(r"(?:^| )(?:and|&) ")


def split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces, start = [], 0
    for match in re.finditer(f"{_BRACKETED}|{_BRACED}|{_LOCANTS}|({separator})", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def _is_listed_whole(text: str) -> bool:
    return re.sub("[、，,] ?", ",", text) in listed("whole-terms")


def _split_plainly(text: str) -> list[str]:
    return [text] if _is_listed_whole(text) else split_outside_brackets(text, SEPARATOR) or [text]


def items_of(text: str) -> list[str] | None:
    """The items of a list as JSON, Python or PostgreSQL writes it: ['a', 'b'], {a,b}."""
    if re.fullmatch(r"\{[\w-]+(?:,[\w-]+)+\}", text):
        return text[1:-1].split(",")
    if not _LITERAL.fullmatch(text):
        return None
    try:
        items = json.loads(text)
    except ValueError:
        items = [each[1:-1] for each in re.findall(_QUOTED, text)]
    return [each.strip() for each in items if each.strip()]


def word_splitter(
    texts: Collection[str], *, has_lists: bool, are_headings: bool
) -> Callable[[str], list[str]]:
    """What parts the keywords, genres or subjects of one column.

    Where it has another separator, its commas belong to its terms: "Moscow, Idaho; parks". Subject
    headings are often inverted, as "Cookery, French" is, so their commas need more evidence.
    """
    whole = "\0".join(texts)
    if "\n" in whole and re.search(r",\s*\n", whole):  # Its lines are only wrapped.
        unwrapped = {text: " ".join(text.split()) if "," in text else text for text in texts}
        inner = word_splitter(unwrapped.values(), has_lists=has_lists, are_headings=are_headings)
        return lambda text: inner(unwrapped.get(text, text))
    if has_lists or not re.search(_COMMA, whole) or re.search("[;；|｜、\n]", whole):
        return _split_plainly
    lists = {text: split_outside_brackets(text, f"{SEPARATOR}|{_COMMA}") for text in texts}
    uses = Counter(piece for pieces in lists.values() for piece in set(pieces))
    has_long = any(len(p) > 3 and not _ONE_PHRASE.search(text) for text, p in lists.items())

    def split(text: str) -> list[str]:
        pieces = lists.get(text) or split_outside_brackets(text, f"{SEPARATOR}|{_COMMA}")
        if len(pieces) < 2 or _ONE_PHRASE.search(text) or _is_listed_whole(text):
            return _split_plainly(text)
        # What follows a comma is a term, if it also stands alone, or often among keywords.
        if all(each in lists or (uses[each] > 1 and not are_headings) for each in pieces[1:]):
            return pieces
        if len(pieces) > 2:
            return [text] if pieces[-1].startswith(("and ", "& ")) else pieces
        is_place = [kind_of_name(each) in _AREAS for each in pieces] == [False, True]
        is_phrase = _AND.search(pieces[1]) or (are_headings and text[0].isupper())
        return [text] if is_place or is_person(text) or (is_phrase and not has_long) else pieces

    return split
