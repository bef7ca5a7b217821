"""XML as trees. Attributes are keys like any other, and a repeated element is a list."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from lxml import etree
from lxml.etree import _Element

from ..rdf.iris import resolve
from ..rdf.nesting import MAX_NESTING
from ..rdf.terms import SCHEMA, abbreviate
from ..recording import SHARED
from .trees import LANGUAGE, TEXT, Key, NodeName, Tree, branch, nested_too_deeply, on_line, words

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_NO_DATA = ("{http://www.w3.org/2001/XMLSchema-instance}", "{http://www.w3.org/XML/1998/namespace}")
_LINKS = ("{http://www.w3.org/1999/02/22-rdf-syntax-ns#}resource", "href")
_NAMING = ("name", "key", "label")
_QUALIFYING = ("type", "role")
_LONGEST_QUALIFIER = 24


class XmlTrees:
    """Turns elements into trees."""

    def __init__(self, name: str, named_by: Mapping[str, str] | None = None) -> None:
        """`named_by` has, for some elements, the attribute that holds their real name."""
        self._name = name
        self._named_by = named_by or {}

    def of(self, element: _Element) -> Tree:
        return self._built(etree.iterwalk(element, ("start", "end"), tag=etree.Element))[1]

    def of_events(self, events: Iterable[tuple[str, _Element]]) -> dict[Key, Tree]:
        """A whole document under the name of its root. Elements are freed as they end."""
        return dict([self._built(_freeing(events))])

    def _built(self, events: Iterable[tuple[str, _Element]]) -> tuple[Key, Tree]:
        children: list[tuple[Key, Tree]] = []
        open_ones = []
        for event, element in events:
            if event == "start":
                open_ones.append(children)
                children = []
                if len(open_ones) > MAX_NESTING:
                    raise nested_too_deeply(self._name)
                continue
            if children or element.keys():
                pair = self._pair(element, children)
            else:
                pair = _element_name(str(element.tag)), _text(element.text, element)
            children = open_ones.pop()
            children.append(pair)
        return children[0]

    def _pair(self, element: _Element, children: list[tuple[Key, Tree]]) -> tuple[Key, Tree]:
        attributes = dict(element.items())
        key = self._key(element, attributes, is_leaf=not children)
        text = element.text or ""
        if children and any(each.tail and not each.tail.isspace() for each in element):
            # Markup within a sentence is only a part of its text.
            inner = (_all_text(value) for _, value in children)
            text += "".join(f"{next(inner, '')}{each.tail or ''}" for each in element)
            children = []
        elif text.strip() and all(each.label in words("inline") for each, _ in children):  # type: ignore[union-attr]
            text, children = text + "".join(_all_text(value) for _, value in children), []
        if not text.strip() and not children:
            held = (*_LINKS, "value", "content", "v") if "[@" in key.step else _LINKS
            text = next((attributes.pop(each) for each in held if each in attributes), "")
        language = attributes.pop(XML_LANG, None)
        line = element.sourceline or 0
        pairs: list[tuple[Key, Tree]] = [
            (_attribute_name(name), on_line(value, line))
            for name, value in attributes.items()
            if not name.startswith(_NO_DATA)
            and not (name == "type" and value.lower() in words("datatypes") and not value.istitle())
        ]
        own = _text(text, element)
        if not (pairs or children or language is not None):
            return key, own
        pairs[:0] = [(TEXT, own)] if own else []
        pairs += [] if language is None else [(LANGUAGE, language)]
        return key, branch(pairs + children)

    def _key(self, element: _Element, attributes: dict[str, str], *, is_leaf: bool) -> NodeName:
        """`<field name="title">` is a title, and `<phone type="fax">` a fax phone."""
        name = _element_name(str(element.tag))
        if (naming := self._named_by.get(name.label)) and naming in attributes:
            return _picked(name, naming, attributes.pop(naming), "")
        if name.label.lower() in words("fields") and (is_leaf or len(attributes) == 1):
            for naming in _NAMING:
                if attributes.get(naming):
                    return _picked(name, naming, attributes.pop(naming), "")
        for naming in _QUALIFYING if is_leaf and not name.iri and element.text else ():
            kind = attributes.get(naming, "")
            is_word = kind.replace("-", "").isalpha() and len(kind) <= _LONGEST_QUALIFIER
            if is_word and kind.lower() not in words("datatypes"):
                return _picked(name, naming, attributes.pop(naming), name.label)
        return name


def _freeing(events: Iterable[tuple[str, _Element]]) -> Iterator[tuple[str, _Element]]:
    for event in events:
        yield event
        if event[0] == "end" and len(event[1]):
            event[1].clear(keep_tail=True)


def _text(text: str | None, element: _Element) -> str | None:
    return on_line(text, element.sourceline or 0) if text and not text.isspace() else None


def _all_text(tree: Tree) -> str:
    if isinstance(tree, dict):
        held = (v for k, v in tree.items() if not k.step.startswith("/@"))
        return "".join(map(_all_text, held))
    return "".join(map(_all_text, tree)) if isinstance(tree, list) else tree or ""


@lru_cache(50_000)
def _element_name(tag: str) -> NodeName:
    return _named(tag, "/")


@lru_cache(50_000)
def _attribute_name(tag: str) -> NodeName:
    return _named(tag, "/@")


def _named(tag: str, mark: str) -> NodeName:
    namespace, _, local = tag.lstrip("{").rpartition("}")
    namespace = SCHEMA if namespace.rstrip("/").endswith("//schema.org") else namespace
    if namespace in SHARED and (iri := resolve(namespace + local, namespace)):
        return NodeName(abbreviate(iri.value), mark + abbreviate(iri.value), iri.value)
    return NodeName(_unescaped(local), mark + local)


def _unescaped(local: str) -> str:
    """Databases and spreadsheets write a space in an element's name as _x0020_."""
    first, *rest = local.split("_x00")
    return first + "".join(
        chr(int(each[:2], 16)) + each[3:]
        if each[2:3] == "_" and not each[:2].strip("0123456789ABCDEFabcdef")
        else f"_x00{each}"
        for each in rest
    )


@lru_cache(50_000)
def _picked(name: NodeName, attribute: str, value: str, noun: str) -> NodeName:
    return NodeName(f"{value} {noun}".strip(), f"{name.step}[@{attribute}={value!r}]")
