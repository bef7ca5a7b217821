"""What the rows of a mapping file decide."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from urllib.parse import unquote

from ...extract.errors import InputError
from ...extract.rdf.names import local_name
from ...extract.rdf.terms import DC, DCTERMS, JP, OWL, PWN30, RDFS, SKOS, WN, term_name
from ...lexicon.vocabulary import split_iri
from ...review.mapping_file import FileRow, MappingFile
from ...review.sssom import GUESSED, expanded, seal, unguarded
from ...settings import File
from ..decided import NO_TERM, Decision
from ..model import Role
from .columns import BELOW
from .sources import BETWEEN

log = logging.getLogger("kakehashi")

_BELOW: dict[str, Role | None] = {
    RDFS + "subPropertyOf": "property",
    OWL + "equivalentProperty": "property",
    RDFS + "subClassOf": "class",
    OWL + "equivalentClass": "class",
    SKOS + "broadMatch": None,
    SKOS + "exactMatch": None,
}
"""The predicates that make facts, with the role of their subject where they tell it."""
_RELATED = {DC + "relation", DCTERMS + "relation", RDFS + "seeAlso"} | {
    SKOS + kind + "Match" for kind in ("close", "related", "narrow")
}
_REWRITTEN = re.compile(
    r".*\?.*|#[A-Z/0]+[!?]?|TRUE|FALSE|[\d\s/:.,%E+$¥年月日-]+|\d*-?[A-Z][a-z]{2}-?\d*(?<=[-\d])|\d+-\w{3}"
)
"""What a spreadsheet makes of text: a date, a number, an error, or ? for a rare kanji."""
_CURIE = re.compile(r"[A-Za-z][\w.-]*:[\w/][!-~]*", re.ASCII)


def read_decisions(file: File) -> list[Decision]:
    """The decisions of a file, with no vocabulary at hand to say which terms are classes."""
    return decisions_of(MappingFile.read(file), lambda iri: None)


def decisions_of(
    file: MappingFile, role_of: Callable[[str], Role | None], fields: Mapping[str, str] = {}
) -> list[Decision]:
    """A row that cannot be understood refuses the whole file. One that is no use is skipped.

    `fields` has the IRIs of the target layouts' fields, by their names.
    """
    reader = _RowReader(file, role_of, fields)
    decisions = []
    for row in file.rows:
        try:
            decisions.append(
                None if row.is_remark or row.is_about_a_value else reader.decision(row)
            )
        except ValueError as error:
            raise InputError(file.name, str(error), row.line) from None
    for message, lines in reader.doubts.items():
        more = f" (and {len(lines) - 1:,} more)" if lines[1:] else ""
        log.warning("%s:%d%s: %s", file.name, lines[0], more, message)
    return list(filter(None, decisions))


class _RowReader:
    """Reads one file's rows, and gathers its warnings so that each is given once."""

    def __init__(
        self, file: MappingFile, role_of: Callable[[str], Role | None], fields: Mapping[str, str]
    ) -> None:
        self._fields = fields
        self._file = file
        self._is_foreign = file.is_foreign
        self._role_of = role_of
        self.doubts: dict[str, list[int]] = defaultdict(list)

    def decision(self, row: FileRow) -> Decision | None:
        cells = defaultdict(str, row.cells)
        if not cells["predicate_id"]:
            raise ValueError("predicate_id is empty")
        predicate = expanded(cells["predicate_id"], self._file.prefixes) or ""
        subject = expanded(cells["subject_id"], self._file.prefixes)
        is_label = subject.startswith((WN, JP)) if subject else not cells["subject_id"]
        if predicate == OWL + "sameAs" and not is_label:
            return None  # It links two records.
        if predicate not in _BELOW and predicate not in _RELATED:
            usual = "rdfs:subPropertyOf, rdfs:subClassOf, dc:relation or a SKOS match"
            self._doubt(row, f"skipped, since {cells['predicate_id']} is not {usual}")
            return None
        if subject == NO_TERM:
            self._doubt(row, "skipped, since the subject is sssom:NoTermFound")
            return None
        is_negated = self._file.is_negated(row)
        target = self._object(row)
        role = self._role(row, predicate, target)
        is_related = predicate in _RELATED or target.startswith(PWN30)
        decision = Decision(
            *self._subject(row, cells),
            role,
            target,
            "none" if is_negated else "relation" if is_related else BELOW[role],
            self._scope(row, cells),
            manual=True,
            file=self._file.name,
            line=row.line,
            via=self._file.iri(row, "via") if cells["via"] else None,
            sources=tuple(filter(None, unguarded(cells["sources"]).split(BETWEEN))),
        )
        sealed = seal(decision.name, decision.link, decision.iri, decision.via)
        decision = replace(decision, is_as_guessed=sealed in cells["other"])
        maker = row.maker(sealed)
        if maker == "person" or _is_edited_unsealed(decision, cells):
            return decision
        return replace(
            decision,
            manual=False,
            justification=cells["mapping_justification"],
            confidence=row.confidence,
            model=row.model if maker == "model" else "",
        )

    def _doubt(self, row: FileRow, message: str) -> None:
        self.doubts[message].append(row.line)

    def _object(self, row: FileRow) -> str:
        """A layout's field may be given by its bare name, as `layout:緯度`."""
        prefix, _, name = row.cells.get("object_id", "").partition(":")
        declared = self._file.prefixes.get(prefix, "")
        is_ours = any(iri.startswith(declared) for iri in self._fields.values())
        if prefix != "layout" or not is_ours:
            return self._file.iri(row, "object_id")
        if found := self._fields.get(name) or self._fields.get(unquote(name)):
            return found
        if declared and self._role_of(iri := self._file.iri(row, "object_id")):
            return iri
        near = get_close_matches(name, list(self._fields), 1, 0.5)
        hint = f": did you mean layout:{near[0]}?" if near else ""
        raise ValueError(f"the layout has no field “{name}”{hint}")

    def _role(self, row: FileRow, predicate: str, target: str) -> Role:
        """What the row says its subject is, else what its object is."""
        kind = row.cells.get("subject_type", "").lower()
        said = _BELOW.get(predicate)
        if "class" in kind or (not said and "property" in kind):
            said = "class" if "class" in kind else "property"
        known = self._role_of(target)
        if said and known and said != known and predicate in _BELOW:
            self._doubt(row, f"{term_name(target)} is a {known}, so the row cannot map a {said}")
            return known
        if said or predicate in (DC + "relation", DCTERMS + "relation"):
            return said or "property"
        is_capitalised = target != NO_TERM and re.match("[A-Z][a-z]", split_iri(target)[1])
        return known or ("class" if is_capitalised else "property")

    def _scope(self, row: FileRow, cells: Mapping[str, str]) -> str:
        scope = unguarded(cells["subject_category"])
        is_exported = cells["mapping_justification"] == GUESSED and self._file.is_ours
        if scope and not is_exported and (self._is_foreign or _CURIE.fullmatch(scope)):
            cause = f"subject_category “{scope}” is neither a kind of row nor a caption"
            self._doubt(row, f"{cause}, so the row applies to every table")
            return ""
        return scope

    def _subject(self, row: FileRow, cells: Mapping[str, str]) -> tuple[str, str]:
        """The label's local name and text. People edit the label; the id survives a spreadsheet."""
        label = unguarded(cells["subject_label"])
        if not cells["subject_id"]:
            if not local_name(label):
                raise ValueError("the row has neither a subject_id nor a subject_label")
            return local_name(label), label
        namespace, name = split_iri(self._file.iri(row, "subject_id"))
        if namespace not in (WN, JP):
            return local_name(label or name), label or name
        name = name if name.startswith("_") or "_u" in name else local_name(name)
        name = name[:1].lower() + name[1:]
        if not label or local_name(label) == name or _REWRITTEN.fullmatch(label):
            return name, label or name
        self._doubt(row, f"subject_id says “{name}” but subject_label “{label}”: using the label")
        return local_name(label), label


def _is_edited_unsealed(decision: Decision, cells: Mapping[str, str]) -> bool:
    """The first release wrote no seal, but it named the term twice."""
    if cells["mapping_justification"].lower() != GUESSED.lower() or "guess=" in cells["other"]:
        return False
    name = cells["object_label"]
    return decision.link == "none" or (
        bool(_CURIE.fullmatch(name)) and name != term_name(decision.iri)
    )
