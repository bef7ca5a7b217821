"""From a vocabulary's joint choice to the readings of a table's columns and rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...extract.rdf.terms import DCTERMS, SCHEMA, term_name
from ...lexicon import Definition
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm
from ..model import ASSERT, LinkType, Reading
from ..precedents.library import Precedents
from .choices import TableChoice
from .evidence import class_evidence, term_evidence
from .joint import VocabularyRanking
from .tables import TYPED, class_chances
from .targets import TermIndex, shown_name
from .vetoes import Proposal, veto_of

_RELATE_TERM = 0.33
"""The score from which the best term is at least related."""
_ASSERT_BUILT_IN = 0.5
"""The precedents are written for the built-in vocabularies, where likelier than not will do."""
_EXPLAINED_FROM = 0.03
_TITLE = DCTERMS + "title"
_TITLES = {_TITLE, *(SCHEMA + name for name in ("name", "headline", "title"))}


class ReadingWriter:
    """Gives candidates their links and their evidence."""

    def __init__(self, precedents: Precedents, captions: CaptionReader, analyser: Analyser) -> None:
        self._precedents = precedents
        self._captions = captions
        self._analyser = analyser

    def of_column(
        self,
        table: TableContext,
        choice: TableChoice,
        place: int,
        ranker: VocabularyRanking,
        rows: str | None,
        rejected: frozenset[str],
    ) -> Iterator[Reading]:
        """A column's candidates, best first. Only the first is ever linked."""
        form, column, target = table.columns[place].form, choice.columns[place], ranker.target
        written = _written_term(form, target)
        if written or (form.terms == () and target.prefix):
            if written and written.iri not in rejected:
                why = ("the heading stands for this very term",)
                yield Reading(written.iri, shown_name(written), 1, "subPropertyOf", why)
            return
        # A rejected term keeps its share, so the runner-up does not inherit its confidence.
        is_first, rows = True, shown_name(target.vocabulary.terms[rows]) if rows else ""
        for candidate, path, score, shared_by in choice.ranked(place, target):
            if path.iri in rejected:
                continue
            reasons: tuple[str, ...] = ()
            if is_first or score >= _EXPLAINED_FROM:
                proposal = Proposal(
                    table,
                    column.candidates,
                    column.candidates.paths[candidate],
                    int(column.cited[candidate]),
                    choice.chances.dot(column.features[:, candidate]).tolist(),
                    self._analyser,
                    target.value_kinds(path.iri),
                )
                reasons = tuple(term_evidence(proposal, self._precedents, rows))
            if shared_by:
                narrower = " or ".join(map(term_name, shared_by))
                reasons += (f"it may be {narrower}, and is this in any case",)
            reasons += _as_twin(table, place, ranker) if is_first else ()
            link, doubt = _link(proposal, score, target) if is_first else ("none", ())
            if link == "subPropertyOf" and column.is_second_name and path.iri == _TITLE:
                link, doubt = "relation", ("only related: it is a second name",)
            name = shown_name(target.vocabulary.terms[path.iri])
            yield Reading(path.iri, name, round(score, 3), link, (*reasons, *doubt), via=path.via)
            is_first = False

    def of_rows(
        self, table: TableContext, choice: TableChoice, ranker: VocabularyRanking
    ) -> Iterator[Reading]:
        """The classes that the rows may belong to, with the one to assert first."""
        for iri, chance, guess in class_chances(choice, ranker):
            why = class_evidence(table, choice, guess, ranker, self._precedents, self._captions)
            name = shown_name(ranker.target.vocabulary.terms[iri])
            yield Reading(
                iri, name, round(chance, 3), "subClassOf" if chance >= TYPED else "none", (*why,)
            )


def only_related(reading: Reading, reason: str) -> Reading:
    if not reading.asserted:
        return reading
    return replace(
        reading, link="relation", evidence=(*reading.evidence, f"only related: {reason}")
    )


def reconciled(terms: Sequence[Reading]) -> list[Reading]:
    """One column's readings in all vocabularies, less what one asserts and another contradicts."""
    if any(each.via and each.asserted for each in terms):
        return [
            each if each.via else only_related(each, "it is about a related thing")
            for each in terms
        ]
    # A title is a name, through the bridge from Dublin Core.
    other = next((t for t in terms if t.iri.startswith(SCHEMA) and t.asserted), None)
    if other and other.iri not in _TITLES:
        return [
            only_related(t, f"it is read as {other.name}") if t.iri in _TITLES else t for t in terms
        ]
    doubted = not any(each.iri in _TITLES - {_TITLE} and each.link != "none" for each in terms)
    if doubted and any(each.iri.startswith(SCHEMA) for each in terms):
        return [
            only_related(t, "it is not likely to name the rows")
            if t.iri == _TITLE and t.score < 1
            else t
            for t in terms
        ]
    return list(terms)


def _as_twin(table: TableContext, place: int, ranker: VocabularyRanking) -> tuple[str, ...]:
    read, own = table.twins[place].form, table.columns[place].form
    is_other = ranker.borrowing.is_named and read.text != own.text
    return (f"it is read as “{read.text}” is",) if is_other else ()


def _link(proposal: Proposal, score: float, target: TermIndex) -> tuple[LinkType, tuple[str, ...]]:
    if score < _RELATE_TERM:
        return "none", ()
    if veto := veto_of(proposal):
        reason = veto.reason.format(values=proposal.candidates.column.values)
        return (
            ("relation", (f"only related: {reason}",)) if veto.is_related else ("none", (reason,))
        )
    if score < (_ASSERT_BUILT_IN if target.prefix else ASSERT):
        return "relation", ("only related: the reading is not sure enough",)
    return "subPropertyOf", ()


def _written_term(form: HeadingForm, target: TermIndex) -> Definition | None:
    """The term that a heading such as "dcterms:title" or "dc.date.issued" is."""
    for iri in form.terms or ():
        if (term := target.vocabulary.terms.get(iri)) and term.role == "property":
            return term
    return None
