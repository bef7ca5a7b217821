"""Writing mappings as SSSOM TSV, for people to review and for other tools to read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...extract.rdf.names import label_iri, local_name
from ...extract.rdf.terms import JP, SCHEMA, WN, term_name
from ...review.mapping_file import FileRow, MappingFile
from ...review.sssom import GUESSED, MANUAL, RowCells, expanded, guarded, seal
from ...review.writer import SssomWriter, file_at
from ...settings import File
from ..decided import NO_TERM, DecidedReading, Decision, Verdict
from ..model import Reading
from .columns import BELOW, COLUMNS, PREDICATES, SUBJECT_TYPES
from .scopes import scopes
from .uses import LabelUse
from .verdicts import Review

_SAMPLES = 3
_LONGEST_SAMPLE = 40


@dataclass(frozen=True)
class KeptRow:
    """A row of an earlier file, and what it decides, if anything."""

    cells: RowCells
    decision: Decision | None


class Draft(SssomWriter):
    """A mapping file in the making. It starts with all that some earlier files hold."""

    def __init__(self, review: Review | None = None, files: Sequence[MappingFile] = ()) -> None:
        super().__init__(COLUMNS, files, licence=review.licence if review else "")
        self._source = review.namespace if review else SCHEMA
        decided = {(each.file, each.line): each for each in (review.decisions if review else ())}
        self.kept = [
            self._kept(file, row, decided.get((file.name, row.line)))
            for file in files
            for row in file.rows
        ]

    def subject_cells(self, use: LabelUse, scope: str) -> RowCells:
        """What every row for a label says."""
        values = dict.fromkeys(value for value in use.mapping.question.values if value.strip())
        samples = (
            value if len(value) <= _LONGEST_SAMPLE else f"{value[:_LONGEST_SAMPLE]}…"
            for value in list(values)[:_SAMPLES]
        )
        return {
            "subject_id": self.prefixes.curie(use.subject),
            "subject_label": guarded(use.mapping.label),
            "subject_type": SUBJECT_TYPES[use.mapping.question.role],
            "subject_category": guarded(scope),
            "samples": guarded(" | ".join(samples)),
        }

    def no_term_cells(self) -> RowCells:
        return {
            "object_id": self.prefixes.curie(NO_TERM),
            "object_source": self.prefixes.curie(self._source),
        }

    def reading_cells(self, use: LabelUse, reading: Reading | None) -> RowCells:
        """What a row says of one reading. None says that the label has no term."""
        if reading is None:
            return self.no_term_cells() | {
                "predicate_id": PREDICATES[BELOW[use.mapping.question.role]],
                "mapping_justification": GUESSED,
                "other": seal_of(use, None),
            }
        justification = GUESSED
        if isinstance(reading, DecidedReading):
            justification = reading.decision.justification or MANUAL
        return {
            "predicate_id": PREDICATES[reading.link],
            "object_id": self.prefixes.curie(reading.iri),
            "object_label": guarded(reading.name),
            "mapping_justification": guarded(justification),
            "confidence": f"{reading.score:g}",
            "comment": guarded("; ".join(reading.evidence)),
            "via": self.prefixes.curie(reading.via) if reading.via else "",
            "other": seal_of(use, reading),
        }

    def _kept(self, file: MappingFile, row: FileRow, decision: Decision | None) -> KeptRow:
        """The row as it was, with what SSSOM requires and a hand-written row may lack."""
        cells = self.carried(file, row)
        if decision:
            subject = expanded(cells.get("subject_id", ""), self.prefixes.used)
            is_named_by_label = not subject or subject.startswith((JP, WN))
            if is_named_by_label and local_name(decision.label) == decision.name:
                subject = label_iri(decision.label, decision.role).value
                cells["subject_id"] = self.prefixes.curie(subject)
            cells |= self._completed(cells, decision)
        return KeptRow(cells, decision)

    def _completed(self, cells: RowCells, decision: Decision) -> RowCells:
        changes: RowCells = {}
        if (category := cells.get("subject_category")) and not decision.scope:
            # In a file of ours, another tool's category would pass for a caption.
            notes = filter(None, (cells.get("other"), f"category={category}"))
            changes |= {"subject_category": "", "other": "|".join(notes)}
        if decision.is_abstention and not cells.get("object_source"):
            changes |= self.no_term_cells()
        if decision.manual and cells.get("mapping_justification", "") == GUESSED:
            # The score, the name and the seal are those of the guess that a person has edited.
            changes |= {"confidence": "1", "other": ""}
            if not decision.is_abstention:
                changes["object_source"] = ""
            if not decision.is_sense:
                changes["object_label"] = "" if decision.is_abstention else term_name(decision.iri)
        return changes | ({"mapping_justification": MANUAL} if decision.manual else {})


def seal_of(use: LabelUse, reading: Reading | None) -> str:
    """The seal of a reading, or of there being none, unless it is not the mapper's own."""
    name, role = use.name
    if reading is None:
        return seal(name, BELOW[role], NO_TERM, None)
    if isinstance(reading, DecidedReading) and not reading.decision.is_as_guessed:
        return ""
    return seal(name, reading.link, reading.iri, reading.via)


def as_sssom(uses: Iterable[LabelUse]) -> str:
    """What `enrich` would assert. Applying the file unchanged gives the same graph."""
    draft = Draft()
    return draft.text(_new_rows(draft, list(uses), None))


def write_sssom(uses: Iterable[LabelUse], review: Review, path: File | None) -> None:
    """Write the review's files again, with rows added for whatever they do not decide.

    If `path` is one of those files, the rows of the others are not copied into it.
    """
    same = file_at(path, review.files)
    draft = Draft(review, [same] if same else review.files)
    draft.write([*(each.cells for each in draft.kept), *_new_rows(draft, list(uses), review)], path)


def _new_rows(draft: Draft, uses: Sequence[LabelUse], review: Review | None) -> Iterator[RowCells]:
    alike = defaultdict(list)
    # A guess about one table must not be pinned on every table that comes later.
    for use, scope in zip(uses, scopes(uses, may_be_empty=False), strict=True):
        alike[use.name, local_name(scope)].append((use, scope))
    for group in alike.values():
        use, scope = group[0]
        # Rows for tables that no scope can tell apart would give each the other's terms.
        if len({each.outcome for each, _ in group}) > 1:
            continue
        verdict = review.verdict_on(use) if review else Verdict()
        terms: list[Reading | None] = [r for r in use.mapping.terms if r.link != "none"]
        synsets = [each for each in use.mapping.synsets if each.link != "none"]
        for reading in (
            *((terms or [None]) if verdict.terms is None else ()),
            *(synsets if verdict.synsets is None else ()),
        ):
            yield draft.subject_cells(use, scope) | draft.reading_cells(use, reading)
