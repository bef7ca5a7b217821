"""What a reader of the report may decide, and the SSSOM rows that would say so.

The page's script only picks among these rows and fills in their objects.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..extract.rdf.names import label_iri, local_name
from ..extract.rdf.terms import DC, FOAF, SKOS
from ..lexicon import Vocabulary
from ..mapping import Mapper, Mapping, Question, Reading
from ..mapping.decided import Decision, Verdict
from ..mapping.model import LinkType, Role, term_name
from ..mapping.review.sssom import COLUMNS, NO_TERM, Prefixes, SssomRow, header, row_cells, scopes
from ..settings import TARGETS
from .wording import linked

SENSES = "WordNet sense"
OTHER = "Other vocabularies"
_TITLES = {"dc": "Dublin Core", "schema": "schema.org"}
_BELOW: dict[Role, LinkType] = {"property": "subPropertyOf", "class": "subClassOf"}


@dataclass(frozen=True)
class ChoiceGroup:
    """Readings of which one at most is chosen: one vocabulary's terms, or the senses."""

    title: str
    options: dict[str, Reading]
    """By the CURIE that the file would have."""

    @property
    def chosen(self) -> Reading | None:
        return next(iter(linked(self.options.values())), None)


@dataclass(frozen=True)
class LabelChoices:
    """The choices for one use of a label."""

    mapping: Mapping
    key: str
    """The same for all the uses that one decision would settle."""
    scope: str
    terms: list[ChoiceGroup]
    senses: ChoiceGroup
    above: dict[str, list[str]]
    """Each sense's nearest hypernyms, by its IRI. Many senses have the same words."""
    is_reviewed: bool
    """Whether a mapping file has already had its say."""


class ReviewForm:
    """An item for each mapping, and all that the page needs to write a mapping file."""

    def __init__(self, mappings: Sequence[Mapping], mapper: Mapper) -> None:
        self._mapper = mapper
        self._prefixes = Prefixes()
        self.items = list(map(self._item, mappings, scopes(mappings)))

    def as_json(self) -> dict[str, Any]:
        roles = dict.fromkeys(item.mapping.question.role for item in self.items)
        # A reader may type a term of these, and the header must then have its prefix.
        for namespace in (FOAF, SKOS):
            self._prefixes.curie(namespace + "term")
        return {
            "columns": COLUMNS,
            "groups": {"senses": SENSES, "other": OTHER},
            "blanks": {item.key: self._blanks(item) for item in reversed(self.items)},
            "earlier": [
                row for each in self._mapper.review.decisions for row in self._carried(each)
            ],
            "terms": {role: self._catalogue(role) for role in roles},
            # These come last, when every prefix has been used.
            "prefixes": self._prefixes.used,
            "header": header(self._prefixes, "{name}"),
        }

    def _item(self, mapping: Mapping, scope: str) -> LabelChoices:
        question, review = mapping.question, self._mapper.review
        # A row for this caption would overrule a new one for the kind of row.
        earlier = review.about(mapping.label, question.role)
        captions = [each for decision in earlier for each in _scopes(decision) if local_name(each)]
        scope = next((c for c in captions if local_name(c) == local_name(question.context)), scope)
        return LabelChoices(
            mapping,
            _key(local_name(mapping.label), question.role, scope),
            scope,
            list(self._groups(mapping.terms)),
            self._group(SENSES, mapping.synsets),
            {each.iri: self._mapper.lexicon.broader(each.id) for each in mapping.synsets},
            review.verdict(question, mapping.rows) != Verdict(),
        )

    def _groups(self, terms: Sequence[Reading]) -> Iterator[ChoiceGroup]:
        for title in dict.fromkeys([*map(_title, self._mapper.vocabularies), OTHER]):
            readings = [each for each in terms if self._home(each.iri) == title]
            # Only a mapping file links a label to several terms of one vocabulary.
            further = linked(readings)[1:]
            yield self._group(title, [each for each in readings if each not in further])
            yield from (self._group(f"{title} ({n})", [r]) for n, r in enumerate(further, 2))

    def _group(self, title: str, readings: Iterable[Reading]) -> ChoiceGroup:
        return ChoiceGroup(title, {self._prefixes.curie(each.iri): each for each in readings})

    def _home(self, iri: str) -> str:
        return next((_title(v) for v in self._mapper.vocabularies if iri in v.terms), OTHER)

    def _catalogue(self, role: Role) -> dict[str, list[str]]:
        """The terms that are known to exist: each one's group, then the terms that it implies."""
        mapper = self._mapper
        vocabularies = [*mapper.vocabularies, *map(mapper.lexicon.vocabulary, TARGETS)]
        terms = [term for each in vocabularies for term in each.terms.values() if term.role == role]
        elements = (iri for term in terms for iri in term.parents if iri.startswith(DC))
        curie = self._prefixes.curie
        return {
            curie(iri): [self._home(iri), *map(curie, mapper.hierarchy.above(iri)[1:])]
            for iri in dict.fromkeys([*(term.iri for term in terms), *elements])
        }

    def _blanks(self, item: LabelChoices) -> dict[str, list[str]]:
        """A row for each thing that can be said of an object, which is "no term" until filled."""
        below = _BELOW[item.mapping.question.role]
        links: dict[str, LinkType] = {"below": below, "related": "relation", "not": "none"}
        return {
            name: self._cells(item.mapping, item.scope, _decided(NO_TERM, link))
            for name, link in links.items()
        }

    def _carried(self, decision: Decision) -> Iterator[dict[str, Any]]:
        """A row of `--mappings` again, so that the download can take that file's place."""
        mapping = Mapping(Question(decision.label, role=decision.role))
        reading = _decided(decision.iri, decision.link, manual=decision.manual)
        for scope in _scopes(decision):
            cells = self._cells(mapping, scope, reading)
            if local_name(decision.label) != decision.name:  # A spreadsheet spoilt the label.
                namespace = label_iri(decision.name).value.removesuffix(local_name(decision.name))
                cells[COLUMNS.index("subject_id")] = self._prefixes.curie(namespace + decision.name)
            yield {"key": _key(decision.name, decision.role, scope), "cells": cells}

    def _cells(self, mapping: Mapping, scope: str, reading: Reading) -> list[str]:
        cells = list(row_cells(SssomRow(mapping, scope, reading), self._prefixes))
        if reading.link == "none":
            cells[COLUMNS.index("predicate_modifier")] = "Not"
        return cells


def _decided(iri: str, link: LinkType, *, manual: bool = True) -> Reading:
    return Reading(iri, "" if iri == NO_TERM else term_name(iri), 1, link, reviewed=manual)


def _key(name: str, role: Role, scope: str) -> str:
    return f"{name} {role} {local_name(scope)}"


def _scopes(decision: Decision) -> list[str]:
    return [each.strip() for each in decision.scope.split("|") if local_name(each)] or [""]


def _title(vocabulary: Vocabulary) -> str:
    return _TITLES.get(vocabulary.name, vocabulary.name)
