"""A class for each record, from a column such as Zotero's Item Type."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ..data import knowledge
from ..extract.rdf.terms import SCHEMA
from ..extract.records import Field, RecordSet, Value
from ..mapping import Mapper

_THING = SCHEMA + "Thing"
_MOST = 0.8
"""The share of a doubtful column's values that must name classes."""
_MOST_WORDS = 100


def classes_of_records(
    records: RecordSet, common: str | None, mapper: Mapper
) -> dict[tuple[str, str], list[Value]]:
    """The cells that give a class, under their word and the class. `common` is the table's."""
    found: dict[tuple[str, str], list[Value]] = defaultdict(list)
    for field in records.fields:
        heading = _squeezed(re.sub(r"\[[\w*-]*\]$", "", field.label.text))
        is_sure = heading in _listed("sure") or field.label.text == "@type"
        if field.label.role == "property" and (is_sure or heading in _listed("doubtful")):
            classes = _classes_in(field, mapper)
            if is_sure or _are_kinds_of(common, classes, field, mapper):
                for value in field.values if classes else ():
                    if value.text in classes:
                        found[value.text, classes[value.text]].append(value)
    return found


def class_above(classes: Iterable[str], mapper: Mapper) -> str | None:
    """The narrowest class that all of these imply, unless that says nothing."""
    first, *others = map(mapper.hierarchy.above, classes)
    shared = (each for each in first if all(each in line for line in others))
    return next((each for each in shared if each != _THING and each.startswith(SCHEMA)), None)


def _classes_in(field: Field, mapper: Mapper) -> dict[str, str]:
    texts = set(field.values.texts)
    if len(texts) > _MOST_WORDS and not field.label.meaning:
        return {}
    named = {text: _class_named(text, mapper) for text in texts if text}
    return {text: iri for text, iri in named.items() if iri}


def _class_named(text: str, mapper: Mapper) -> str | None:
    """Also in "info:eu-repo/semantics/article" and "紀要論文 / Departmental Bulletin Paper"."""
    last = re.split("[/#]", text)[-1].strip()
    if iri := _classes().get(_squeezed(text)) or _classes().get(_squeezed(last)):
        return iri
    term = mapper.hierarchy.definition(SCHEMA + re.sub(r"(?:^|[\s_-]+)(\w)", _upper, last))
    return (
        term.iri if term and term.role == "class" and _THING in _above(term.iri, mapper) else None
    )


def _are_kinds_of(
    common: str | None, classes: dict[str, str], field: Field, mapper: Mapper
) -> bool:
    if not common or not classes:
        return False
    family = [each for each in _above(common, mapper) if each != _THING]
    fitting = {t for t, iri in classes.items() if not {*family}.isdisjoint(_above(iri, mapper))}
    for text in classes.keys() - fitting:
        del classes[text]
    return sum(map(fitting.__contains__, field.values.texts)) >= _MOST * len(field.values)


def _above(iri: str, mapper: Mapper) -> list[str]:
    return [each for each in mapper.hierarchy.above(iri) if each.startswith(SCHEMA)]


def _upper(found: re.Match[str]) -> str:
    return found[1].upper()


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(knowledge("crosswalks/types")[name].split())


@cache
def _classes() -> dict[str, str]:
    known = knowledge("crosswalks/types")["classes"]
    return {word: SCHEMA + name for name, words in known.items() for word in words.split()}
