"""IRIs and language tags that published files get slightly wrong."""

import re
from collections.abc import Callable, Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad

from .iris import resolve
from .literals import tagged

UNDERSCORED_TAG = re.compile(rb"""["']@[A-Za-z]{2,3}_[A-Za-z]""")
"""A sign of `"Moss"@en_US`, which not even a lenient Turtle parser reads."""

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
_TAGGED_STRING = re.compile(
    rb"""<[^<>"\r\n]*+>|\#[^\r\n]*+|\\.
    |(?:"{3}(?:[^"\\]|\\.|"(?!""))*+(?:"{3})?|'{3}(?:[^'\\]|\\.|'(?!''))*+(?:'{3})?
       |"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)(@[A-Za-z]{2,3}(?:_[A-Za-z0-9]+)+)?""",
    re.DOTALL | re.VERBOSE,
)


class Mender:
    """Makes the terms of one document valid, and keeps what it changed."""

    def __init__(self) -> None:
        self.iris: dict[str, str] = {}
        self.tags: dict[str, str] = {}

    def turtle(self, data: bytes) -> bytes:
        """Turtle or N-Triples, with a hyphen for each underscore in a language tag."""

        def hyphenated(token: re.Match[bytes]) -> bytes:
            if not token[1]:
                return token[0]
            tag = token[1].replace(b"_", b"-")
            self.tags[token[1][1:].decode()] = tag[1:].decode()
            return token[0].removesuffix(token[1]) + tag

        return _TAGGED_STRING.sub(hyphenated, data) if UNDERSCORED_TAG.search(data) else data

    def quads(self, quads: Iterable[Quad]) -> Iterator[Quad]:
        """What a lenient parser gave, made valid. Raises `SyntaxError` for an IRI past mending."""
        for quad in quads:
            yield Quad(*map(self._term, quad))  # type: ignore[arg-type]

    def report(self, warn: Callable[[str], None]) -> None:
        if self.iris:
            old, new = next(iter(self.iris.items()))
            warn(f"read the invalid IRI {old!r} as <{new}>{_others(self.iris)}")
        if self.tags:
            old, new = next(iter(self.tags.items()))
            warn(f"read the invalid language tag {old!r} as {new or 'none'}{_others(self.tags)}")

    def _term(self, term: object) -> object:
        if isinstance(term, NamedNode):
            return self._iri(term.value)
        if not isinstance(term, Literal):
            return term
        if term.language is None:
            return Literal(term.value, datatype=self._iri(term.datatype.value))
        mended = tagged(term.value, term.language)
        if (mended.language or "") != term.language.lower():
            self.tags[term.language] = mended.language or ""
        return mended

    def _iri(self, text: str) -> NamedNode:
        try:
            return NamedNode(text)
        except ValueError as error:
            mended = resolve(text, "") if is_absolute(text) else None
            if mended is None:
                raise SyntaxError(f"{text!r} is not an IRI: {error}") from None
            self.iris[text] = mended.value
            return mended


def is_absolute(iri: str) -> bool:
    return _SCHEME.match(iri) is not None


def _others(changes: dict[str, str]) -> str:
    return f", and mended {len(changes) - 1:,} more" if len(changes) > 1 else ""
