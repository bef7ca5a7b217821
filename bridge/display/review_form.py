"""All that the page's script needs to write a mapping file. It only joins these cells."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..review.sssom import MANUAL, RowCells, expanded
from ..review.writer import SssomWriter
from .cards import Card, CardSubject, Choice, ChoiceGroup, RowPlace


class ReviewForm:
    """The rows that a download starts from, and the terms that a reader may type."""

    def __init__(
        self,
        writer: SssomWriter,
        predicates: Mapping[str, str],
        no_term: RowCells | None,
        open_roles: Sequence[str] = (),
    ) -> None:
        """`predicates` has a CURIE for each role and relation, and `no_term` says "none". A card
        with one of the `open_roles` takes any IRI."""
        self._writer = writer
        self.predicates = dict(predicates)
        self._fixed = {"noTerm": no_term, "openRoles": open_roles}
        self.prefixes = writer.prefixes
        self.curie = writer.prefixes.curie
        self.earlier: list[dict[str, Any]] = []
        self._terms: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def iri(self, cells: RowCells, column: str) -> str:
        """What a cell names, or "" if it names nothing."""
        return expanded(cells.get(column, ""), self.prefixes.used) or ""

    def keep(self, cells: RowCells, iri: str = "", scopes: Sequence[str] = ("",)) -> list[RowPlace]:
        """Put a row into the download. `iri` is what it links a card's subject to, if it does."""
        self.earlier.append({"cells": cells, "id": iri and self.curie(iri), "scopes": scopes})
        return [(len(self.earlier) - 1, scope) for scope in scopes]

    def offer(
        self,
        catalogue: str,
        group: str,
        iri: str,
        name: str = "",
        *,
        also: Iterable[str] = (),
        implied: Iterable[str] = (),
    ) -> None:
        """Let a term be typed: by its CURIE, its IRI, its name or what it is `also` called."""
        term = {"group": group, "id": self.curie(iri), "name": name, "also": list(also)}
        term["implied"] = list(map(self.curie, implied))
        self._terms[catalogue].append({key: value for key, value in term.items() if value})

    def as_json(self, cards: Sequence[Card[Any]]) -> dict[str, Any]:
        filled = (key for row in self.earlier for key, text in row["cells"].items() if text)
        columns = self._writer.columns
        return self._fixed | {
            "cards": {card.id: self._card(card) for card in cards},
            "columns": list((columns | {key: columns.get(key, key) for key in filled}).items()),
            "decided": {"mapping_justification": MANUAL, "confidence": "1", "mapping_tool": ""},
            "earlier": self.earlier,
            "terms": self._terms,
            "predicates": self.predicates,
            # These come last, when every prefix has been used.
            "prefixes": self.prefixes.used,
            "header": self._writer.header("{name}"),
        }

    def _card(self, card: Card[Any]) -> dict[str, Any]:
        is_doubtful = "doubtful" in card.standings
        return {
            "key": card.key,
            "role": card.role,
            "catalogue": card.catalogue or card.role,
            "subjects": list(map(self._subject, card.subjects)),
            "standings": card.standings,
            "rank": [round(card.risk, 2), is_doubtful, round(card.errors, 2), card.count],
            "before": card.before,
            "rowCards": card.row_cards,
        }

    def _subject(self, subject: CardSubject) -> dict[str, Any]:
        senses = (each for group in subject.groups if group.is_senses for each in group.options)
        return {
            "cells": subject.cells,
            "proposed": [self._pick(g, g.proposed) for g in subject.groups if g.proposed],
            "senses": [self.curie(each.iri) for each in senses],
            "seals": subject.seals,
            "own": subject.own,
            "wider": subject.wider,
            "held": subject.held,
        }

    def _pick(self, group: ChoiceGroup, choice: Choice) -> dict[str, str]:
        via = {"via": self.curie(choice.via)} if choice.via else {}
        said = {"id": self.curie(choice.iri), "name": choice.name, "relation": choice.relation}
        return {"group": group.name, **said, **via}
