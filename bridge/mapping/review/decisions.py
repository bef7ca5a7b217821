"""Reading a reviewed SSSOM file, also after a spreadsheet has saved it again."""

import csv
import logging
import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from pyoxigraph import NamedNode

from ...extract.errors import InputError
from ...extract.rdf.names import local_name
from ...extract.rdf.terms import DC, DCTERMS, JP, OWL, PWN30, RDFS, SKOS, WN
from ...extract.sources.textfiles import read_text
from ...lexicon.vocabulary import split_iri
from ...settings import File
from ..decided import Decision
from ..model import LinkType
from .metadata import read_prefixes
from .sssom import FORMAT, FORMULA, KNOWN_PREFIXES, MANUAL

log = logging.getLogger("kakehashi")

_BELOW = {RDFS + "subPropertyOf", RDFS + "subClassOf", SKOS + "broadMatch", SKOS + "exactMatch"} | {
    OWL + "equivalentProperty",
    OWL + "equivalentClass",
}
_RELATED = {DC + "relation", DCTERMS + "relation", RDFS + "seeAlso"} | {
    SKOS + kind + "Match" for kind in ("close", "related", "narrow")
}
_REWRITTEN = re.compile(
    r".*\?.*|#[A-Z/0]+[!?]?|TRUE|FALSE|[\d\s/:.,%E+$¥年月日-]+|\d*-?[A-Z][a-z]{2}-?\d*(?<=[-\d])|\d+-\w{3}"
)
"""What a spreadsheet makes of text: a date, a number, an error, or ? for a rare kanji."""


def read_decisions(file: File) -> list[Decision]:
    """Every row of the file. A row that cannot be understood refuses the whole file."""
    name, lines = str(file), read_text(file).split("\n")
    start = next((n for n, line in enumerate(lines) if _is_header(line)), None)
    if start is None:
        raise InputError(name, "not an SSSOM file: no row names predicate_id and object_id")
    metadata = "\n".join(lines[:start])
    if (found := re.search(r"kakehashi_format=(\d+)", metadata)) and int(found[1]) > FORMAT:
        raise InputError(name, f"a mapping file of format {found[1]} needs a newer Kakehashi")
    delimiter = max("\t,;|", key=lines[start].count)
    prefixes = KNOWN_PREFIXES | read_prefixes(name, lines[:start], delimiter)
    decisions = []
    for line, row in _rows(name, lines, start, delimiter):
        try:
            decisions.append(_decision(row, prefixes, name, line))
        except ValueError as error:
            raise InputError(name, str(error), line) from None
    return decisions


def _is_header(line: str) -> bool:
    columns = re.sub("[ -]", "_", line.lower())
    return "predicate_id" in columns and "object_id" in columns and not line.startswith("#")


def _rows(
    name: str, lines: list[str], start: int, delimiter: str
) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=delimiter, strict=True)
    try:
        columns = [re.sub("[ -]", "_", cell.strip().lower()) for cell in next(reader)]
        if twice := [column for column in columns if column and columns.count(column) > 1]:
            raise InputError(name, f"there are two {twice[0]} columns", start + 1)
        for cells in reader:
            row = dict(zip(columns, map(str.strip, cells), strict=False))
            if any(cell.strip() for cell in cells[len(columns) :]):
                raise InputError(name, "more cells than columns", start + reader.line_num)
            if any(row.values()) and row.get("object_id", "").lower() != "object_id":
                yield start + reader.line_num, row
    except csv.Error as error:
        raise InputError(name, f"unbalanced quotes: {error}", start + reader.line_num) from None


def _decision(
    row: Mapping[str, str], prefixes: Mapping[str, str], file: str, line: int
) -> Decision:
    predicate, target = (_iri(row, key, prefixes) for key in ("predicate_id", "object_id"))
    if predicate not in _BELOW | _RELATED:
        raise ValueError(
            f"predicate_id must be rdfs:subPropertyOf, rdfs:subClassOf or dc:relation, "
            f"not {row['predicate_id']}"
        )
    modifier = row.get("predicate_modifier", "")
    if modifier.lower() not in ("", "not"):
        raise ValueError(f"predicate_modifier must be Not or empty, not {modifier!r}")
    is_class = "class" in row.get("subject_type", "").lower() or "Class" in predicate
    link: LinkType = "subClassOf" if is_class else "subPropertyOf"
    if predicate in _RELATED or target.startswith(PWN30):
        link = "relation"
    name, label = _subject(row, prefixes, f"{file}:{line}")
    return Decision(
        name,
        label,
        "class" if is_class else "property",
        target,
        "none" if modifier else link,
        _unguarded(row.get("subject_category", "")),
        row.get("mapping_justification", MANUAL).lower() in ("", MANUAL.lower()),
        file,
        line,
    )


def _subject(row: Mapping[str, str], prefixes: Mapping[str, str], place: str) -> tuple[str, str]:
    """The label's local name and text. People edit the label; the id survives a spreadsheet."""
    label = _unguarded(row.get("subject_label", ""))
    if not row.get("subject_id"):
        if not local_name(label):
            raise ValueError("the row has neither a subject_id nor a subject_label")
        return local_name(label), label
    namespace, name = split_iri(_iri(row, "subject_id", prefixes))
    if namespace not in (WN, JP):
        return local_name(label or name), label or name
    name = name if name.startswith("_") or "_u" in name else local_name(name)
    name = name[:1].lower() + name[1:]
    if not label or local_name(label) == name or _REWRITTEN.fullmatch(label):
        return name, label or name
    log.warning(
        "%s: subject_id says “%s” but subject_label “%s”: using the label", place, name, label
    )
    return local_name(label), label


def _iri(row: Mapping[str, str], column: str, prefixes: Mapping[str, str]) -> str:
    text = row.get(column, "").strip("<>")
    prefix, _, name = text.partition(":")
    if not text:
        raise ValueError(f"{column} is empty")
    if prefix not in prefixes and not name.startswith("//") and prefix != "urn":
        raise ValueError(f"{column} is {text!r}, which has no prefix that curie_map declares")
    iri = prefixes[prefix] + unquote(name) if prefix in prefixes else text
    try:
        return NamedNode(iri).value
    except ValueError:
        raise ValueError(f"{column} is {text!r}, which is not a valid IRI") from None


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
