"""What a reader of the report may choose, and the SSSOM rows that would say so.

The page's script only picks among these choices and fills in the rows' objects.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..drawing.wording import linked, short_name
from ..extract.rdf.names import local_name
from ..extract.rdf.terms import DC, FOAF, PWN30, SKOS, term_name
from ..lexicon import Vocabulary
from ..mapping import Mapper, Reading
from ..mapping.decided import NO_TERM, Decision
from ..mapping.model import Role
from ..mapping.review.columns import BELOW, PREDICATES
from ..mapping.review.export import Draft, seal_of
from ..mapping.review.scopes import alternatives
from ..review.sssom import MANUAL, guarded
from ..settings import TARGETS
from .cards import Card, ScopedLabel

SENSES = "WordNet sense"
OTHER = "Other vocabularies"
_TITLES = {"dc": "Dublin Core", "schema": "schema.org"}


@dataclass(frozen=True)
class ChoiceGroup:
    """Readings of which one at most is chosen: one vocabulary's terms, or the senses."""

    title: str
    options: Sequence[Reading]

    @property
    def chosen(self) -> Reading | None:
        return next(iter(linked(self.options)), None)


class ReviewForm:
    """The choices on each card, and all that the page needs to write a mapping file."""

    def __init__(self, mapper: Mapper) -> None:
        self._mapper = mapper
        self._draft = Draft(mapper.review, mapper.review.files)
        self.curie = self._draft.prefixes.curie
        # One row for each scope, so that a decision can replace a row for its own tables alone.
        self._earlier: list[dict[str, Any]] = []
        self._places: dict[Decision, list[tuple[str, int]]] = defaultdict(list)
        for row in self._draft.kept:
            if row.decision is None:
                self._earlier.append({"cells": row.cells})
                continue
            for scope in alternatives(row.decision.scope):
                self._places[row.decision].append((scope, len(self._earlier)))
                cells = {**row.cells, "subject_category": guarded(scope)}
                self._earlier.append({"cells": cells, "id": self.curie(row.decision.iri)})

    def term_groups(self, card: Card) -> list[ChoiceGroup]:
        """The candidates by vocabulary. An earlier rejection is among them, to be taken back."""
        rejected = [
            Reading(each.iri, term_name(each.iri), 0, evidence=(_rejected_in(each),), via=each.via)
            for each in card.rejected
            if not each.is_sense and not each.is_abstention
        ]
        return list(self._groups([*card.mapping.terms, *rejected]))

    def sense_group(self, card: Card) -> ChoiceGroup:
        return ChoiceGroup(SENSES, card.mapping.synsets)

    def above(self, reading: Reading) -> list[str]:
        """A sense's nearest hypernyms. Many senses have the same words."""
        return self._mapper.lexicon.broader(reading.id) if reading.iri.startswith(PWN30) else []

    def as_json(self, cards: Sequence[Card], row_cards: dict[Card, set[Card]]) -> dict[str, Any]:
        """`row_cards` has, for a column's card, the cards of its tables' row types."""
        roles = dict.fromkeys(card.mapping.question.role for card in cards)
        # A reader may type a term of these, and the header must then have its prefix.
        for namespace in (FOAF, SKOS):
            self.curie(namespace + "term")
        return {
            "cards": {card.id: self._card(card, row_cards.get(card, ())) for card in cards},
            "columns": list(self._draft.columns.items()),
            "groups": {"senses": SENSES, "other": OTHER},
            "predicates": {r: PREDICATES[link] for r, link in BELOW.items()}
            | {"related": PREDICATES["relation"]},
            "decided": {"mapping_justification": MANUAL, "confidence": "1"},
            "noTerm": self._draft.no_term_cells(),
            "earlier": self._earlier,
            "terms": {role: self._catalogue(role) for role in roles},
            # These come last, when every prefix has been used.
            "prefixes": self._draft.prefixes.used,
            "header": self._draft.header("{name}"),
        }

    def _card(self, card: Card, row_cards: Iterable[Card]) -> dict[str, Any]:
        return {
            "key": card.label.key,
            "role": card.mapping.question.role,
            "labels": list(map(self._label, (card.label, *card.twins.values()))),
            "standings": card.standings,
            "rank": [round(card.risk, 2), round(card.doubt * card.count, 2), card.count],
            "before": card.earlier_verdict,
            "rowCards": sorted(each.id for each in row_cards),
        }

    def _label(self, label: ScopedLabel) -> dict[str, Any]:
        mapping = label.use.mapping
        groups = [*self._groups(mapping.terms), ChoiceGroup(SENSES, mapping.synsets)]
        earlier = [
            (scope, place)
            for row in label.earlier
            for scope, place in self._places[row]
            if label.is_reached_by(scope)
        ]
        own = set(map(local_name, alternatives(label.scope)))
        return {
            "cells": self._draft.subject_cells(label.use, label.scope),
            "proposed": [self._pick(g.title, each) for g in groups for each in linked(g.options)],
            "seals": {
                self.curie(each.iri if each else NO_TERM): seal_of(label.use, each)
                for each in (*label.use.linked, *([] if linked(mapping.terms) else [None]))
                if not label.is_overruled
            },
            "senses": [self.curie(each.iri) for each in mapping.synsets],
            "earlier": [place for _, place in earlier],
            "own": [n for scope, n in earlier if local_name(scope) in own],
        }

    def _pick(self, group: str, reading: Reading) -> dict[str, Any]:
        return {
            "group": group,
            "id": self.curie(reading.iri),
            "name": short_name(reading),
            "related": not reading.asserted,
        } | ({"via": self.curie(reading.via)} if reading.via else {})

    def _groups(self, terms: Sequence[Reading]) -> Iterator[ChoiceGroup]:
        for title in dict.fromkeys([*map(_title, self._mapper.vocabularies), OTHER]):
            readings = [each for each in terms if self._home(each.iri) == title]
            # A label may be linked to several terms of one vocabulary, as by a mapping file.
            further = linked(readings)[1:]
            yield ChoiceGroup(title, [each for each in readings if each not in further])
            yield from (ChoiceGroup(f"{title} ({n})", [r]) for n, r in enumerate(further, 2))

    def _home(self, iri: str) -> str:
        return next((_title(v) for v in self._mapper.vocabularies if iri in v.terms), OTHER)

    def _catalogue(self, role: Role) -> dict[str, dict[str, list[str]]]:
        """The terms that are known to exist, by group, each with the terms that it implies."""
        mapper = self._mapper
        vocabularies = [*mapper.vocabularies, *map(mapper.lexicon.vocabulary, TARGETS)]
        terms = [term for each in vocabularies for term in each.terms.values() if term.role == role]
        elements = (iri for term in terms for iri in term.parents if iri.startswith(DC))
        groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for iri in dict.fromkeys([*(term.iri for term in terms), *elements]):
            implied = mapper.hierarchy.above(iri)[1:]
            groups[self._home(iri)][self.curie(iri)] = list(map(self.curie, implied))
        return groups


def _rejected_in(decision: Decision) -> str:
    return f"rejected in {decision.file}, line {decision.line}"


def _title(vocabulary: Vocabulary) -> str:
    return _TITLES.get(vocabulary.name, vocabulary.name)
