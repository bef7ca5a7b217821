"""What people and the judge have decided about values, from SSSOM files and back into them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from ..extract.errors import InputError
from ..extract.model import log
from ..extract.rdf.terms import SKOS
from ..names.folding import fold
from ..review.judge import TRUST
from ..review.mapping_file import FileRow, MappingFile
from ..review.moved_files import at_present_path
from ..review.sssom import NO_TERM, seal, unguarded
from ..settings import File
from .model import ConceptMatch, ReconciledValue, Scheme

LITERAL = "rdfs literal"
"""The `subject_type` of a row about a value."""
_PREDICATES = [SKOS + each for each in ("exactMatch", "closeMatch", "broadMatch")]
"""Each puts the value's records under the concept."""
_ONLY_RELATED = [SKOS + each for each in ("relatedMatch", "narrowMatch")]


class ValueDecision(NamedTuple):
    """The concept that someone chose for a value, or None for none."""

    iri: str | None
    maker: Literal["person", "model"]
    evidence: str
    model: str = ""


class ValueDecisions:
    """A later row overrules an earlier one, and a person's row overrules a model's."""

    def __init__(self, scheme: Scheme, files: Iterable[File]) -> None:
        self._scheme = scheme
        self.chosen: dict[str, ValueDecision] = {}
        """By the folded value."""
        self._refused: dict[str, set[str]] = defaultdict(set)
        self.files = list(map(MappingFile.read, files))
        self.guesses: set[tuple[str, int]] = set()
        """The files and lines of the unreviewed rows about this scheme, which decide nothing."""
        for file in self.files:
            for row in (row for row in file.rows if row.is_about_a_value):
                self._take(file, row)

    def refused(self, value: str) -> set[str]:
        return self._refused.get(fold(value), set()) if self._refused else set()

    def applied(self, found: ReconciledValue) -> ReconciledValue:
        if not self.chosen or (decision := self.chosen.get(fold(found.value))) is None:
            return found
        score = 1.0 if decision.maker == "person" else TRUST
        others = tuple(
            replace(each, match=False, score=round(each.score * (1 - score), 3))
            for each in found.concepts
            if each.iri != decision.iri
        )
        if decision.iri:
            concept = self._scheme.by_iri[decision.iri]
            others = ConceptMatch(concept, score, (decision.evidence,), True), *others
        return ReconciledValue(found.value, others, decision.maker)

    def _take(self, file: MappingFile, row: FileRow) -> None:
        value = value_of(row)
        predicate, iri = file.iri(row, "predicate_id"), file.iri(row, "object_id")
        if predicate not in (*_PREDICATES, *_ONLY_RELATED):
            cause = f"a value's predicate_id must be one of SKOS's, not {row.cells['predicate_id']}"
            raise InputError(file.name, cause, row.line)
        is_refused = file.is_negated(row) or predicate in _ONLY_RELATED
        source = file.iri(row, "object_source") if row.cells.get("object_source") else None
        # The seal is of the row as it was written, wherever the scheme's file is now.
        maker = row.maker(seal(value, predicate, iri, row.cells.get("predicate_modifier", "")))
        home = [self._scheme.namespace.removesuffix("#")]
        iri, source = at_present_path(iri, home), source and at_present_path(source, home)
        if source not in (None, self._scheme.namespace) and iri not in self._scheme.by_iri:
            return
        key, known = fold(value), self.chosen.get(fold(value))
        if maker == "tool":
            self.guesses.add((file.name, row.line))
        elif iri != NO_TERM and iri not in self._scheme.by_iri:
            if iri.startswith(self._scheme.namespace) or source:
                log.warning(
                    "%s:%d: skipped, since %s has no <%s>",
                    file.name,
                    row.line,
                    self._scheme.name,
                    iri,
                )
        elif is_refused:
            self._refused[key].add(iri)
            if known and known.iri == iri:
                del self.chosen[key]
        elif maker == "person" or not (
            (known and known.maker == "person") or iri in self._refused[key]
        ):
            by = "accepted" if maker == "person" else f"chosen by {row.model}"
            where = f"{by} in {file.name}, line {row.line}"
            self.chosen[key] = ValueDecision(None if iri == NO_TERM else iri, maker, where)
            self._refused[key].discard(iri)


def value_of(row: FileRow) -> str:
    return unguarded(row.cells.get("subject_label", ""))
