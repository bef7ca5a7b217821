"""Targets made of the precedents' tables: one class's tables name one another's fields.

The headings were labelled for another purpose, and are more varied than the invented targets'.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kakehashi.lexicon import Definition
from kakehashi.mapping.meanings.base import tokens
from kakehashi.mapping.model import Question, TableQuestion
from kakehashi.mapping.precedents.corpus import Collection, Precedent, read_corpus
from kakehashi.mapping.vocabulary_files import read_vocabulary

from .drawn_tables import LabelledTable, Trial
from .drawn_vocabularies import term_of
from .gold import ONTOLOGY
from .invented_targets import InventedField, InventedTarget, plain

_SUBJECTS = (
    "businesses education facilities geography organizations places services",
    "collections media publications software works",
    "food products",
    "people",
    "events",
    "nature",
)
"""The families of tables on one line may fairly be mapped to one another's fields."""
_CATCH_ALLS = {"additionalProperty", "amenityFeature", "variableMeasured", "additionalType", "?"}
"""Two columns of such a term need not hold the same thing."""
_PASTIMES = {"food", "media", "software", "geography", "nature", "people"}
"""The families that few invented targets are about."""
_ANY_TABLES = set("name id no url date type description 名称 名前 番号 備考 種別".split())  # noqa: SIM905
_SOURCES = 5


class PrecedentTargets:
    """Draws targets, each with tables that it was not made from."""

    def __init__(self) -> None:
        self._tables = [each for each in read_corpus() if each.source.startswith("tables/")]
        by_class = defaultdict(list)
        for table in self._tables:
            by_class[table.classes[0]].append(table)
        self.classes = {name: own for name, own in by_class.items() if name != "-" and own[1:]}

    def draw(self, name: str, chance: random.Random) -> Trial:
        """A target for one class."""
        tables = chance.sample(self.classes[name], len(self.classes[name]))
        sources, models = tables[: min(_SOURCES, len(tables) // 2)], tables[::-1][:6]
        models = [each for each in models if each not in sources]
        terms = _terms(name, models, chance)
        labelled = [_labelled(each, terms, chance) for each in sources]
        other = chance.choice(self._tables)
        if chance.random() < 0.35 and "" != _subject(other) != _subject(tables[0]) != "":
            labelled.append(LabelledTable(_question(other), [frozenset()] * len(other.precedents)))
        return list(terms.values()), labelled

    def on_another_subject(self, target: InventedTarget, chance: random.Random) -> LabelledTable:
        """A table that has no heading of the target's, but for a name, a date or the like."""
        while True:
            table = chance.choice(self._tables)
            shared = {plain(each.heading) for each in table.precedents} & target.spellings
            is_apart = table.source.partition("/")[2] in _PASTIMES and shared <= _ANY_TABLES
            if is_apart and len(table.precedents) > 4:
                return LabelledTable(_question(table), [frozenset()] * len(table.precedents))

    def of_ontology(self, chance: random.Random, count: int) -> Trial:
        """DBpedia's ontology, for what it is to choose among thousands of properties."""
        terms = [t for t in read_vocabulary(ONTOLOGY).terms.values() if t.role == "property"]
        iris = {f"dbo:{each.name}": each.iri for each in terms}
        tables = []
        for table in self._tables:
            right = [
                frozenset(filter(None, map(iris.get, each.terms))) for each in table.precedents
            ]
            if sum(map(bool, right)) > 2:
                tables.append(LabelledTable(_question(table), [each or None for each in right]))
        return terms, chance.sample(tables, min(count, len(tables)))


def _terms(name: str, models: Sequence[Collection], chance: random.Random) -> dict[str, Definition]:
    """Under each term of some tables, a field that is called after it or after its heading."""
    by_term, is_defined = chance.random() < 0.35, chance.random() < 0.6
    is_english, is_typed = models[0].precedents[0].heading.isascii(), chance.random() < 0.3
    found: dict[str, Definition] = {}
    for column in (each for table in models for each in _alone_in(table)):
        term = column.terms[0]
        if term not in found and (by_term or column.heading.isascii() == is_english):
            told = f"The {' '.join(tokens(term))} of the {' '.join(tokens(name))}"
            field = InventedField(term, told * (is_defined and not by_term), (), column.values)
            own = term.replace("/", "_") if by_term else column.heading
            made = term_of(own, field, is_titled=False, is_typed=is_typed)
            if all(plain(made.iri) != plain(each.iri) for each in found.values()):
                found[term] = made
    return found


def _alone_in(table: Collection) -> Iterator[Precedent]:
    counts = Counter(each.terms[0] for each in table.precedents)
    for each in table.precedents:
        term = each.terms[0]
        if counts[term] == 1 and term[0].isalpha() and ":" not in term and term not in _CATCH_ALLS:
            yield each


def _labelled(
    table: Collection, terms: Mapping[str, Definition], chance: random.Random
) -> LabelledTable:
    alone = set(_alone_in(table))

    def answer(column: Precedent) -> frozenset[str] | None:
        if column in alone and column.terms[0] in terms:
            return frozenset([terms[column.terms[0]].iri])
        # Of a column with another term, it is not sure that no field would do.
        is_without = column.terms[0] == "-" or (column in alone and chance.random() < 0.4)
        return frozenset() if is_without else None

    return LabelledTable(_question(table), list(map(answer, table.precedents)))


def _question(table: Collection) -> TableQuestion:
    columns = [Question(each.heading, values=each.values) for each in table.precedents]
    return TableQuestion(columns, names=[table.caption] if table.caption else [])


def _subject(table: Collection) -> str:
    return next((row for row in _SUBJECTS if table.source.partition("/")[2] in row.split()), "")
