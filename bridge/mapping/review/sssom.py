"""Writing mappings as SSSOM TSV, for people to review and for other tools to read."""

import csv
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from ...extract.rdf.names import label_iri
from ...extract.rdf.terms import PREFIXES
from ...lexicon.vocabulary import site_name, split_iri
from ..model import Mapping, Reading

FORMAT = 1
SSSOM = "https://w3id.org/sssom/"
NO_TERM = SSSOM + "NoTermFound"
KNOWN_PREFIXES = {**PREFIXES, "semapv": "https://w3id.org/semapv/vocab/", "sssom": SSSOM}
MANUAL = "semapv:ManualMappingCuration"
COLUMNS = (
    *("subject_id", "subject_label", "subject_type", "subject_category"),
    *("predicate_id", "predicate_modifier", "object_id", "object_label"),
    *("mapping_justification", "confidence", "comment"),
)
PREDICATES = {
    "subPropertyOf": "rdfs:subPropertyOf",
    "subClassOf": "rdfs:subClassOf",
    "relation": "dc:relation",
}
FORMULA = re.compile(r"'*[-=+@＝＋－＠]")
"""The start of a cell that a spreadsheet would run. Such a cell gets an apostrophe before it."""
_ROLES = {"property": "rdf property", "class": "rdfs class"}


@dataclass(frozen=True)
class SssomRow:
    """One line of a mapping file: a label, where it applies, and its reading."""

    mapping: Mapping
    scope: str
    reading: Reading | None
    """None says that the label has no term."""


def as_sssom(mappings: Sequence[Mapping]) -> str:
    """What `enrich` would assert. Applying the file unchanged gives the same facts."""
    prefixes = Prefixes()
    rows = (
        SssomRow(mapping, scope, reading)
        for mapping, scope in zip(mappings, scopes(mappings), strict=True)
        for reading in _asserted(mapping)
    )
    # Two tables can give the same row with different scores; the first stands for both.
    table: dict[tuple[str, ...], tuple[str, ...]] = {}
    for row in rows:
        cells = row_cells(row, prefixes)
        table.setdefault((cells[0], *cells[2:7]), cells)
    body = io.StringIO()
    writer = csv.writer(body, dialect="excel-tab", lineterminator="\n")
    writer.writerows([COLUMNS, *table.values()])
    return (
        header(prefixes, hashlib.sha256(body.getvalue().encode()).hexdigest()[:16])
        + body.getvalue()
    )


def scopes(mappings: Sequence[Mapping]) -> list[str]:
    """For each mapping, the kind of table that it is for: its rows' kind, else its caption.

    The caption is also used where one kind of row has two readings of a label.
    """
    readings = defaultdict(set)
    for mapping in mappings:
        key = (label_iri(mapping.label, mapping.question.role), mapping.rows)
        readings[key].add(tuple((each.iri, each.link) for each in _asserted(mapping) if each))
    return [
        m.rows
        if m.rows and len(readings[label_iri(m.label, m.question.role), m.rows]) == 1
        else " ".join(m.question.context.replace("|", " ").split()) or m.rows
        for m in mappings
    ]


class Prefixes:
    """The prefixes that a file uses. Names are percent-encoded: sssom-py drops raw Japanese."""

    def __init__(self) -> None:
        self.used = {"semapv": KNOWN_PREFIXES["semapv"]} | {
            name: PREFIXES[name] for name in ("dc", "dcterms", "rdfs", "schema")
        }

    def curie(self, iri: str) -> str:
        namespace, name = split_iri(iri)
        name = iri.removeprefix(namespace)
        known = {known: prefix for prefix, known in (KNOWN_PREFIXES | self.used).items()}
        prefix = known.get(namespace)
        if prefix is None:
            stem = site_name(iri)
            names = (f"{stem}{number or ''}" for number in range(len(known) + 1))
            prefix = next(each for each in names if each not in known.values())
        self.used[prefix] = namespace
        return f"{prefix}:{quote(name, safe='')}"


def header(prefixes: Prefixes, name: str) -> str:
    """The metadata block. It has no commas or quotes, which a spreadsheet would rewrite."""
    lines = [
        "curie_map:",
        *(f"  {prefix}: {namespace}" for prefix, namespace in sorted(prefixes.used.items())),
        f"mapping_set_id: https://w3id.org/kakehashi/mappings/{name}",
        "license: https://creativecommons.org/licenses/by-sa/3.0/",
        "mapping_tool: kakehashi",
        "comment: Made with EDICT (EDRDG) and WordNet (Princeton) and the Japanese WordNet (NICT)",
        f"other: kakehashi_format={FORMAT}",
    ]
    return "".join(f"# {line}\n" for line in lines)


def row_cells(row: SssomRow, prefixes: Prefixes) -> tuple[str, ...]:
    """A row's cells, in the order of `COLUMNS`."""
    role, reading = row.mapping.question.role, row.reading
    link = reading.link if reading else "none"
    return (
        prefixes.curie(label_iri(row.mapping.label, role).value),
        _text(row.mapping.label),
        _ROLES[role],
        _text(row.scope),
        PREDICATES.get(link) or PREDICATES["subClassOf" if role == "class" else "subPropertyOf"],
        "",
        prefixes.curie(reading.iri if reading else NO_TERM),
        _text(reading.name) if reading else "",
        MANUAL if reading and reading.reviewed else "semapv:CompositeMatching",
        f"{reading.score:g}" if reading else "",
        _text("; ".join(reading.evidence)) if reading else "",
    )


def _asserted(mapping: Mapping) -> Iterable[Reading | None]:
    terms: list[Reading | None] = [each for each in mapping.terms if each.link != "none"]
    return [*(terms or [None]), *(each for each in mapping.synsets if each.link != "none")]


def _text(text: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"'{line}" if FORMULA.match(line) else line
