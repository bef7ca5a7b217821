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
from ..review.sssom import NO_TERM, guarded, unguarded
from ..review.writer import SssomWriter
from .cards import Card, CardSubject, Choice, ChoiceGroup, RowPlace, card_id, that_fit
from .page import write_page
from .review_form import ReviewForm

_CONCEPT = "Concept"
_NEAR = 0.2
"""A value with no concept is doubtful if a candidate has this score."""


def write_value_report(
    values: Sequence[ReconciledValue], reconciler: Reconciler, path: str | PathLike[str]
) -> None:
    filled = [each for each in values if each.value.strip()]
    counts = Counter(fold(each.value) for each in filled)
    distinct = list({fold(each.value): each for each in filled}.values())
    made = _ValueCards(distinct, reconciler)
    shown = that_fit(distinct, lambda each: _doubt(each) * counts[fold(each.value)])
    cards = [made.card(place, each, counts[fold(each.value)]) for place, each in enumerate(shown)]
    context = {"scheme": reconciler.scheme, "values": distinct}
    write_page(path, "values.html", cards, made.form, [reconciler.scheme.name], None, **context)


class _ValueCards:
    def __init__(self, values: Iterable[ReconciledValue], reconciler: Reconciler) -> None:
        self._scheme, self._decisions = scheme, decisions = reconciler.scheme, reconciler.decisions
        writer = SssomWriter(SSSOM_COLUMNS, decisions.files)
        curie = writer.prefixes.curie
        predicates = {"concept": curie(SKOS + "exactMatch")}
        self.form = form = ReviewForm(writer, predicates, {"object_id": curie(NO_TERM)})
        self._places: dict[str, list[RowPlace]] = defaultdict(list)
        judged = (each for each in values if each.decided_by == "model")
        carried = (
            writer.carried(file, row)
            for file in decisions.files
            for row in file.rows
            if (file.name, row.line) not in decisions.guesses
        )
        for cells in (*carried, *value_rows(judged, reconciler, writer.prefixes)):
            iri, source = form.iri(cells, "object_id"), form.iri(cells, "object_source")
            is_ours = iri in scheme.by_iri or (iri == NO_TERM and source in ("", scheme.namespace))
            places = form.keep(cells, iri)
            if is_ours and cells.get("subject_type", "").lower() == LITERAL:
                self._places[fold(unguarded(cells.get("subject_label", "")))] += places
        self._names = _names(scheme)
        for each in scheme.concepts:
            name = self._names[each.iri]
            also = (text for text in (*each.labels, *each.synonyms, *each.codes) if text != name)
            form.offer("concept", _CONCEPT, each.iri, name, also=also)

    def card(self, place: int, value: ReconciledValue, count: int) -> Card[ReconciledValue]:
        key, refused = fold(value.value), sorted(self._decisions.refused(value.value))
        rejected = [
            ConceptMatch(self._scheme.by_iri[iri], 0, ("rejected before",))
            for iri in refused
            if iri in self._scheme.by_iri
        ]
        subject = CardSubject(
            name=value.value,
            cells={
                "subject_label": guarded(value.value),
                "subject_type": LITERAL,
                "object_source": self.form.curie(self._scheme.namespace),
            },
            groups=[ChoiceGroup(_CONCEPT, list(map(self._choice, (*value.concepts, *rejected))))],
            own=self._places[key],
        )
        is_decided = value.decided_by == "person"
        is_near = not value.match and not value.decided_by and _doubt(value) >= _NEAR
        return Card(
            id=card_id(place),
            key=key,
            about=value,
            role="concept",
            subjects=[subject],
            count=count,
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
            above=[each.label for each in self._scheme.above(found.concept)[:3]],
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
