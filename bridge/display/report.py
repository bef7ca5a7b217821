"""The report on some documents: their tables as they were read, and a card for each label."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Protocol

from ..extract.model import Extraction, Table
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper, mapper_for
from ..mapping.review.uses import LabelUse, label_uses
from ..reconciling.scored_columns import values_by_scheme
from ..settings import Settings
from .cards import Card
from .heading_cards import HeadingCards
from .label_groups import ScopedLabel
from .page import write_page
from .value_cards import ValueCards


class Reported(Protocol):
    """An `Enrichment`, which lies above this package."""

    @property
    def extraction(self) -> Extraction: ...
    @property
    def document(self) -> MappedDocument: ...
    @property
    def mapper(self) -> Mapper: ...


@dataclass
class Part:
    """A table, a list or another part of a document, with the labels found in it."""

    name: str
    tables: list[Table] = field(default_factory=list)
    """Several, where a table starts again under new headings."""
    labels: dict[LabelUse, Card[ScopedLabel]] = field(default_factory=dict)

    @property
    def caption(self) -> str:
        contexts = {use.mapping.question.context for use in self.labels if not use.is_row_type}
        captions = [table.caption for table in self.tables if table.caption]
        return captions[0] if captions else contexts.pop() if len(contexts) == 1 else ""

    @property
    def cards(self) -> list[Card[ScopedLabel]]:
        """The cards that stand here, and not with another table that has their labels."""
        return [card for use, card in self.labels.items() if card.about.use is use]

    @property
    def cards_elsewhere(self) -> list[Card[ScopedLabel]]:
        """The cards of its other labels, but for those that a table's headings lead to."""
        shown = {*self.cards, *(self.card_for(h) for t in self.tables for h in t.headings)}
        return [card for card in dict.fromkeys(self.labels.values()) if card not in shown]

    def card_for(self, heading: str) -> Card[ScopedLabel] | None:
        columns = (use for use in self.labels if use.mapping.question.role == "property")
        return next((self.labels[use] for use in columns if use.mapping.label == heading), None)


@dataclass(frozen=True)
class Chapter:
    """One document."""

    result: Reported
    parts: list[Part]
    skipped: list[Table]

    @property
    def asides(self) -> int:
        """How many rows were not made into records."""
        return sum(len(table.asides) for table in self.result.extraction.tables)


def write_report(results: Sequence[Reported], path: str | PathLike[str]) -> None:
    """Write the report on some documents, which were enriched with the same settings."""
    mapper = results[0].mapper if results else mapper_for(Settings())
    uses = [label_uses(each.document) for each in results]
    made = HeadingCards([use for each in uses for use in each], mapper)
    chapters = [
        _chapter(result, {use: made.of[use] for use in own})
        for result, own in zip(results, uses, strict=True)
    ]
    cards: list[Card[Any]] = list(dict.fromkeys(made.of.values()))
    schemes = []
    for reconciler, values in values_by_scheme(each.document for each in results).items():
        schemes.append(ValueCards(values, reconciler, made.form, after=len(cards)))
        cards += schemes[-1].cards
    context = {"chapters": chapters, "schemes": schemes}
    inputs = [each.extraction.base for each in results]
    write_page(path, "headings.html", cards, made.form, inputs, mapper.lexicon, **context)


def _chapter(result: Reported, labels: dict[LabelUse, Card[ScopedLabel]]) -> Chapter:
    """A document's tables come first."""
    read: dict[str, list[Table]] = defaultdict(list)
    skipped: list[Table] = []
    for table in result.extraction.tables:
        (skipped if table.kind == "skipped" else read[table.part]).append(table)
    parts = {name: Part(name, tables) for name, tables in read.items()}
    for use, card in labels.items():
        parts.setdefault(use.part, Part(use.part)).labels[use] = card
    return Chapter(result, list(parts.values()), skipped)
