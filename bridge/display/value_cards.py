"""The cards of a reconciliation: one for each different value."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os import PathLike

from ..extract.rdf.terms import SKOS
from ..names.folding import fold
from ..reconciling.decisions import LITERAL
from ..reconciling.formats import SSSOM_COLUMNS, value_rows
from ..reconciling.model import Concept, ConceptMatch, ReconciledValue, Scheme
from ..reconciling.reconciler import Reconciler
from ..review.sssom import NO_TERM, RowCells, guarded, unguarded
from ..review.writer import SssomWriter
from .cards import Card, CardSubject, Choice, ChoiceGroup, RowPlace, card_id, that_fit
from .page import write_page
from .review_form import ReviewForm

_CONCEPT = "Concept"
_NEAR = 0.2
"""A value with no concept is doubtful if its candidates have this score together."""


def write_value_report(
    values: Sequence[ReconciledValue], reconciler: Reconciler, path: str | PathLike[str]
) -> None:
    decisions = reconciler.decisions
    writer = SssomWriter(SSSOM_COLUMNS, decisions.files)
    form = ReviewForm(writer, {}, {"object_id": writer.prefixes.curie(NO_TERM)})
    for file in decisions.files:
        for row in (row for row in file.rows if (file.name, row.line) not in decisions.guesses):
            form.keep(writer.carried(file, row))
    found = ValueCards(values, reconciler, form)
    write_page(path, "values.html", found.cards, form, [found.scheme.name], None, values=found)


class ValueCards:
    """The cards of one scheme. In the form, they follow `after` others."""

    def __init__(
        self,
        values: Iterable[ReconciledValue],
        reconciler: Reconciler,
        form: ReviewForm,
        after: int = 0,
    ) -> None:
        self.scheme = scheme = reconciler.scheme
        self._decisions, self._form = reconciler.decisions, form
        self._catalogue = f"concept-{after}"
        filled = [each for each in values if each.value.strip()]
        self._counts = Counter(fold(each.value) for each in filled)
        self.distinct = list({fold(each.value): each for each in filled}.values())
        form.predicates["concept"] = form.curie(SKOS + "exactMatch")
        judged = (each for each in self.distinct if each.decided_by == "model")
        for cells in value_rows(judged, reconciler, form.prefixes):
            form.keep(cells)
        self._places: dict[str, list[RowPlace]] = defaultdict(list)
        for number, row in enumerate(form.earlier):
            if value := self._value_of(row["cells"]):
                self._places[value].append((number, ""))
                row["id"] = row["cells"]["object_id"]
        self._names = _names(scheme)
        for each in scheme.concepts:
            name = self._names[each.iri]
            also = (text for text in (*each.labels, *each.synonyms, *each.codes) if text != name)
            form.offer(self._catalogue, _CONCEPT, each.iri, name, also=also)
        shown = that_fit(self.distinct, lambda each: _doubt(each) * self._counts[fold(each.value)])
        self.cards = [self._card(place, each) for place, each in enumerate(shown, after)]

    def _value_of(self, cells: RowCells) -> str:
        """The folded value of a row about this scheme, and else nothing."""
        iri, source = self._form.iri(cells, "object_id"), self._form.iri(cells, "object_source")
        is_none = iri == NO_TERM and source in ("", self.scheme.namespace)
        is_literal = cells.get("subject_type", "").lower() == LITERAL
        is_ours = is_literal and (is_none or iri in self.scheme.by_iri)
        return fold(unguarded(cells.get("subject_label", ""))) if is_ours else ""

    def _card(self, place: int, value: ReconciledValue) -> Card[Scheme]:
        key, refused = fold(value.value), sorted(self._decisions.refused(value.value))
        rejected = [
            ConceptMatch(self.scheme.by_iri[iri], 0, ("rejected before",))
            for iri in refused
            if iri in self.scheme.by_iri
        ]
        subject = CardSubject(
            name=value.value,
            cells={
                "subject_label": guarded(value.value),
                "subject_type": LITERAL,
                "object_source": self._form.curie(self.scheme.namespace),
            },
            groups=[ChoiceGroup(_CONCEPT, list(map(self._choice, (*value.concepts, *rejected))))],
            own=self._places[key],
        )
        is_decided = value.decided_by == "person"
        is_near = not value.match and not value.decided_by and _doubt(value) >= _NEAR
        return Card(
            id=card_id(place),
            key=f"{self.scheme.namespace} {key}",
            about=self.scheme,
            role="concept",
            catalogue=self._catalogue,
            subjects=[subject],
            count=self._counts[key],
            before="rejected" if rejected and not value.match else "accepted" if is_decided else "",
            refused=[self._names[each.iri] for each in rejected],
            marks=["doubtful"] if is_near else [],
        )

    def _choice(self, found: ConceptMatch) -> Choice:
        return Choice(
            iri=found.iri,
            name=self._names[found.iri],
            score=found.score,
            evidence=found.evidence,
            definition=found.concept.definition,
            is_proposed=found.match,
            is_asserted=found.match,
            above=[each.label for each in self.scheme.above(found.concept)[:3]],
        )


def _doubt(value: ReconciledValue) -> float:
    """The chance that its answer is wrong, be that a concept or none."""
    return 1 - value.match.score if value.match else sum(each.score for each in value.concepts)


def _names(scheme: Scheme) -> dict[str, str]:
    """A different one for each concept. Namesakes add what they are under, or else their IRIs."""

    def placed(concept: Concept) -> str:
        parents = scheme.parents(concept)
        return f"{concept.label} ({parents[0].label})" if parents else concept.label

    names = {each.iri: each.label for each in scheme.concepts}
    for fuller in (placed, lambda concept: f"{concept.label} <{concept.iri}>"):
        uses = Counter(names.values())
        names |= {each.iri: fuller(each) for each in scheme.concepts if uses[names[each.iri]] > 1}
    return names
