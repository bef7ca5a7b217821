"""Letting a query name a stored page as the site shows it, which may be by a relative path."""

import re
from collections.abc import Callable, Mapping

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_KEYWORD = r"(?<![\w?$:/#])(?i:FROM(?:\s+NAMED)?|GRAPH)\b"
_IN_ROUND_BRACKETS = re.compile(r"\bWHERE\s*\(", re.IGNORECASE)


def with_bases(query: str, documents: Callable[[], Mapping[str, str]]) -> str:
    """The query, with the name of each page's graphs in place of the page's own name.

    RDQL and SquishQL take a list of pages, and SquishQL needs no brackets.

    >>> pages = {"file:///my%20books.csv": "my books.csv", "file:///a.csv": "a.csv"}
    >>> with_bases("ASK FROM <my books.csv> { ?s ?p 'from a.csv' }", lambda: pages)
    "ASK FROM <file:///my%20books.csv> { ?s ?p 'from a.csv' }"
    >>> with_bases("SELECT ?s FROM a.csv, my books.csv WHERE (?p ?s ?o)", lambda: pages)
    'SELECT ?s FROM file:///a.csv, file:///my%20books.csv WHERE (?p ?s ?o)'
    """
    if not re.search(_KEYWORD, query):
        return query
    bases = {name: base for base, name in documents().items() if name in query}
    bare = (f"{re.escape(name)}(?![^\\s,{{])" for name in sorted(bases, key=len, reverse=True))
    page = re.compile("|".join([r"<[^<>\n]+>", *bare, r"\w+:/[^\s,]+"]))

    def based(found: re.Match[str]) -> str:
        is_bracketed = found[0].startswith("<")
        if (base := bases.get(found[0][1:-1] if is_bracketed else found[0])) is None:
            return found[0]
        # A bare name stays bare, since that is what tells SquishQL from RDQL.
        return f"<{base}>" if is_bracketed or not _IN_ROUND_BRACKETS.search(query) else base

    def clause(found: re.Match[str]) -> str:
        return found[1] + page.sub(based, found[2]) if found[1] else found[0]

    return re.sub(rf"{_STRING}|({_KEYWORD})((?:[\s,]*(?:{page.pattern}))+)", clause, query)
