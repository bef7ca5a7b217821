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
from .model import LinkedRecord, RecordLink
from .pooling import PooledRecords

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


def with_record_iris(files: Sequence[MappingFile], pooled: PooledRecords) -> list[MappingFile]:
    """The files, with a record's IRI wherever a person has typed its `@id`."""
    iris = dict(zip(pooled.ids, pooled.iris, strict=True)) if files else {}

    def resolved(row: FileRow) -> FileRow:
        typed = (key for key in ("subject_id", "object_id") if row.cells.get(key) in iris)
        return replace(row, cells={**row.cells, **{key: iris[row.cells[key]] for key in typed}})

    return [replace(file, rows=list(map(resolved, file.rows))) for file in files]


def _rows(files: Iterable[MappingFile]) -> Iterator[tuple[MappingFile, FileRow, bool]]:
    """Each row, with whether it is a guess at a link that no one has touched."""
    for file in files:
        for row in file.rows:
            is_link = expanded(row.cells.get("predicate_id", ""), file.prefixes) == SAME_AS
            is_guess = is_link and not row.is_remark and _maker(file, row) == "tool"
            yield file, row, is_guess


def _maker(file: MappingFile, row: FileRow) -> Literal["person", "model", "tool"]:
    ends = file.iri(row, "subject_id"), file.iri(row, "object_id")
    return row.maker(_seal(*ends, is_same=not file.is_negated(row)))


def _seal(left: str, right: str, *, is_same: bool) -> str:
    return seal(left, right, "same" if is_same else "not")


def read_verdicts(files: Sequence[MappingFile], iris: Sequence[str]) -> list[PairVerdict]:
    """One for each pair. A person overrules a model, and a later row an earlier one."""
    places = {iri: place for place, iri in enumerate(iris)} if files else {}
    found: dict[tuple[int, int], PairVerdict] = {}
    for file in files:
        strays = []
        for _, row, is_guess in _rows([file]):
            if (
                is_guess
                or row.is_remark
                or expanded(row.cells["predicate_id"], file.prefixes) != SAME_AS
            ):
                continue
            ends = [places.get(file.iri(row, key)) for key in ("subject_id", "object_id")]
            if ends[0] is None or ends[1] is None:
                strays.append(row.line)
                continue
            pair, is_model = (
                (min(ends[0], ends[1]), max(ends[0], ends[1])),
                _maker(file, row) == "model",
            )
            verdict = PairVerdict(pair, not file.is_negated(row), "person")
            if not is_model:
                found[pair] = verdict
            elif pair not in found or found[pair].maker == "model":
                found[pair] = replace(verdict, maker="model", model=row.model)
        if strays:
            cause = "name a record that is not among the inputs"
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
    kept = [writer.carried(file, row) for file, row, is_guess in _rows(files) if not is_guess]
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
