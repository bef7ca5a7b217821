"""The limit on how deeply RDF may nest.

The parsers are compiled and recurse, so past some depth they end the process and raise nothing.
Turtle's brackets and lists need no limit, and libxml2 has its own for RDF/XML.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from pyoxigraph import RdfFormat

MAX_NESTING = 128

_STRING = rb'"(?:[^"\\]|\\.)*+"?'
_JSON = re.compile(_STRING + rb"|([\[{])|([\]}])", re.DOTALL)
_TURTLE = re.compile(
    rb"""(<<)|(>>)|<[^>]*+>?|\#[^\r\n]*+|\\.
    |"{3}(?:[^"\\]|\\.|"(?!""))*+(?:"{3})?|'{3}(?:[^'\\]|\\.|'(?!''))*+(?:'{3})?
    |'(?:[^'\\]|\\.)*+'?|"""
    + _STRING,
    re.DOTALL | re.VERBOSE,
)
_FUNCTIONAL = re.compile(_STRING + rb"|<[^>]*+>?|#[^\r\n]*+|(\()|(\))", re.DOTALL)


def too_deep() -> SyntaxError:
    return SyntaxError(f"it is nested deeper than the limit of {MAX_NESTING}")


def check_nesting(data: bytes | str, syntax: RdfFormat) -> None:
    """Raise `SyntaxError` if the text nests too deeply to be given to the parser."""
    data = data.encode(errors="replace") if isinstance(data, str) else data
    if syntax == RdfFormat.JSON_LD:
        _check_brackets(data, _JSON, data.count(b"{") + data.count(b"["))
        with suppress(ValueError):  # The parser will say on which line it is broken.
            json.loads(data.decode(errors="replace"), object_hook=_check_terms, strict=False)
    elif syntax != RdfFormat.RDF_XML:
        _check_brackets(data, _TURTLE, data.count(b"<<"))


def check_parentheses(data: bytes) -> None:
    """As `check_nesting`, for OWL's functional syntax."""
    _check_brackets(data, _FUNCTIONAL, data.count(b"("))


def _check_brackets(data: bytes, tokens: re.Pattern[bytes], opened: int) -> None:
    """The pattern's first group opens a level, and its second closes one."""
    if opened > MAX_NESTING:
        steps = (3 - 2 * token.lastindex for token in tokens.finditer(data) if token.lastindex)
        if any(depth > MAX_NESTING for depth in accumulate(steps)):
            raise too_deep()


def _check_terms(context: dict[str, Any]) -> None:
    """A context's terms can be defined by one another, which is nesting with no brackets."""
    if len(context) <= MAX_NESTING:
        return
    needs = {term: {*_mentioned(term, meaning)} - {term} for term, meaning in context.items()}
    for depth in range(MAX_NESTING):
        waiting = {term: each for term, each in needs.items() if not needs.keys().isdisjoint(each)}
        # Too few are left to make a chain of the limit's length.
        if len(waiting) <= MAX_NESTING - depth:
            return
        needs = waiting
    raise too_deep()


def _mentioned(term: str, meaning: Any) -> Iterator[str]:
    parts = meaning if isinstance(meaning, dict) else {"@id": meaning}
    for name in (term, *map(parts.get, ("@id", "@type", "@reverse", "@index"))):
        if isinstance(name, str):
            yield from (name, name.partition(":")[0])
