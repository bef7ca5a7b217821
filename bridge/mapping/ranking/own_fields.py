"""Choosing among the fields of a user's own target, which no precedent names."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import numpy as np

from ...data import FOLDER
from ..context.table import ColumnContext, TableContext
from ..meanings.base import shipped_base
from ..meanings.comparison import PAIR_FEATURES, ColumnComparison, FieldComparer
from ..meanings.evidence import field_evidence
from ..meanings.fields import FieldIndex
from ..meanings.filing import PrecedentFiling
from ..meanings.paraphrases import Paraphraser
from ..meanings.rivals import RivalFeatures, rival_features
from ..meanings.subjects import SubjectFeatures, subject_features
from ..meanings.vectors import shipped_vectors
from ..meanings.words import WordSplitter
from ..model import ASSERT, RELATE, LinkType, Reading
from ..precedents.library import Precedents
from ..runs import Array
from .choices import TableChoice
from .network import Network, chances, stacked
from .precedent_votes import TermPath
from .targets import TermIndex, is_root, shown_name

FIELD_WEIGHTS = FOLDER / "meanings" / "networks.json"
FIELD_FEATURES = (*PAIR_FEATURES, *RivalFeatures._fields, *SubjectFeatures._fields)

_SPELT = 0.97
"""The least chance that a column has of the fields that its heading is spelt as."""
_SECONDED, _OUT_OF_DOMAIN = 10.0, -3.0
"""In an ontology, what is added to the log of a field's odds when the precedents are sure of it,
and when the rows are surely not of its domain."""
_OTHER_PARTY = -5.0
"""The same, when the heading says whose the value is and the field says that it is another's."""
_EXPLAINED_FROM = 0.03


@dataclass(frozen=True, eq=False)
class FieldChoice:
    """Each column's candidates in one target, with their chances."""

    index: FieldIndex
    columns: Sequence[ColumnComparison]
    chances: Sequence[Array]
    related: Mapping[int, Reading]
    """By their places, the columns that are about a related thing, such as a book's author."""

    def readings(self, place: int, rejected: frozenset[str]) -> Iterator[Reading]:
        """A column's candidates, best first. A rejected one keeps its share of the chances."""
        column, found = self.columns[place], self.chances[place]
        if (related := self.related.get(place)) and related.iri not in rejected:
            yield related
            return
        is_first = True
        for each in np.argsort(-found, kind="stable").tolist():
            term, score = self.index.fields[column.fields[each]].term, float(found[each])
            if term.iri in rejected:
                continue
            explained = is_first or score >= _EXPLAINED_FROM
            why = tuple(field_evidence(self.index, column, each)) if explained else ()
            link, doubt = _link(score) if is_first else ("none", ())
            yield Reading(term.iri, shown_name(term), round(score, 3), link, (*why, *doubt))
            is_first = False


class FieldRanking:
    """Reads each column alone, and then again beside what the other columns were taken for."""

    def __init__(self, target: TermIndex, precedents: Precedents) -> None:
        self._target = target
        self._precedents = precedents

    @cached_property
    def comparer(self) -> FieldComparer:
        words = WordSplitter(shipped_base(), shipped_vectors(), self._target.analyser)
        index = FieldIndex(self._target.properties, Paraphraser(words))
        return FieldComparer(index, PrecedentFiling(self._precedents))

    def choose(self, table: TableContext, rows: TableChoice) -> FieldChoice:
        """`rows` is the precedents' reading, which knows of classes and of related things."""
        alone, together = shipped_networks()
        index = self.comparer.index
        columns = list(map(self.comparer.compare, all_columns(table)))
        scores = together(features_in_table(index, columns, table, alone)) if columns else ()
        found, related = [], {}
        for place, each in enumerate(islice(scores, len(table.columns))):
            column, by_precedents = columns[place], self._by_precedents(rows, place)
            odds = [
                _SECONDED * by_precedents.get(TermPath(iri), 0) ** 2
                + _OUT_OF_DOMAIN * self._out_of_domain(iri, rows)
                for iri in (index.fields[n].term.iri for n in column.fields)
            ]
            apart = np.minimum(column["heading_party_gap"], column["field_party_gap"])
            found.append(_with_spelling(column, each + np.array(odds) + _OTHER_PARTY * apart))
            for path, chance in by_precedents.items():
                if path.via and chance >= ASSERT and not column["spelt"].any():
                    related[place] = self._of_related_thing(path.iri, path.via, chance)
        return FieldChoice(index, columns, found, related)

    def _by_precedents(self, rows: TableChoice, place: int) -> dict[TermPath, float]:
        """A column's chances by the precedents, which can only weigh a target that has classes."""
        if not self._target.classes:
            return {}
        column = rows.columns[place]
        overall = (rows.chances @ column.chances).tolist()
        return dict(zip(column.candidates.paths, overall, strict=True))

    def _out_of_domain(self, iri: str, rows: TableChoice) -> float:
        """The chance that the rows' class is neither under a term's domains nor above one."""
        target, domains = self._target, self._target.vocabulary.terms[iri].domains
        if not domains or any(map(is_root, domains)):
            return 0
        guesses = zip((each.iri for each in rows.guesses), rows.chances.tolist(), strict=True)
        return math.fsum(
            chance
            for each, chance in guesses
            if each
            and each not in target.wider(iri)
            and target.above(each).keys().isdisjoint(domains)
        )

    def _of_related_thing(self, iri: str, via: str, chance: float) -> Reading:
        terms = self._target.vocabulary.terms
        why = (f"it is about the row's {shown_name(terms[via])}, and not the row itself",)
        return Reading(iri, shown_name(terms[iri]), round(chance, 3), "subPropertyOf", why, via=via)


@cache
def shipped_networks() -> tuple[Network, Network]:
    """For a column alone, and in its table. `fitting/own_fields.py` fits them."""
    weights = json.loads(FIELD_WEIGHTS.read_text("utf-8"))
    return Network.of(weights["alone"], PAIR_FEATURES), Network.of(weights["table"], FIELD_FEATURES)


def all_columns(table: TableContext) -> list[ColumnContext]:
    return [*table.columns, *map(ColumnContext, table.siblings)]


def features_in_table(
    index: FieldIndex, columns: Sequence[ColumnComparison], table: TableContext, alone: Network
) -> Array:
    """The `FIELD_FEATURES` of each column's candidates."""
    own = np.array([column.features for column in columns])
    scores = alone(own)
    rivals = rival_features(index, columns, scores, chances(scores, none=True))
    caption = " ".join(each.text for each in table.captions)
    subjects = subject_features(index, columns, caption, table.names)
    return np.concatenate([own, stacked([*rivals, *subjects], own.shape[:2])], axis=2)


def _with_spelling(column: ColumnComparison, scores: Array) -> Array:
    """The chances, but a heading that is spelt as a field gets it."""
    found, spelt = chances(scores, none=True), column["spelt"] > 0
    if spelt.any() and (share := found[spelt].sum()) < _SPELT:
        found *= (1 - _SPELT) / (1 - share)
        found[spelt] = _SPELT * chances(scores[spelt])
    return found


def _link(score: float) -> tuple[LinkType, tuple[str, ...]]:
    if score >= ASSERT:
        return "subPropertyOf", ()
    if score >= RELATE:
        return "relation", ("only related: the reading is not sure enough",)
    return "none", ()
