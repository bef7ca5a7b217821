"""Classes: `<p class="Concert">` is a typed node, and a `<span class="date">` its property."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.etree import XPath, _Element
from pyoxigraph import NamedNode

from ..html.classnames import property_names, type_names
from ..html.linktypes import link_words, prefixed_terms
from ..html.outline import HEADINGS, Outline, language_of, line_of
from ..html.text import collapse
from ..model import Document, Extraction, log
from ..options import Options
from ..rdf.iris import resolve
from ..rdf.names import language
from ..rdf.terms import TYPE
from ..recording import Recorder, siblings_of, value_of
from ..records import Value

Name = str | NamedNode
"""A raw label, or a term of a declared vocabulary."""

# The class of a `div`, a `p` or an `li` is nearly always about layout, unless it has a prefix.
_CARRIERS = frozenset(
    {"span", "a", "time", "data", "cite", "abbr", "address", "em", "strong", "b", "i", "q", "td"}
    | set(HEADINGS)
)
_CLASSES = XPath("descendant::*/@class", smart_strings=False)
_MAY_MATTER = re.compile(r"(?:^|\s)(?:[A-Z]|[^\x00-\x7f])|:")


@dataclass(slots=True, eq=False)
class _Thing:
    """An element whose class names a kind of thing, and what is said of it."""

    element: _Element
    types: list[Name]
    properties: list[tuple[Name, _Element]] = field(default_factory=list)


def read(document: Document, options: Options, found: Extraction) -> None:
    if document.root.tag != "html":
        return
    outline = Outline(document, with_hidden=options.hidden)
    page = _Thing(document.root, [])
    things: dict[_Element, _Thing] = {}
    # Most pages have no such class, which their distinct classes show at little cost.
    classes = filter(_MAY_MATTER.search, set(_CLASSES(document.root)))
    telling = {each for each in classes if ":" in each or type_names(each)}
    for element in document.root.iterdescendants("*") if telling else ():
        if (attribute := element.get("class", "")) in telling:
            if types := types_of(element, outline):
                things[element] = _Thing(element, types)
            elif ":" in attribute and things.keys().isdisjoint(element.iterancestors()):
                page.properties += [(term, element) for term in _terms(element, outline, False)]
    for thing in things.values():
        thing.properties += _properties(thing.element, things, outline)
    values = {element for thing in things.values() for _, element in thing.properties}
    kept = [thing for thing in things.values() if _is_meant(thing, values, outline)]
    subjects = _subjects(kept, outline) | {page.element: NamedNode(found.base)}
    recorder = Recorder(found, options, "classes", language_of(document.root))
    _record([*kept, page], subjects, outline, recorder)


def types_of(element: _Element, outline: Outline) -> list[Name]:
    """The kinds of thing that an element's class says it is."""
    classes = element.get("class")
    if not classes or not _MAY_MATTER.search(classes):
        return []
    names = type_names(classes)
    if element.tag in _CARRIERS and not any(
        child.get("class") for child in element.iter("*") if child is not element
    ):
        # Japanese has no capitals: <span class="著者"> is a property unless it holds others.
        names = tuple(name for name in names if language(name) != "ja")
    types: list[Name] = [*names, *_terms(element, outline, True)]
    return types if types and not _belongs_to_tables(element) else []


def _belongs_to_tables(element: _Element) -> bool:
    """The rows of a table with headings are the tables dialect's subjects."""
    if element.tag == "tr":
        element = next(element.iterancestors("table"), element)
    if element.tag == "table":
        return next(element.iter("th", "thead"), None) is not None
    return element.tag in ("col", "colgroup", "th", "thead", "tbody")


def _terms(element: _Element, outline: Outline, classes: bool) -> Iterator[NamedNode]:
    """The prefixed class names that are classes, or those that are properties."""
    if element.tag in ("col", "colgroup", "th"):
        return
    for name in element.get("class", "").split():
        term = outline.term(name) if ":" in name else None
        if term and re.split("[/#:]", term.value)[-1][:1].isupper() == classes:
            yield term


def _properties(
    owner: _Element, things: dict[_Element, _Thing], outline: Outline
) -> Iterator[tuple[Name, _Element]]:
    """The named elements inside one, apart from those inside another typed node."""
    pending = list(owner.iterchildren("*", reversed=True))
    while pending:
        element = pending.pop()
        if outline.visibility.hides(element):
            continue
        names: list[Name] = list(_terms(element, outline, False))
        if element.tag in _CARRIERS or element in things:
            own = things[element].types if element in things else ()
            names += [name for name in property_names(element.get("class", "")) if name not in own]
        if element.tag == "a":
            rel = element.get("rel", "")
            names += [*link_words(rel), *prefixed_terms(rel, outline)]
        yield from ((name, element) for name in dict.fromkeys(names))
        if element not in things:
            pending += element.iterchildren("*", reversed=True)


def _is_meant(thing: _Thing, values: set[_Element], outline: Outline) -> bool:
    """Whether more than a capital letter shows that the author describes something."""
    element = thing.element
    if outline.visibility.is_out_of_sight(element):
        return False
    is_declared = any(isinstance(name, NamedNode) for name in thing.types)
    if thing.properties or element in values or is_declared or element.get("id"):
        return True
    name, classes = outline.document.name, element.get("class")
    log.info("%s:%s: skipped class %r: it has no id or properties", name, line_of(element), classes)
    return False


def _subjects(things: list[_Thing], outline: Outline) -> dict[_Element, NamedNode]:
    # A list or a table keeps the name that its own dialect gives it.
    places = {
        element: f"{word}-{number}"
        for tag, word in (("dl", "list"), ("table", "table"))
        for number, element in enumerate(outline.document.elements(tag), 1)
    }
    subjects = {}
    for number, thing in enumerate(things, 1):
        element = thing.element
        place = places.get(element, f"item-{number}")
        subjects[element] = _target(element, outline) or outline.subject(element.get("id"), place)
    return subjects


def _record(
    things: list[_Thing], subjects: dict[_Element, NamedNode], outline: Outline, recorder: Recorder
) -> None:
    members: dict[str, list[Value]] = defaultdict(list)
    by_kind: dict[str, dict[str, list[Value]]] = defaultdict(lambda: defaultdict(list))
    for thing in things:
        subject = subjects[thing.element]
        for kind in thing.types:
            if isinstance(kind, str):
                members[kind].append(value_of(subject, kind, line=line_of(thing.element)))
            else:
                recorder.found.statements.append((subject, TYPE, kind))
        first = thing.types[0] if thing.types else ""
        context = first if isinstance(first, str) else re.split("[/#]", first.value)[-1]
        for name, element in thing.properties:
            values = _values(subject, element, subjects.get(element), outline)
            if isinstance(name, str):
                by_kind[context][name] += values
            else:
                recorder.add_statements(name, values)
    for kind, values in members.items():
        recorder.add_class(kind, values, siblings=list(by_kind.get(kind, ()))[:30])
    for context, properties in by_kind.items():
        names = list(properties)
        for index, name in enumerate(names):
            recorder.add_property(name, properties[name], context, siblings_of(names, index))


def _values(
    subject: NamedNode, element: _Element, node: NamedNode | None, outline: Outline
) -> list[Value]:
    line = line_of(element)
    if resource := node or _target(element, outline):
        return [value_of(subject, outline.reader.text(element), resource, line)]
    machine_form = {"time": "datetime", "data": "value"}.get(str(element.tag))
    text = collapse(element.get(machine_form, "")) if machine_form else ""
    text = text or outline.reader.text(element)
    return [value_of(subject, text, line=line)] if text else []


def _target(element: _Element, outline: Outline) -> NamedNode | None:
    attribute = {"a": "href", "img": "src"}.get(str(element.tag))
    reference = element.get(attribute, "").strip() if attribute else ""
    return resolve(reference, outline.document.base) if reference not in ("", "#") else None
