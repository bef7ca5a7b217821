"""The text that an XPointer selects, for the pointers that annotation tools write.

That is a bare id, the `element()` scheme, and in `xpointer()` a path, `string-range()`,
`start-point()`, `end-point()` and `range-to()`. A pointer is not trusted, so its paths are held to
plain steps: full XPath could compute for hours.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element

_STRING = r"""(?:"[^"]*"|'[^']*')"""
_PREDICATE = rf"\[\s*(?:\d+|last\(\)|@[\w-]+\s*=\s*{_STRING})\s*\]"
_STEP = rf"//?(?:text\(\)|[^\W\d][\w.-]*+(?!\()|\*)(?:{_PREDICATE})*"
_PATH = re.compile(rf"(?:id\(\s*({_STRING})\s*\)|(?=/))((?:{_STEP}){{0,200}})")
_CALL = re.compile(r"(string-range|start-point|end-point)\(\s*")
_ARGUMENTS = re.compile(rf"\s*,\s*({_STRING})\s*(?:,\s*(\d{{1,9}})\s*)?(?:,\s*(\d{{1,9}})\s*)?\)")
_INDEX = re.compile(r"\[(\d{1,9})\]")
_NAME = re.compile(r"(?<=/)[A-Z][A-Z0-9]*(?=[\[/]|$)")
_CHILD_SEQUENCE = re.compile(r"element\(([^/()]*)((?:/\d+)*)\)")
_MAX_RANGES = 1000


@dataclass(frozen=True, slots=True)
class _Range:
    """A stretch of a page's text."""

    start: int
    end: int


class Pointers:
    """Resolves pointers into one tree. A location is a range of the tree's whole text."""

    def __init__(self, root: _Element) -> None:
        self.root = root
        self.ranges: dict[_Element, _Range] = {}
        self.ids: dict[str, _Element] = {}
        pieces, starts, length = [], [], 0
        for event, node in etree.iterwalk(root, ("start", "end", "comment", "pi")):
            if event == "start":
                starts.append(length)
                self.ids.setdefault(node.get("id") or node.get("name") or "", node)
            else:
                self.ranges[node] = _Range(starts.pop() if event == "end" else length, length)
            pieces.append((node.text if event == "start" else node.tail) or "")
            length += len(pieces[-1])
        self.text = "".join(pieces)

    def select(self, fragment: str) -> str:
        """The text of the first location that a fragment selects. Raises `ValueError`."""
        pointer = unquote(fragment).strip()
        if sequence := _CHILD_SEQUENCE.fullmatch(pointer):
            start = f"id('{sequence[1]}')" if sequence[1] else ""
            pointer = "xpointer(" + start + re.sub(r"\d+", r"*[\g<0>]", sequence[2]) + ")"
        elif "(" not in pointer:
            pointer = f"xpointer(id('{pointer}'))"
        if not pointer.startswith("xpointer(") or pointer.count("(") > 100:
            raise ValueError("it is not of a supported form")
        found, rest = self._expression(re.sub(r"\^([()^])", r"\1", pointer[len("xpointer(") :]))
        if rest != ")":
            raise ValueError("it is not of a supported form")
        if not found:
            raise ValueError("it selects nothing in the page")
        return self.text[found[0].start : found[0].end]

    def _expression(self, text: str) -> tuple[list[_Range], str]:
        found, rest = self._location(text.lstrip())
        if index := _INDEX.match(rest):
            found, rest = found[int(index[1]) - 1 : int(index[1])], rest[index.end() :]
        if rest.startswith("/range-to("):
            ends, rest = self._expression(rest.removeprefix("/range-to("))
            found = [
                _Range(a.start, b.end) for a in found[:1] for b in ends[:1] if a.start <= b.end
            ]
            rest = rest.removeprefix(")")
        return found, rest.lstrip()

    def _location(self, text: str) -> tuple[list[_Range], str]:
        if path := _PATH.match(text):
            return self._nodes(path[1], path[2]), text[path.end() :]
        call = _CALL.match(text)
        if call is None:
            raise ValueError("it is not of a supported form")
        found, rest = self._expression(text[call.end() :])
        if call[1] != "string-range":
            points = [each.start if call[1] == "start-point" else each.end for each in found]
            return [_Range(point, point) for point in points], rest.removeprefix(")")
        arguments = _ARGUMENTS.match(rest)
        if arguments is None:
            raise ValueError("its string-range lacks a string")
        return self._matches(found, arguments), rest[arguments.end() :]

    def _nodes(self, identifier: str | None, steps: str) -> list[_Range]:
        context = self.ids.get(identifier[1:-1]) if identifier else self.root
        if context is None or steps.count("//") > 2:
            return []
        if self.root.tag == "html":  # A browser's DOM has capitals, and a tbody in every table.
            steps = _NAME.sub(lambda name: name[0].lower(), steps)
        path = f".{steps}" if identifier else steps or "/*"
        try:
            nodes = context.xpath(path) or context.xpath(re.sub(r"/tbody(\[1\])?", "", path))
        except etree.XPathError:
            return []
        return [self._range(node) for node in nodes[:_MAX_RANGES]]

    def _range(self, node: "_Element | etree._ElementUnicodeResult") -> _Range:
        if not isinstance(node, str):
            return self.ranges[node]
        owner = node.getparent()
        assert owner is not None
        start = self.ranges[owner].end if node.is_tail else self.ranges[owner].start
        return _Range(start, start + len(node))

    def _matches(self, within: list[_Range], arguments: re.Match[str]) -> list[_Range]:
        wanted, position, length = arguments[1][1:-1], int(arguments[2] or 1), arguments[3]
        found: list[_Range] = []
        for scope in within:
            for match in re.compile(re.escape(wanted)).finditer(self.text, scope.start, scope.end):
                start = match.start() + max(position - 1, 0)
                if start > scope.end or len(found) >= _MAX_RANGES * 100:
                    break
                found.append(
                    _Range(start, start + int(length) if length else max(start, match.end()))
                )
        return found
