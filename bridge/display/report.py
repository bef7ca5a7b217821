"""The report: one self-contained page in which to see the readings and correct them."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from os import PathLike

from markupsafe import Markup

from ..extract.model import Table
from ..mapping.mapper import mapper_for
from ..output.files import replacing
from ..pipeline.enrichment import Enrichment
from ..settings import Settings
from .rendering import render
from .review_form import LabelChoices, ReviewForm
from .wording import linked

_SURE = 0.8
_PARTS = {
    "": "Properties and classes",
    "head": "The page’s head",
    "classes": "Class names in the markup",
    "links": "Link types",
}


@dataclass(frozen=True)
class Card:
    """One use of a label, as the page shows it."""

    id: str
    item: LabelChoices
    uses: int
    """How many cards one decision settles."""

    @property
    def standing(self) -> str:
        terms = linked(self.item.mapping.terms)
        if not terms:
            return "unmapped"
        is_sure = any(each.reviewed or (each.asserted and each.score >= _SURE) for each in terms)
        return "sure" if is_sure else "doubtful"


@dataclass
class Part:
    """A table, a list or another part of a document, with the labels found in it."""

    name: str
    tables: list[Table] = field(default_factory=list)
    """Several, where a table starts again under new headings."""
    cards: list[Card] = field(default_factory=list)

    @property
    def title(self) -> str:
        return _PARTS.get(self.name, self.name.capitalize())

    @property
    def caption(self) -> str:
        contexts = {card.item.mapping.question.context for card in self.cards}
        captions = [table.caption for table in self.tables if table.caption]
        return captions[0] if captions else contexts.pop() if len(contexts) == 1 else ""

    def is_markup(self, card: Card) -> bool:
        """Whether a table's label is a class name, which its readers do not see."""
        label = card.item.mapping.label
        return bool(self.tables) and all(label not in table.headings for table in self.tables)

    def card_for(self, heading: str) -> Card | None:
        return next((card for card in self.cards if card.item.mapping.label == heading), None)


@dataclass(frozen=True)
class Chapter:
    """One document."""

    result: Enrichment
    parts: list[Part]
    skipped: list[Table]


def write_report(results: Sequence[Enrichment], path: str | PathLike[str]) -> None:
    """Write the report on some documents, which were enriched with the same settings."""
    page = _page(results)
    with replacing(path) as stream:
        # A file's name may hold bytes that are not text.
        stream.write(page.encode(errors="replace"))


def _page(results: Sequence[Enrichment]) -> str:
    mapper = results[0].mapper if results else mapper_for(Settings())
    ballot = ReviewForm([mapping for result in results for mapping in result.mappings], mapper)
    uses = Counter(item.key for item in ballot.items)
    cards = [Card(f"label-{n}", item, uses[item.key]) for n, item in enumerate(ballot.items, 1)]
    remaining = iter(cards)
    style, script = _asset("report.css"), _asset("report.js")
    return render(
        "report.html",
        chapters=[_chapter(result, remaining) for result in results],
        cards=cards,
        ballot=ballot.as_json(),
        identity=_digest(repr([(r.extraction.base, r.mappings) for r in results])),
        sources=mapper.lexicon.header["sources"].values(),
        style=style,
        script=script,
        policy=(
            f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
    )


def _chapter(result: Enrichment, cards: Iterator[Card]) -> Chapter:
    """Takes a card for each of the document's fields. Its tables come first."""
    read: dict[str, list[Table]] = defaultdict(list)
    skipped: list[Table] = []
    for table in result.extraction.tables:
        (skipped if table.kind == "skipped" else read[table.part]).append(table)
    parts = {name: Part(name, tables) for name, tables in read.items()}
    for each in result.fields:
        parts.setdefault(each.part, Part(each.part)).cards.append(next(cards))
    return Chapter(result, list(parts.values()), skipped)


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _digest(text: str) -> str:
    """As a Content-Security-Policy names an inline script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
