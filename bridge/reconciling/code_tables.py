"""A table of codes and labels as concepts. Its headings and its values say which column is what."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from ..data import knowledge
from ..extract.model import Extraction
from ..extract.rdf.iris import resolve
from ..extract.records import RecordSet
from ..names.folding import letters, plain
from .model import Concept

_HEADINGS = {role: re.compile(each, re.X) for role, each in knowledge("schemes")["table"].items()}
_CODE = re.compile(r"[A-Z0-9][A-Z0-9._/-]*|[a-z]{0,3}[\d._-]+[a-z]?")
_IRI = re.compile(r"(?:https?://|urn:)\S+")
_SEVERAL = re.compile(r"\s*[|;；、\n]\s*")
_MOSTLY = 0.9
_DISTINCT = 0.6
"""A column in which a smaller share of the values differ holds groups, and not names."""


@dataclass(frozen=True)
class _Column:
    heading: str
    texts: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.texts))

    @property
    def is_distinct(self) -> bool:
        return len(set(self.filled)) >= _DISTINCT * len(self.filled)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        fitting = sum(bool(pattern.fullmatch(plain(text))) for text in self.filled)
        return fitting >= _MOSTLY * len(self.filled)

    @property
    def role(self) -> str:
        """What its heading says, or else its values."""
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", plain(self.heading)).lower().strip()
        named = next((role for role, each in _HEADINGS.items() if each.search(words)), "")
        if self.mostly(_IRI) and named != "broader":
            return "iri" if named in ("iri", "code") else ""
        if named in ("code", "label") and not self.is_distinct:
            return "group" if named == "label" else ""
        return named or ("" if self.mostly(_CODE) or not self.is_distinct else "other")


def concepts_of_tables(found: Extraction) -> list[Concept]:
    """Rows with the same code are one concept, with all their names."""
    merged: dict[str, Concept] = {}
    tables = [each for each in found.record_sets if each.kind != "markup"]
    for records in tables:
        # Two sheets may each count from 1.
        part = f"{records.part.replace(' ', '-')}-" if tables[1:] else ""
        for concept in _concepts(records, f"{found.base}#{part}"):
            known = merged.setdefault(concept.iri, concept)
            if known is not concept:
                names = dict.fromkeys([*known.synonyms, *concept.labels, *concept.synonyms])
                merged[concept.iri] = replace(known, synonyms=list(names))
    return list(merged.values())


def _concepts(records: RecordSet, prefix: str) -> Iterator[Concept]:
    roles = _roles(records)

    def texts(role: str, row: int) -> list[str]:
        return [text for each in roles[role] if (text := each.texts[row].strip())]

    size = len(roles["label"][0].texts) if roles["label"] else 0
    rows = [row for row in range(size) if texts("label", row)]
    iris: dict[int, str] = {}
    known: dict[str, str] = {}
    for row in rows:
        keys = [*texts("code", row), *texts("label", row)]
        is_named_by_place = not roles["code"] and texts("group", row)
        name = "-".join([*texts("group", row), keys[0]]) if is_named_by_place else keys[0]
        given = resolve(texts("iri", row)[0], prefix) if texts("iri", row) else None
        iris[row] = given.value if given else prefix + _fragment(name)
        known |= {key: iris[row] for key in (*keys, iris[row]) if key not in known}
    groups: dict[str, Concept] = {}
    for row in rows:
        above = [*texts("broader", row), *texts("group", row)[-1:]]
        for text in above:
            if text not in known and not _IRI.fullmatch(text):
                groups.setdefault(text, Concept(f"{prefix}group-{_fragment(text)}", [text]))
        parents = [known.get(text) or (text in groups and groups[text].iri) for text in above]
        yield Concept(
            iris[row],
            texts("label", row),
            [each for text in texts("synonym", row) for each in _SEVERAL.split(text) if each],
            texts("code", row),
            [each for each in dict.fromkeys(parents) if each and each != iris[row]],
            " ".join(texts("definition", row)),
        )
    yield from groups.values()


def _roles(records: RecordSet) -> dict[str, list[_Column]]:
    columns = [
        _Column(
            field.label.text,
            [t if isinstance(t, str) else "|".join(t) for t in field.values.by_record()],
        )
        for field in records.fields
        if field.label.role == "property" and field.values
    ]
    if len(columns) == 1 and columns[0].role == "other":
        # A plain list may have no header, and then its first line must not be lost.
        return defaultdict(list, label=[_Column("", [columns[0].heading, *columns[0].texts])])
    roles: dict[str, list[_Column]] = defaultdict(list)
    for column in columns:
        roles[column.role].append(column)
    first = columns[0] if columns[1:] else None
    if first and not roles["code"] and first.role == "" and first.mostly(_CODE):
        roles["code"] = [first] if first.is_distinct else []
    # "Code" and "Description" are a code and its label.
    for role in ("other", "definition", "group", "code"):
        if not roles["label"] and roles[role]:
            roles["label"] = [roles[role].pop(0 if role != "group" else -1)]
    # A name in the other language, under a heading such as "English", is a label too.
    scripts = {letters("".join(each.filled[:20])).isascii() for each in roles["label"]}
    roles["label"] += [
        each
        for each in roles["other"][:1]
        if letters("".join(each.filled[:20])).isascii() not in scripts
    ]
    return roles


def _fragment(text: str) -> str:
    return "".join(each if each.isalnum() else quote(each, safe="-._") for each in text)
