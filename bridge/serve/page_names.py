"""Letting FROM name a stored page as search and the site show it, which may be a relative path."""

import re
from collections.abc import Callable, Mapping

_FROM = re.compile(r"(\bFROM\s+(?:NAMED\s+)?)<([^<>\n]+)>", re.IGNORECASE)


def with_bases(query: str, documents: Callable[[], Mapping[str, str]]) -> str:
    """The query, with the name of each page's graphs in place of the page's own name.

    >>> with_bases("ASK FROM <my books.csv> {}", lambda: {"file:///my%20books.csv": "my books.csv"})
    'ASK FROM <file:///my%20books.csv> {}'
    """
    bases = {name: base for base, name in documents().items()} if _FROM.search(query) else {}
    return _FROM.sub(lambda found: f"{found[1]}<{bases.get(found[2], found[2])}>", query)
