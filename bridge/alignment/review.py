"""People's decisions on an alignment, from SSSOM files."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..extract.errors import InputError
from ..extract.model import log
from ..extract.rdf.terms import OWL, RDFS, SKOS
from ..mapping.decided import NO_TERM
from ..mapping.review.mapping_file import FileRow, MappingFile
from ..mapping.review.sssom import GUESSED
from ..settings import File
from .model import Correspondence, Entity, Relation, Terminology, TermPair

_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(
        (SKOS + "exactMatch", OWL + "equivalentClass", OWL + "equivalentProperty"), "="
    ),
    **dict.fromkeys((SKOS + "broadMatch", RDFS + "subClassOf", RDFS + "subPropertyOf"), "<"),
    SKOS + "narrowMatch": ">",
}
_ONLY_RELATED = (SKOS + "closeMatch", SKOS + "relatedMatch")
_TURNED: dict[Relation, Relation] = {"=": "=", "<": ">", ">": "<"}


@dataclass
class LinkDecisions:
    """What some mapping files say of two vocabularies. A later row overrules an earlier one."""

    accepted: dict[TermPair, Correspondence] = field(default_factory=dict)
    rejected: dict[tuple[TermPair, Relation], Correspondence] = field(default_factory=dict)
    alone: dict[int, Entity] = field(default_factory=dict)
    """The source terms that are said to have no match."""

    @property
    def settled(self) -> set[int]:
        """The source terms that get no link but those of the files."""
        return {*self.alone, *(a for a, _ in self.accepted)}

    @property
    def equivalences(self) -> dict[TermPair, bool]:
        """For each decided pair, whether it is an equivalence."""
        wrong = {pair: False for pair, relation in self.rejected if relation == "="}
        return wrong | {pair: link.relation == "=" for pair, link in self.accepted.items()}


def read_decisions(
    files: Iterable[File], source: Terminology, target: Terminology
) -> LinkDecisions:
    """A row that cannot be understood refuses its file. One about other terms gets a warning."""
    decisions = LinkDecisions()
    for file in map(MappingFile.read, files):
        rows = [row for row in file.rows if not row.is_remark]
        if unused := [row for row in rows if not _decide(decisions, file, row, source, target)]:
            more = f" (and {len(unused) - 1:,} more)" if unused[1:] else ""
            cause = f"it does not link a term of {source.name} to one of {target.name}"
            log.warning("%s:%d%s: skipped, since %s", file.name, unused[0].line, more, cause)
    return decisions


def _decide(
    decisions: LinkDecisions,
    file: MappingFile,
    row: FileRow,
    source: Terminology,
    target: Terminology,
) -> bool:
    """Take in one row. Returns whether it is about these vocabularies."""
    subject, predicate, value = (
        file.iri(row, f"{k}_id") for k in ("subject", "predicate", "object")
    )
    modifier = row.cells.get("predicate_modifier", "")
    if predicate not in _RELATIONS and predicate not in _ONLY_RELATED:
        usual = "skos:exactMatch, skos:broadMatch, skos:narrowMatch or their like in OWL"
        cause = f"predicate_id must be {usual}, not {row.cells['predicate_id']}"
        raise InputError(file.name, cause, row.line)
    if modifier.lower() not in ("", "not"):
        cause = f"predicate_modifier must be Not or empty, not {modifier!r}"
        raise InputError(file.name, cause, row.line)
    if value == NO_TERM and subject in source.places:
        place = source.places[subject]
        decisions.alone[place] = source.entities[place]
        decisions.accepted = {k: v for k, v in decisions.accepted.items() if k[0] != place}
        return True
    relation = _RELATIONS.get(predicate, "=")
    if subject not in source.places or value not in target.places:
        subject, relation, value = value, _TURNED[relation], subject
    if subject not in source.places or value not in target.places:
        return False
    pair = a, b = source.places[subject], target.places[value]
    # Terms that are only close or related are not equivalent.
    is_rejected = bool(modifier) or predicate in _ONLY_RELATED
    is_guess = row.cells.get("mapping_justification") == GUESSED and not is_rejected
    link = Correspondence(
        source.entities[a],
        relation,
        target.entities[b],
        _confidence(row) if is_guess else 1.0,
        (f"{'rejected' if is_rejected else 'accepted'} in {file.name}, line {row.line}",),
        reviewed=not is_guess,
    )
    if not is_rejected:
        decisions.accepted[pair] = link
        decisions.rejected.pop((pair, relation), None)
        decisions.alone.pop(a, None)
    elif not (modifier and predicate in _ONLY_RELATED):
        decisions.rejected[pair, relation] = link
        if pair in decisions.accepted and decisions.accepted[pair].relation == relation:
            del decisions.accepted[pair]
    return True


def _confidence(row: FileRow) -> float:
    try:
        return min(1.0, max(0.0, float(row.cells.get("confidence", "").replace(",", "."))))
    except ValueError:
        return 1.0
