"""Several values in one cell."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from ..extract.values.names import is_person, kind_of_name

SEPARATOR = r"[;；|｜、\n]|\s[/／]\s"

_BRACKETED = r"\([^()]*\)|（[^（）]*）|「[^「」]*」|&#?\w+;|\[[^\[\]]*\]|\"[^\"]*\"|“[^“”]*”"
_COMMA = r"[,，](?!\d{3}(?!\d))"
_ONE_PHRASE = re.compile(
    r"--|, ?(?:ca?\. ?|[bd]\. )?\d{3,4}\??[-–]|, (?:Inc|Ltd|Jr|Sr|The)\b\.?$|\b(?:of|the)$"
)
"""What shows that a comma is inside a term: "World War, 1939-1945", "Korea, Republic of"."""
_AREAS = ("country", "region")
_AND = re.compile(r"(?:^| )(?:and|&) ")


def split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces, start = [], 0
    for match in re.finditer(f"{_BRACKETED}|({separator})", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def word_splitter(
    texts: Collection[str], *, has_lists: bool, are_headings: bool
) -> Callable[[str], list[str]]:
    """What parts the keywords, genres or subjects of one column.

    Where it has another separator, its commas belong to its terms: "Moscow, Idaho; parks". Subject
    headings are often inverted, as "Cookery, French" is, so their commas need more evidence.
    """
    whole = "\0".join(texts)
    if has_lists or not re.search(_COMMA, whole) or re.search("[;；|｜、\n]", whole):
        return lambda text: split_outside_brackets(text, SEPARATOR) or [text]
    lists = {text: split_outside_brackets(text, f"{SEPARATOR}|{_COMMA}") for text in texts}
    uses = Counter(piece for pieces in lists.values() for piece in set(pieces))
    has_long = any(len(p) > 3 and not _ONE_PHRASE.search(text) for text, p in lists.items())

    def split(text: str) -> list[str]:
        pieces = lists.get(text) or split_outside_brackets(text, f"{SEPARATOR}|{_COMMA}")
        if len(pieces) < 2 or _ONE_PHRASE.search(text):
            return split_outside_brackets(text, SEPARATOR) or [text]
        # What follows a comma is a term, if it also stands alone, or often among keywords.
        if all(each in lists or (uses[each] > 1 and not are_headings) for each in pieces[1:]):
            return pieces
        if len(pieces) > 2:
            return [text] if pieces[-1].startswith(("and ", "& ")) else pieces
        is_place = [kind_of_name(each) in _AREAS for each in pieces] == [False, True]
        is_phrase = _AND.search(pieces[1]) or (are_headings and text[0].isupper())
        return [text] if is_place or is_person(text) or (is_phrase and not has_long) else pieces

    return split
