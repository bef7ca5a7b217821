"""The crosswalks of `data/crosswalks/`, which say what each element of a library format means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from lxml import etree
from lxml.etree import _Element

from ...data import knowledge
from ..rdf.terms import SCHEMA, expand
from ..records import FixedMeaning
from .catalogue_text import CLEANERS
from .roles import roles_named, roles_stated, terms_of_role
from .trees import LANGUAGE, TEXT, Key, NodeName, Tree, branch, on_line
from .xml_trees import XML_LANG, XmlTrees

_INDEX = knowledge("crosswalks/index")
_NAMESPACES: dict[str, str] = _INDEX["namespaces"]
_PREFIXED = frozenset(_NAMESPACES.values())


@cache
def xpath(expression: str) -> etree.XPath:
    """`$this` is the element that a rule selected."""
    return etree.XPath(expression, namespaces=_NAMESPACES, smart_strings=True)


def drop_own_namespace(element: _Element) -> None:
    """Let a crosswalk write `title` for any version of a format, with or without its namespace."""
    namespace = etree.QName(element).namespace
    if namespace and namespace not in _PREFIXED:
        for each in list(element.iter(f"{{{namespace}}}*")):
            each.tag = str(each.tag)[len(namespace) + 2 :]


def text_of(node: _Element | str) -> str:
    if isinstance(node, str):
        return node.strip()
    return ("".join(node.itertext()) if len(node) else node.text or "").strip()


class CrosswalkRule:
    """One `[[field]]` of a crosswalk. `data/crosswalks/README.md` has the keys."""

    def __init__(self, given: dict[str, Any], source: str) -> None:
        self._given = given
        self._source = source
        self._select = xpath(given["select"])
        self._cleaners = [CLEANERS[each] for each in given.get("clean", "").split()]
        step = given.get("path") or re.sub(r"\s+", " ", given["select"].strip())
        self._step = f"/({step})" if " | " in step and step[0] != "(" else f"/{step}"
        terms, via = tuple(map(expand, given.get("terms", "").split())), given.get("via")
        self._name = self._named(given["label"], terms, via and expand(via))
        self._of_role = cache(self._names_for_role)

    def apply(self, record: _Element, used: list[_Element], line: int) -> list[tuple[Key, Tree]]:
        """The values that it finds. The elements that they came from are added to `used`."""
        nodes = self._select(record)
        if not nodes:
            return []
        texts = [self._text(each, used) for each in nodes]
        found: list[tuple[Key, Tree]] = []
        for node, (text, language) in zip(nodes, texts, strict=True):
            if not text:
                continue
            value = _value(text, language, getattr(node, "sourceline", None) or line)
            if "role" not in self._given:
                found.append((self._name, value))
                continue
            others = self._found("transcription", node)[:1]
            for role in self._roles(node, text, [each for each, _ in texts], used):
                name, transcribed = self._of_role(role)
                found.append((name, value))
                found += [(transcribed, _value(*self._text(e, used), line, e)) for e in others]
        return found

    def _found(self, key: str, node: _Element) -> list[Any]:
        expression = self._given.get(key)
        return xpath(expression)(node, this=node) if expression else []

    def _text(self, node: _Element | str, used: list[_Element]) -> tuple[str, str | None]:
        given, language = self._given, None
        if isinstance(node, str):
            text = node.strip()
        elif "value" in given:
            text = given["value"]
        else:
            parts = self._found("parts", node) or ([] if len(node) and "parts" in given else [node])
            first = self._found("first", node)
            parts.sort(key=lambda each: each not in first)
            used += parts
            if "text" in given:
                text = " ".join(xpath(given["text"])(node).split())
            else:
                text = _joined(map(text_of, parts), given.get("join", " "))
            near = (*parts[:1], *(each.getparent() for each in parts[:1]), node)
            tagged = (each.get(XML_LANG) for each in near if each is not None)
            language = next(filter(None, tagged), None)
        for clean in self._cleaners:
            text = clean(text)
        return text, language

    def _roles(
        self, node: _Element, name: str, names: Sequence[str], used: list[_Element]
    ) -> list[str]:
        relators = self._found("role", node)
        used += (each for each in relators if not isinstance(each, str))
        statements = list(map(text_of, self._found("statement", node)))
        return (
            roles_named(map(text_of, relators))
            or roles_stated(name, names, statements)
            or [self._given["label"]]
        )

    def _names_for_role(self, role: str) -> tuple[NodeName, NodeName]:
        if role == "other":
            return self._named("associated name", ()), self._named("associated name reading", ())
        terms = terms_of_role(role)
        transcribed = self._named(f"{role} reading", (SCHEMA + "alternateName",), terms[0])
        return self._named(role, terms), transcribed

    def _named(self, label: str, terms: tuple[str, ...], via: str | None = None) -> NodeName:
        meaning = FixedMeaning(terms, via, f"the crosswalk for {self._source} says so")
        return NodeName(label, self._step, meaning=meaning)


def _joined(parts: Iterable[str], separator: str) -> str:
    """Where a catalogue has put a mark of its own between two parts, that is the separator."""
    text = ""
    for part in filter(None, parts):
        is_marked = text.endswith((":", ";", "=", ",", ".", "/")) and separator != " -- "
        text += (" " if is_marked else separator) + part if text else part
    return text


def _value(text: str, language: str | None, line: int, node: _Element | None = None) -> Tree:
    placed = on_line(text, getattr(node, "sourceline", None) or line)
    return {TEXT: placed, LANGUAGE: language} if language else placed


class Crosswalk:
    """The rules for one format's records."""

    def __init__(self, file: str) -> None:
        given = knowledge(f"crosswalks/{file}")
        self.name: str = given["name"]
        self._given = given
        fields = [*given.get("field", ())]
        for other in given.get("includes", ()):
            fields += knowledge(f"crosswalks/{other}")["field"]
        self._rules = [CrosswalkRule(each, self.name) for each in fields]
        reason = f"the crosswalk for {self.name} says so"
        self.meaning = FixedMeaning(tuple(map(expand, given["class"].split())), reason=reason)

    def is_for(self, record: _Element) -> bool:
        return bool(xpath(self._given["record"])(record))

    def is_deleted(self, record: _Element) -> bool:
        return bool(xpath(self._given.get("deleted", "false()"))(record))

    def tree(self, record: _Element, name: str, line: int = 0) -> dict[Key, Tree]:
        """A record under the crosswalk's labels, and then what no rule took, under its own names.

        The element is used up.
        """
        used: list[_Element] = []
        pairs = [pair for rule in self._rules for pair in rule.apply(record, used, line)]
        for node in (*used, *xpath(self._given.get("ignore", "*[false()]"))(record)):
            _remove(node, record)
        rest = XmlTrees(name, self._given.get("named-by")).of(record)
        return branch(pairs) | (rest if type(rest) is dict else {})


def _remove(node: Any, record: _Element) -> None:
    """Take out an attribute, or an element with the ancestors that it leaves empty."""
    parent = node.getparent()
    if isinstance(node, str):
        parent.attrib.pop(node.attrname, None)  # type: ignore[attr-defined]
    elif parent is not None and node is not record:
        parent.remove(node)
        if not len(parent):
            _remove(parent, record)


crosswalk = cache(Crosswalk)


def crosswalk_for(record: _Element) -> Crosswalk | None:
    """The crosswalk for an element, if it is a record of a known format."""
    for each in _candidates(str(record.tag)):
        drop_own_namespace(record)
        if each.is_for(record):
            return each
    return None


@lru_cache(1000)
def _candidates(tag: str) -> list[Crosswalk]:
    return list(map(crosswalk, _INDEX["records"].get(tag.rpartition("}")[2], ())))


def records_under(root: _Element) -> Iterator[_Element]:
    """The outermost elements that a crosswalk knows."""
    tags = [f"{{*}}{name}" for name in _INDEX["records"]]
    walk = etree.iterwalk(root, ("start",), tag=tags)
    for _, element in walk:
        if crosswalk_for(element):
            walk.skip_subtree()
            yield element
