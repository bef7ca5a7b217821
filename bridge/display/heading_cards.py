"""The cards of headings and other labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..drawing.wording import linked, short_name
from ..extract.rdf.names import local_name
from ..extract.rdf.terms import DC, FOAF, PWN30, SKOS, term_name
from ..lexicon import Vocabulary
from ..mapping import Mapper, Reading
from ..mapping.decided import NO_TERM, Decision
from ..mapping.model import Role
from ..mapping.review.columns import BELOW, PREDICATES
from ..mapping.review.export import Draft, seal_of, with_judged
from ..mapping.review.scopes import KINDS, alternatives
from ..mapping.review.uses import LabelUse
from ..review.sssom import guarded
from ..settings import TARGETS
from .cards import Card, CardSubject, Choice, ChoiceGroup, RowPlace, card_id
from .label_groups import ScopedLabel, decided_together
from .review_form import ReviewForm

_SENSES = "WordNet sense"
_OTHER = "Other vocabularies"
_TITLES = {"dc": "Dublin Core", "schema": "schema.org"}


class HeadingCards:
    """The card of each use of a label, and the form that they share."""

    def __init__(self, uses: Sequence[LabelUse], mapper: Mapper) -> None:
        self._mapper = mapper
        review = with_judged(mapper.review, uses)
        self._draft = Draft(review, review.files)
        predicates: dict[str, str] = {role: PREDICATES[link] for role, link in BELOW.items()}
        predicates["related"] = PREDICATES["relation"]
        self.form = ReviewForm(self._draft, predicates, self._draft.no_term_cells(), list(BELOW))
        self._places: dict[Decision, list[RowPlace]] = defaultdict(list)
        for row in self._draft.kept:
            if said := row.decision:
                scopes = list(map(guarded, alternatives(said.scope)))
                self._places[said] += self.form.keep(row.cells, said.iri, scopes)
            else:
                self.form.keep(row.cells)
        for role in dict.fromkeys(use.mapping.question.role for use in uses):
            self._offer_terms(role)
        labels = decided_together(uses, review)
        ids = {label: card_id(n) for n, label in enumerate(dict.fromkeys(labels.values()))}
        self._reached = {
            place
            for label in ids
            for each in (label, *label.twins.values())
            for place in self._reaching(each)
        }
        row_cards = defaultdict(list)
        for use in filter(lambda use: use.is_row_type, uses):
            row_cards[use.source, use.part].append(ids[labels[use]])
        cards = {
            label: self._card(
                label, id, (i for u in label.uses for i in row_cards[u.source, u.part])
            )
            for label, id in ids.items()
        }
        self.of = {use: cards[label] for use, label in labels.items()}

    def _card(self, label: ScopedLabel, id: str, row_cards: Iterable[str]) -> Card[ScopedLabel]:
        return Card(
            id=id,
            key=label.key,
            about=label,
            role=label.use.mapping.question.role,
            subjects=list(map(self._subject, (label, *label.twins.values()))),
            count=sum(use.count for use in label.uses),
            summed_errors=label.errors,
            before=label.earlier_verdict,
            refused=[term_name(each.iri) for each in label.rejected],
            row_cards=[] if label.use.is_row_type else sorted(set(row_cards)),
        )

    def _subject(self, label: ScopedLabel) -> CardSubject:
        mapping, reaching = label.use.mapping, self._reaching(label)
        names = set(map(local_name, alternatives(label.scope)))
        own = [place for place in reaching if local_name(place[1]) in names]
        # A row for "work|Books" is one decision, though the rows of Books are no longer works.
        halves = [
            (n, scope)
            for n in dict.fromkeys(n for n, scope in own if scope not in KINDS)
            for scope in self.form.earlier[n]["scopes"]
            if scope in KINDS and (n, scope) not in self._reached
        ]
        scope = "|".join(dict.fromkeys([*(kind for _, kind in halves), label.scope]))
        decided = {p for row in label.earlier if row.maker != "tool" for p in self._places[row]}
        senses = list(map(self._choice, mapping.synsets))
        return CardSubject(
            name=mapping.label,
            cells=self._draft.subject_cells(label.use, scope),
            groups=[
                *self._groups(label),
                ChoiceGroup(_SENSES, senses, is_senses=True, is_spare=not senses),
            ],
            own=[*own, *halves],
            wider=[place for place in reaching if place not in own],
            held=sorted(decided.intersection(own) or decided.intersection(reaching)),
            seals={
                self.form.curie(each.iri if each else NO_TERM): seal_of(label.use, each)
                for each in (*label.use.linked, *([] if linked(mapping.terms) else [None]))
                if not label.is_overruled
            },
        )

    def _reaching(self, label: ScopedLabel) -> list[RowPlace]:
        places = (place for row in label.earlier for place in self._places[row])
        return [place for place in places if label.is_reached_by(place[1])]

    def _groups(self, label: ScopedLabel) -> Iterator[ChoiceGroup]:
        """The candidates by vocabulary. An earlier rejection is among them, to be taken back."""
        rejected = (
            Reading(each.iri, term_name(each.iri), 0, evidence=(_rejected_in(each),), via=each.via)
            for each in label.rejected
            if not each.is_abstention
        )
        terms = [*label.use.mapping.terms, *rejected]
        for title in dict.fromkeys([*map(_title, self._mapper.vocabularies), _OTHER]):
            readings = [each for each in terms if self._home(each.iri) == title]
            # A label may be linked to several terms of one vocabulary, as by a mapping file.
            further = linked(readings)[1:]
            options = [self._choice(each) for each in readings if each not in further]
            yield ChoiceGroup(title, options, is_spare=title == _OTHER and not options)
            for number, each in enumerate(further, 2):
                yield ChoiceGroup(title, [self._choice(each)], number)

    def _choice(self, reading: Reading) -> Choice:
        is_sense = reading.iri.startswith(PWN30)
        return Choice(
            iri=reading.iri,
            name=short_name(reading),
            score=reading.score,
            evidence=reading.evidence,
            definition=reading.definition,
            relation="related" if is_sense or reading.link == "relation" else "",
            is_proposed=reading.link != "none",
            is_asserted=reading.asserted,
            via=reading.via,
            above=self._mapper.lexicon.broader(reading.id) if is_sense else (),
        )

    def _home(self, iri: str) -> str:
        return next((_title(v) for v in self._mapper.vocabularies if iri in v.terms), _OTHER)

    def _offer_terms(self, role: Role) -> None:
        mapper = self._mapper
        vocabularies = [*mapper.vocabularies, *map(mapper.lexicon.vocabulary, TARGETS)]
        terms = [term for each in vocabularies for term in each.terms.values() if term.role == role]
        elements = (iri for term in terms for iri in term.parents if iri.startswith(DC))
        for iri in dict.fromkeys([*(term.iri for term in terms), *elements]):
            self.form.offer(role, self._home(iri), iri, implied=mapper.hierarchy.above(iri)[1:])
        # A reader may type any term of these, and the header must then have its prefix.
        for namespace in (FOAF, SKOS):
            self.form.curie(namespace + "term")


def _rejected_in(decision: Decision) -> str:
    return f"rejected in {decision.file}, line {decision.line}"


def _title(vocabulary: Vocabulary) -> str:
    return _TITLES.get(vocabulary.name, vocabulary.name)
