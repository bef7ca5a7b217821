"""From a vocabulary's joint choice to the readings of a table's columns and rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...extract.rdf.terms import DCTERMS, SCHEMA
from ...lexicon import Definition
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm
from ..model import ASSERT, LinkType, Reading
from ..precedents.library import Precedents
from .evidence import class_evidence, term_evidence
from .joint import TableChoice, VocabularyRanking
from .tables import TYPED, class_chances
from .targets import TermIndex, shown_name
from .vetoes import Proposal, veto_of

_RELATE_TERM = 0.33
"""The score from which the best term is at least related."""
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
        for candidate, score in choice.ranked(place, target):
            path = column.measured.candidates.paths[candidate]
            if path.iri in rejected:
                continue
            proposal = Proposal(table, column, candidate, choice.chances, self._analyser)
            explained = is_first or score >= _EXPLAINED_FROM
            reasons = tuple(term_evidence(proposal, self._precedents, rows)) if explained else ()
            link, doubt = _link(proposal, score) if is_first else ("none", ())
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


def _link(proposal: Proposal, score: float) -> tuple[LinkType, tuple[str, ...]]:
    if score < _RELATE_TERM:
        return "none", ()
    if veto := veto_of(proposal):
        reason = veto.reason.format(values=proposal.candidates.column.values)
        return (
            ("relation", (f"only related: {reason}",)) if veto.is_related else ("none", (reason,))
        )
    if score < ASSERT:
        return "relation", ("only related: the reading is not sure enough",)
    return "subPropertyOf", ()


def _written_term(form: HeadingForm, target: TermIndex) -> Definition | None:
    """The term that a heading such as "dcterms:title" or "dc.date.issued" is."""
    for iri in form.terms or ():
        if (term := target.vocabulary.terms.get(iri)) and term.role == "property":
            return term
    return None
