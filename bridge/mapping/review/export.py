"""Writing mappings as SSSOM TSV, for people to review and for other tools to read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...extract.rdf.names import label_iri, local_name
from ...extract.rdf.terms import JP, SCHEMA, WN, term_name
from ...review.judge import CHOSEN_BY
from ...review.mapping_file import FileRow, MappingFile
from ...review.sssom import GUESSED, JUDGED, MANUAL, RowCells, expanded, guarded, judged_cells, seal
from ...review.writer import SssomWriter, file_at, locked
from ...settings import File, HeldFile
from ..decided import NO_TERM, DecidedReading, Decision, Verdict
from ..model import Reading
from .columns import BELOW, COLUMNS, PREDICATES, SUBJECT_TYPES
from .deletions import as_lines, checksums, checksums_of, is_list, listed_in
from .scopes import scopes
from .sources import SourceNames
from .uses import LabelUse, sample_values
from .verdicts import Review


@dataclass(frozen=True)
class KeptRow:
    """A row of an earlier file, and what it decides, if anything."""

    cells: RowCells
    decision: Decision | None


class Draft(SssomWriter):
    """A mapping file in the making. It starts with all that some earlier files hold."""

    def __init__(
        self,
        review: Review | None = None,
        files: Sequence[MappingFile] = (),
        *,
        samples: bool = False,
    ) -> None:
        """Only with `samples` does it hold any of the data's values."""
        super().__init__(COLUMNS, files, licence=review.licence if review else "")
        self._source = review.namespace if review else SCHEMA
        self._samples = samples
        self.metadata = [[x for x in each if not is_list(x)] for each in self.metadata]
        listed = {each for file in files for each in listed_in(file.metadata)}
        self._guesses = listed & review.deleted.gone if review else set()
        decided = {(each.file, each.line): each for each in (review.decisions if review else ())}
        self.kept = [
            self._kept(file, row, decided.get((file.name, row.line)))
            for file in files
            for row in file.rows
        ]

    def header(self, name: str) -> str:
        return super().header(name) + "".join(f"#{line}\n" for line in as_lines(self._guesses))

    def rows(
        self, uses: Sequence[LabelUse], review: Review | None, *, guesses: bool = True
    ) -> list[RowCells]:
        """The earlier rows, and new ones for what the judge, or else the mapper, adds to them."""
        sources = SourceNames(use.source for use in uses)
        stood: dict[Decision, list[str]] = defaultdict(list)
        for use in uses:
            for decision in review.bearing_on(use) if review else ():
                stood[decision].append(use.source)
        new: list[RowCells] = []
        judged = set()
        for group, scope in _groups(uses):
            use = next((each for each in group if each.mapping.judge), group[0])
            cell = guarded(sources.cell(each.source for each in group))
            for reading in _unwritten(use, review) if guesses or use.mapping.judge else ():
                cells = self.subject_cells(use, scope) | self.reading_cells(use, reading)
                new.append(cells | {"sources": cell})
                if reading and cells["mapping_justification"] != MANUAL:
                    self._guesses |= checksums(*use.name, scope, reading.iri)
                if cells["mapping_justification"] == JUDGED:
                    judged.add((*use.name, local_name(scope)))
        kept = []
        for row in self.kept:
            if (said := row.decision) is None:
                kept.append(row.cells)
                continue
            is_guess = said.maker == "tool" and said.link != "none" and not said.is_sense
            if not is_guess or (said.name, said.role, local_name(said.scope)) not in judged:
                cell = guarded(sources.cell(stood[said], said.sources))
                kept.append(row.cells | {"sources": cell})
                self._guesses |= checksums_of([] if said.manual else [said])
        return [*kept, *new]

    def subject_cells(self, use: LabelUse, scope: str) -> RowCells:
        """What every row for a label says."""
        samples = sample_values(use.mapping.question) if self._samples else ()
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
            return (
                self.no_term_cells()
                | {
                    "predicate_id": PREDICATES[BELOW[use.mapping.question.role]],
                    "mapping_justification": GUESSED,
                    "other": seal_of(use, None),
                }
                | (judged_cells(use.mapping.judge) if use.mapping.judge else {})
            )
        justification, model = GUESSED, ""
        if isinstance(reading, DecidedReading):
            justification, model = reading.decision.justification or MANUAL, reading.decision.model
        return {
            "predicate_id": PREDICATES[reading.link],
            "object_id": self.prefixes.curie(reading.iri),
            "object_label": guarded(reading.name),
            "mapping_justification": guarded(justification),
            "confidence": f"{reading.score:g}",
            "comment": guarded("; ".join(reading.evidence)),
            "via": self.prefixes.curie(reading.via) if reading.via else "",
            "other": seal_of(use, reading),
        } | (judged_cells(model) if model else {})

    def _kept(self, file: MappingFile, row: FileRow, decision: Decision | None) -> KeptRow:
        """The row as it was, with what SSSOM requires and a hand-written row may lack."""
        cells = self.carried(file, row)
        if file.is_ours and not self._samples and not row.is_remark:
            cells["samples"] = ""
        if decision:
            cells["object_id"] = self.prefixes.curie(decision.iri)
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
        if decision.manual and cells.get("mapping_justification", "") in (GUESSED, JUDGED):
            # The score, the name and the seal are those of the guess that a person has edited.
            changes |= {"confidence": "1", "other": "", "mapping_tool": ""}
            if cells.get("comment", "").startswith(CHOSEN_BY):
                changes["comment"] = ""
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


def as_sssom(uses: Iterable[LabelUse], *, samples: bool = False) -> str:
    """What `enrich` would assert. Applying the file unchanged gives the same graph."""
    draft = Draft(samples=samples)
    return draft.text(draft.rows(list(uses), None))


def with_judged(review: Review, uses: Sequence[LabelUse]) -> Review:
    """The review, as it would be once the judge's fresh answers were added to its files."""
    if not any(use.mapping.judge and review.verdict_on(use).maker != "model" for use in uses):
        return review
    draft = Draft(review, review.files)
    name = review.files[0].name if review.files else "the judge's answers"
    text = draft.text(draft.rows(uses, review, guesses=False))
    return review.of_files([MappingFile.read(HeldFile(name, text))])


def write_sssom(
    uses: Iterable[LabelUse],
    review: Review,
    path: File | None,
    *,
    samples: bool = False,
    guesses: bool = True,
    values: Iterable[RowCells] = (),
) -> None:
    """Write the review's files again, with rows added for whatever they do not decide.

    If `path` is one of those files, the rows of the others are not copied into it, and whatever
    another run or a person has put there since it was read is kept. The rows of `values`,
    which may also be about pairs of records, follow those of the labels.
    """
    with locked(path):
        files = review.files
        if same := file_at(path, files):
            now = MappingFile.read(same.name)
            if (now.metadata, now.rows) != (same.metadata, same.rows):
                review = review.of_files([now if each is same else each for each in files])
            files = [now]
        draft = Draft(review, files, samples=samples)
        rows = draft.rows(list(uses), review, guesses=guesses)
        added = _new_values(map(draft.adopted, () if review.is_all else values), rows)
        draft.write([*rows, *added], path)


def _new_values(values: Iterable[RowCells], earlier: Sequence[RowCells]) -> Iterator[RowCells]:
    """One row for each value and scheme, or pair of records, that has none, and one for the
    judge's answer."""

    def keys(cells: RowCells) -> set[tuple[str | None, str | None, bool]]:
        about = cells.get("subject_label"), cells.get("object_source")
        if cells.get("predicate_id") == "owl:sameAs":
            about = cells.get("subject_id"), cells.get("object_id")
        return {(*about, False), (*about, cells.get("mapping_justification") == JUDGED)}

    said = {key for cells in earlier for key in keys(cells)}
    for cells in values:
        if not keys(cells) <= said:
            said |= keys(cells)
            yield cells


def _groups(uses: Sequence[LabelUse]) -> Iterator[tuple[list[LabelUse], str]]:
    """The uses that the same rows serve, with the scope of those."""
    alike = defaultdict(list)
    # A guess about one table must not be pinned on every table that comes later.
    for use, scope in zip(uses, scopes(uses, may_be_empty=False), strict=True):
        alike[use.name, local_name(scope)].append((use, scope))
    for group in alike.values():
        # Rows for tables that no scope can tell apart would give each the other's terms.
        if len({use.outcome for use, _ in group}) == 1:
            yield [use for use, _ in group], group[0][1]


def _unwritten(use: LabelUse, review: Review | None) -> Iterator[Reading | None]:
    """The readings that the files do not yet decide. None says that there is no term."""
    verdict = review.verdict_on(use) if review else Verdict()
    if verdict.terms is None or (use.mapping.judge and verdict.maker == "tool"):
        terms: list[Reading | None] = [each for each in use.mapping.terms if each.link != "none"]
        yield from terms or [None]
    if verdict.synsets is None:
        yield from (each for each in use.mapping.synsets if each.link != "none")
