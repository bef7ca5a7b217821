"""People's decisions on an alignment, from SSSOM files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from ..extract.errors import InputError
from ..extract.model import log
from ..extract.rdf.terms import OWL, RDFS
from ..mapping.decided import NO_TERM
from ..review.mapping_file import FileRow, MappingFile
from ..review.sssom import GUESSED, seal
from ..settings import File
from .model import INVERSES, PREDICATES, Correspondence, Entity, Relation, Terminology, TermPair

_RELATIONS: dict[str, Relation] = {
    **{predicate: relation for relation, predicate in PREDICATES.items()},
    **dict.fromkeys((OWL + "equivalentClass", OWL + "equivalentProperty"), "="),
    **dict.fromkeys((RDFS + "subClassOf", RDFS + "subPropertyOf"), "<"),
}


@dataclass
class LinkDecisions:
    """What some mapping files say of two vocabularies. A later row overrules an earlier one."""

    accepted: dict[TermPair, Correspondence] = field(default_factory=dict)
    rejected: dict[tuple[TermPair, Relation], Correspondence] = field(default_factory=dict)
    alone: dict[int, Entity] = field(default_factory=dict)
    """The source terms that are said to have no match."""
    stated: dict[TermPair, Correspondence] = field(default_factory=dict)
    """The inexact matches that the vocabularies themselves state."""
    judged: dict[int, str] = field(default_factory=dict)
    """The source terms whose equivalent, or lack of one, a language model gave, with its name."""
    files: Sequence[MappingFile] = ()
    guesses: dict[tuple[str, int], TermPair] = field(default_factory=dict)
    """The pairs that no person has linked, by the files and lines of their rows."""

    @property
    def standing(self) -> dict[TermPair, Correspondence]:
        """The accepted links, and the stated ones that no row overrules."""
        return {
            pair: link
            for pair, link in self.stated.items()
            if (pair, link.relation) not in self.rejected and pair[0] not in self.alone
        } | self.accepted

    @property
    def settled(self) -> set[int]:
        """The source terms that get no link but those of the files."""
        placed = (a for (a, _), link in self.accepted.items() if link.relation in ("=", "<", ">"))
        return {*self.alone, *placed}

    @property
    def equivalences(self) -> dict[TermPair, bool]:
        """For each decided pair, whether it is an equivalence."""
        wrong = {pair: False for pair, relation in self.rejected if relation == "="}
        return wrong | {pair: link.relation == "=" for pair, link in self.standing.items()}


def read_decisions(
    files: Iterable[File], source: Terminology, target: Terminology
) -> LinkDecisions:
    """A row that cannot be understood refuses its file. One about other terms gets a warning."""
    read = list(map(MappingFile.read, files))
    decisions = LinkDecisions(stated=dict(_stated(source, target)), files=read)
    # A model's rows come first, so that a person's overrule them.
    for by_model, file in product((True, False), read):
        rows = [r for r in file.rows if _links_terms(file, r) and _is_judged(file, r) == by_model]
        if unused := [row for row in rows if not _decide(decisions, file, row, source, target)]:
            more = f" (and {len(unused) - 1:,} more)" if unused[1:] else ""
            cause = f"it does not link a term of {source.name} to one of {target.name}"
            log.warning("%s:%d%s: skipped, since %s", file.name, unused[0].line, more, cause)
    return decisions


def _links_terms(file: MappingFile, row: FileRow) -> bool:
    """One file may also hold the rows of `reconcile` and `link`."""
    if row.is_remark or row.is_about_a_value:
        return False
    return file.iri(row, "predicate_id") != OWL + "sameAs"


def _said(file: MappingFile, row: FileRow) -> list[str]:
    return [file.iri(row, f"{part}_id") for part in ("subject", "predicate", "object")]


def _is_judged(file: MappingFile, row: FileRow) -> bool:
    return row.maker(seal(*_said(file, row))) == "model" and not file.is_negated(row)


def _decide(
    decisions: LinkDecisions,
    file: MappingFile,
    row: FileRow,
    source: Terminology,
    target: Terminology,
) -> bool:
    """Take in one row. Returns whether it is about these vocabularies."""
    subject, predicate, value = _said(file, row)
    model = row.model if _is_judged(file, row) else ""
    if predicate not in _RELATIONS:
        usual = "skos:exactMatch, skos:broadMatch, skos:narrowMatch or their like in OWL"
        cause = f"predicate_id must be {usual}, not {row.cells['predicate_id']}"
        raise InputError(file.name, cause, row.line)
    is_rejected = file.is_negated(row)
    if value == NO_TERM and subject in source.places:
        place = source.places[subject]
        if model:
            decisions.judged[place] = model
            return True
        decisions.judged.pop(place, None)
        decisions.alone[place] = source.entities[place]
        decisions.accepted = {k: v for k, v in decisions.accepted.items() if k[0] != place}
        return True
    relation = _RELATIONS[predicate]
    if subject not in source.places or value not in target.places:
        subject, relation, value = value, INVERSES.get(relation, relation), subject
    if subject not in source.places or value not in target.places:
        return False
    pair = a, b = source.places[subject], target.places[value]
    ours, theirs = source.entities[a], target.entities[b]
    if ours.is_property != theirs.is_property and relation in ("=", "<", ">") and not is_rejected:
        cause = f"“{ours.label}” is a {ours.kind} and “{theirs.label}” is a {theirs.kind}"
        raise InputError(file.name, f"{cause}, so they can only be related", row.line)
    is_guess = bool(model) or (
        row.cells.get("mapping_justification") == GUESSED and not is_rejected
    )
    link = Correspondence(
        ours,
        relation,
        theirs,
        row.confidence if is_guess else 1.0,
        (f"{'rejected' if is_rejected else 'accepted'} in {file.name}, line {row.line}",),
        reviewed=not is_guess,
        judge=model,
    )
    if is_guess:
        decisions.guesses[file.name, row.line] = pair
    if model:
        decisions.judged[a] = model
    elif decisions.judged and not (is_guess or is_rejected):
        decisions.judged.pop(a, None)
        decisions.accepted = {
            (x, y): each
            for (x, y), each in decisions.accepted.items()
            if not (each.judge and (x == a or (y == b and relation == "=")))
        }
    if not is_rejected:
        decisions.accepted[pair] = link
        decisions.rejected.pop((pair, relation), None)
        decisions.alone.pop(a, None)
    else:
        decisions.rejected[pair, relation] = link
        if pair in decisions.accepted and decisions.accepted[pair].relation == relation:
            del decisions.accepted[pair]
    return True


def _stated(source: Terminology, target: Terminology) -> Iterator[tuple[TermPair, Correspondence]]:
    for side, other in ((target, source), (source, target)):
        for place, entity in enumerate(side.entities):
            for relation, iri in (each for each in entity.matches if each[1] in other.places):
                a, b = place, other.places[iri]
                if side is target:
                    a, b, relation = b, a, INVERSES.get(relation, relation)
                terms = source.entities[a], relation, target.entities[b]
                yield (a, b), Correspondence(*terms, 1.0, (f"stated in {side.short_name}",), True)
