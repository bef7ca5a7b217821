"""Links between records as SSSOM rows, and as questions for the judge."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..extract.rdf.terms import OWL
from ..review.judge import TRUST, Judge
from ..review.mapping_file import FileRow, MappingFile
from ..review.questionnaire import Alternative, Details, Doubt, Questionnaire
from ..review.sssom import GUESSED, MANUAL, RowCells, expanded, guarded, judged_cells, seal
from ..review.writer import SssomWriter
from .clustering import THRESHOLD
from .finding import SIDES, RecordFinder
from .model import LinkedRecord, RecordLink

log = logging.getLogger("kakehashi")

SAME_AS = OWL + "sameAs"
COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_id"),
    *("object_label", "mapping_justification", "confidence", "comment", "other"),
)
_TASK = (
    "Each item is a record from a table. Choose the option that describes the very same thing. "
    "Another branch, volume, edition, model or member of a family is not the same thing."
)


@dataclass(frozen=True, slots=True)
class PairVerdict:
    """What a person or the judge has said of two records, which are known by their places."""

    pair: tuple[int, int]
    is_same: bool
    maker: Literal["person", "model"]
    model: str = ""


def with_record_iris(files: Iterable[MappingFile], finder: RecordFinder) -> list[MappingFile]:
    """The files, with the IRIs that their decided records now have."""

    def followed(file: MappingFile, row: FileRow) -> FileRow:
        if not _is_link(file, row):
            return row
        row = replace(
            row, cells={**row.cells, **{f"{s}_id": finder.iri(file, row, s) for s in SIDES}}
        )
        left, right = (finder.place(file, row, side) for side in SIDES)
        if left is None or right is None or (maker := _maker(file, row)) == "tool":
            return row
        ends = finder.record(left).iri, finder.record(right).iri
        cells = {**row.cells, "subject_id": ends[0], "object_id": ends[1]}
        if maker == "model":
            cells["other"] = _seal(*ends, is_same=not file.is_negated(row))
        return replace(row, cells=cells)

    return [replace(file, rows=[followed(file, row) for row in file.rows]) for file in files]


def _is_link(file: MappingFile, row: FileRow) -> bool:
    return (
        not row.is_remark and expanded(row.cells.get("predicate_id", ""), file.prefixes) == SAME_AS
    )


def _is_guess(file: MappingFile, row: FileRow) -> bool:
    """Whether it is a link that the scores made, and that no one has touched."""
    return _is_link(file, row) and _maker(file, row) == "tool"


def _maker(file: MappingFile, row: FileRow) -> Literal["person", "model", "tool"]:
    ends = file.iri(row, "subject_id"), file.iri(row, "object_id")
    return row.maker(_seal(*ends, is_same=not file.is_negated(row)))


def _seal(left: str, right: str, *, is_same: bool) -> str:
    return seal(left, right, "same" if is_same else "not")


def read_verdicts(files: Sequence[MappingFile], finder: RecordFinder) -> list[PairVerdict]:
    """One for each pair. A person overrules a model, and a later row an earlier one."""
    found: dict[tuple[int, int], PairVerdict] = {}
    for file in files:
        strays = []
        for row in (r for r in file.rows if _is_link(file, r) and not _is_guess(file, r)):
            left, right = (finder.place(file, row, side) for side in SIDES)
            if left is None or right is None:
                strays.append(row.line)
                continue
            pair = min(left, right), max(left, right)
            verdict = PairVerdict(pair, not file.is_negated(row), "person")
            if _maker(file, row) == "person":
                found[pair] = verdict
            elif pair not in found or found[pair].maker == "model":
                found[pair] = replace(verdict, maker="model", model=row.model)
        if strays:
            cause = (
                "name a record that is not among the inputs, or no longer under that id and name"
            )
            log.warning("%s:%d: %d row(s) %s", file.name, strays[0], len(strays), cause)
    return list(found.values())


def judged(
    judge: Judge, doubtful: Iterable[RecordLink], details: Callable[[LinkedRecord], Details]
) -> Iterator[PairVerdict]:
    """The judge's verdict on each pair that it gave a sound answer for."""
    links = list(doubtful)
    doubts = [
        Doubt(
            details(each.left),
            [Alternative(each.right.iri, each.right.name or "record", details(each.right))],
        )
        for each in links
    ]
    sends = f"the values of {len(links):,} doubtful pair(s) of records"
    for place, key in judge.ask(Questionnaire(_TASK, doubts), sends=sends, about="link").items():
        pair = links[place].left.place, links[place].right.place
        yield PairVerdict(pair, key is not None, "model", judge.model)


def decided_score(verdict: PairVerdict) -> float:
    sureness = 1.0 if verdict.maker == "person" else TRUST
    return sureness if verdict.is_same else round(1 - sureness, 3)


def sssom_rows(
    writer: SssomWriter, files: Sequence[MappingFile], links: Iterable[RecordLink]
) -> Iterator[RowCells]:
    """The earlier files' rows but for their guesses, and then the links and the refusals."""
    kept = [writer.carried(f, row) for f in files for row in f.rows if not _is_guess(f, row)]
    said = {frozenset((each.get("subject_id"), each.get("object_id"))) for each in kept}
    yield from kept
    for cells in (_link_cells(each, writer.prefixes.curie) for each in links):
        if frozenset((cells["subject_id"], cells["object_id"])) not in said:
            yield cells


def rows_with_iris(links: Iterable[RecordLink]) -> list[RowCells]:
    """Rows for a file that chooses its own prefixes."""
    return [_link_cells(each, str) for each in links]


def _link_cells(link: RecordLink, curie: Callable[[str], str]) -> RowCells:
    is_same = link.score >= THRESHOLD
    cells = {
        "subject_id": curie(link.left.iri),
        "subject_label": guarded(link.left.name),
        "predicate_id": curie(SAME_AS),
        "predicate_modifier": "" if is_same else "Not",
        "object_id": curie(link.right.iri),
        "object_label": guarded(link.right.name),
        "mapping_justification": MANUAL if link.maker == "person" else GUESSED,
        "confidence": f"{link.score if is_same else 1 - link.score:.3g}",
        "comment": guarded(link.evidence),
        "other": ""
        if link.maker == "person"
        else _seal(link.left.iri, link.right.iri, is_same=is_same),
    }
    return cells | judged_cells(link.model) if link.maker == "model" else cells
