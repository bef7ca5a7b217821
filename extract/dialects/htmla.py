"""Ontobroker's HTML-A: statements of frame logic in the `onto` attribute.

    page:Researcher      "http://example.org/aifb":Institute      page[email=href; name=body]

Its names belong to no namespace, so they are labels, which mapping bridges like any heading.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.etree import _Element
from pyoxigraph import Literal, NamedNode

from ..html.attributes import text_of
from ..html.outline import language_of, line_of
from ..model import Document, Extraction
from ..options import Options
from ..rdf.iris import fragment, resolve
from ..rdf.terms import Term
from ..recording import Recorder, value_of
from ..records import Value

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|->>?|=>?>?|-?\d+\.\d+|\w+(?:-\w+)*|\S""")
_ARROWS = ("=", "->", "->>")
_URL = re.compile(r"(?:https?|ftp|file|mailto|urn|tel):\S+", re.IGNORECASE)

_Fact = tuple[NamedNode, str, Term | None]
"""A subject with an attribute and its value, or with a class and `None`."""


def read(document: Document, options: Options, found: Extraction) -> None:
    facts: list[tuple[_Fact, _Element]] = []
    for attribute in document.root.xpath("descendant-or-self::*/@onto"):
        element = attribute.getparent()
        try:
            facts += [(fact, element) for fact in list(_Annotation(element, document).facts())]
        except ValueError as error:
            found.warn(f"skipped the onto attribute at line {element.sourceline}: {error}")

    kinds = {subject: name for (subject, name, term), _ in reversed(facts) if term is None}
    members: dict[str, list[Value]] = defaultdict(list)
    properties: dict[tuple[str, str], list[Value]] = defaultdict(list)
    for (subject, name, term), element in facts:
        line = line_of(element)
        if term is None:
            members[name].append(value_of(subject, name, line=line))
        else:
            # An anchor's text need not be the name of what it leads to, so it gives no label.
            text = term.value if isinstance(term, Literal) else ""
            properties[name, kinds.get(subject, "")].append(Value(subject, term, text, line=line))
    recorder = Recorder(found, options, "annotations", language_of(document.root))
    for name, values in members.items():
        recorder.add_class(name, values)
    for (name, kind), values in properties.items():
        recorder.add_property(name, values, kind)


class _Annotation:
    """Parses one `onto` attribute into facts."""

    def __init__(self, element: _Element, document: Document) -> None:
        self.element = element
        self.document = document
        self.rest = _TOKEN.findall(element.get("onto", ""))[::-1]

    def facts(self) -> Iterator[_Fact]:
        while self.rest:
            name = self._next()
            if name not in ("page", "tag") and self._skip("("):  # A relation: name(a, b).
                subject = self._object(self._next())
                self._expect(",")
                yield subject, name, self._value(self._next())
                self._expect(")")
            else:
                yield from self._frame(self._object(name))
            self._skip(".", ";", ",", "and", "AND")

    def _frame(self, subject: NamedNode) -> Iterator[_Fact]:
        if not self.rest or self.rest[-1] not in (":", "["):
            raise ValueError("an object needs a :Class or an [attribute=value]")
        while self._skip(":"):
            yield subject, self._name(), None
        if self._skip("["):
            while not self._skip("]"):
                name = self._name()
                self._expect(*_ARROWS)
                several = self._skip("{")
                yield subject, name, self._value(self._next())
                while several and not self._skip("}"):
                    self._expect(",")
                    yield subject, name, self._value(self._next())
                self._skip(";", ",")

    def _value(self, token: str) -> Term:
        if token == "body":
            return Literal(text_of(self.element))
        if token[0] in "\"'" and len(token) > 1:
            is_url = _URL.fullmatch(token[1:-1])
            return self._object(token) if is_url else Literal(token[1:-1])
        return Literal(token) if re.fullmatch(r"-?[\d.]+", token) else self._object(token)

    def _object(self, token: str) -> NamedNode:
        page = self.document.address
        if token in ("page", "tag") and self._skip("("):
            name = self._name()
            self._expect(")")
            return fragment(page, name.removeprefix("#"))
        if token == "page":
            return NamedNode(page)
        if token == "tag":
            return fragment(page, self._attribute("name", "id").removeprefix("#"))
        if token == "href" or _URL.fullmatch(token[1:-1]):
            reference = self._attribute("href") if token == "href" else token[1:-1]
            if target := resolve(reference, self.document.base):
                return target
            raise ValueError(f"{reference} leads nowhere")
        self.rest.append(token)
        return fragment(page, text_of(self.element) if self._skip("body") else self._name())

    def _attribute(self, *names: str) -> str:
        if value := next(filter(None, map(self.element.get, names)), None):
            return value
        raise ValueError(f"its element has no {names[0]}")

    def _name(self) -> str:
        token = self._next()
        if not re.search(r"\w", token):
            raise ValueError(f"expected a name, not {token}")
        return token.strip("\"'")

    def _next(self) -> str:
        if not self.rest:
            raise ValueError("it ends too early")
        return str(self.rest.pop())

    def _skip(self, *tokens: str) -> bool:
        return bool(self.rest and self.rest[-1] in tokens and self.rest.pop())

    def _expect(self, *tokens: str) -> None:
        if (token := self._next()) not in tokens:
            raise ValueError(f"expected {tokens[0]}, not {token}")
