"""Definition lists, which are records, and reference lists, which describe what they link to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..html.classnames import type_names
from ..html.outline import Outline, is_navigation, language_of, line_of
from ..model import Document, Extraction, log
from ..options import Options
from ..rdf.names import local_name
from ..recording import Recorder, siblings_of, value_of
from ..records import RecordIds, Value
from .references import is_reference_list, record_reference

_LONGEST_TERM = 60
_NO_LABEL = re.compile(
    r"\d{4}\s*[-/.年]\s*\d{1,2}\b.*|\d{4}年\d.*|.*[?？。]|Q\d*[.:：]?|[-+]\S.*", re.DOTALL
)


@dataclass(slots=True)
class _Entry:
    """One group of a definition list: its terms and their definitions."""

    terms: list[_Element] = field(default_factory=list)
    definitions: list[_Element] = field(default_factory=list)


def read(document: Document, options: Options, found: Extraction) -> None:
    outline = Outline(document, "dl", "ol", "ul", with_hidden=options.hidden)
    for number, element, entries in _definition_lists(outline):
        recorder = Recorder(found, options, f"list {number}", language_of(element))
        struck = len(outline.reader.struck)
        if reason := _read_definitions(element, entries, f"list-{number}", outline, recorder):
            log.info("%s: skipped %s: %s", found.name, recorder.part, reason)
        elif warning := outline.reader.struck_warning(struck):
            found.warn(f"{recorder.part}: {warning}")
    for element in outline.elements:
        if (
            element.tag != "dl"
            and is_reference_list(element, outline)
            and not is_navigation(element)
        ):
            recorder = Recorder(found, options, "references", language_of(element))
            for item in element.iterchildren("li"):
                record_reference([], [item], outline, recorder)


def _definition_lists(outline: Outline) -> list[tuple[int, _Element, list[_Entry]]]:
    """Each list with its number and entries. A run of lists with one entry each is one list."""
    lists: list[tuple[int, _Element, list[_Entry]]] = []
    last: _Element | None = None
    for number, dl in enumerate((each for each in outline.elements if each.tag == "dl"), 1):
        entries = [entry for entry in _entries(dl, outline) if entry.terms and entry.definitions]
        is_single = len(entries) == 1 and not outline.visibility.hides(dl) and not dl.get("id")
        if is_single and last is not None and _follows(dl, last):
            lists[-1][2].extend(entries)
        else:
            lists.append((number, dl, entries))
        last = dl if is_single else None
    return lists


def _follows(dl: _Element, last: _Element) -> bool:
    """Whether a list comes right after another, each perhaps alone in a wrapper such as `li`."""
    while (parent := dl.getparent()) is not None:
        if parent is last.getparent():
            return next(dl.itersiblings("*", preceding=True), None) is last
        wrapper = last.getparent()
        if wrapper is None or len(parent.findall("*")) > 1 or len(wrapper.findall("*")) > 1:
            break
        dl, last = parent, wrapper
    return False


def _read_definitions(
    dl: _Element, entries: list[_Entry], place: str, outline: Outline, recorder: Recorder
) -> str | None:
    """Record a definition list, or say why not."""
    if not entries:
        return "it has no term with a definition"
    if is_navigation(dl):
        return "it is for navigation"
    if outline.visibility.is_out_of_sight(dl):
        return "it is hidden"
    terms = [outline.reader.text(entry.terms[0]) for entry in entries]
    keyed = sum(bool(re.fullmatch(r"\[.+\]:?", term)) for term in terms)
    linked = sum(_is_link_out(entry.terms[0], outline) for entry in entries)
    if (keyed + linked) * 2 > len(terms) or is_reference_list(dl, outline):
        described = [record_reference(e.terms, e.definitions, outline, recorder) for e in entries]
        if any(described):
            return None
    if sum(map(_is_label, terms)) * 2 <= len(terms):
        return "its terms are dates or sentences, not labels"
    period = _period(terms)
    if period == len(entries):
        subjects = [outline.subject(dl.get("id"), place)] * period
    else:
        rows = (index // period + 1 for index in range(len(entries)))
        subjects = [outline.subject(None, f"{place}-row-{row}") for row in rows]
    _record(dl, list(zip(subjects, entries, strict=True)), outline, recorder)
    return None


def _record(
    dl: _Element, entries: list[tuple[NamedNode, _Entry]], outline: Outline, recorder: Recorder
) -> None:
    values: dict[str, list[Value]] = {}
    for subject, entry in entries:
        own = [
            value_of(subject, *item, line=line_of(definition))
            for definition in entry.definitions
            for item in outline.reader.items(definition)
        ]
        for term in entry.terms:
            text = outline.reader.text(term).replace("\n", " ")
            if local_name(text):
                values.setdefault(text, []).extend(own)
    labels = list(values)
    kinds = type_names(dl.get("class", ""))
    heading = outline.heading(dl)
    ids = RecordIds.of(dict.fromkeys(subject for subject, _ in entries))
    recorder = recorder.of_records("pairs" if len(ids) == 1 else "records", ids)
    members = [value_of(subject, "", line=line_of(dl)) for subject in ids]
    for kind in kinds:
        recorder.add_class(kind, members, heading, labels[:30])
    for index, label in enumerate(labels):
        context = kinds[0] if kinds else heading
        recorder.add_property(label, values[label], context, siblings_of(labels, index))


def _entries(dl: _Element, outline: Outline) -> Iterator[_Entry]:
    entry = _Entry()
    for part in dl.iter("dt", "dd"):
        if next(part.iterancestors("dl")) is not dl or outline.visibility.hides(part):
            continue
        if part.tag == "dt" and entry.definitions:
            yield entry
            entry = _Entry()
        (entry.terms if part.tag == "dt" else entry.definitions).append(part)
    yield entry


def _is_label(term: str) -> bool:
    return len(term) <= _LONGEST_TERM and bool(local_name(term)) and not _NO_LABEL.fullmatch(term)


def _is_link_out(term: _Element, outline: Outline) -> bool:
    if not any("://" in link.get("href", "") for link in term.iter("a")):
        return False
    return all(item.resource for item in outline.reader.items(term))


def _period(terms: list[str]) -> int:
    """How many terms make a record, where the list goes through the same ones again and again."""
    period = terms.index(terms[0], 1) if terms[0] in terms[1:] else len(terms)
    return period if period > 1 and terms == terms[:period] * (len(terms) // period) else len(terms)
