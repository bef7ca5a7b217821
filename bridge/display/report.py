"""The report: one self-contained page in which to see the readings and correct them."""

import base64
import gzip
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from os import PathLike
from typing import Protocol

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ..drawing.rendering import render
from ..drawing.translation import japanese
from ..extract.model import Extraction, Table
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper, mapper_for
from ..mapping.review.uses import LabelUse, label_uses
from ..output.files import replacing
from ..settings import Settings
from .cards import Card, cards_for
from .review_form import ReviewForm

_SCRIPTS = ("wording", "decisions", "terms", "download", "cards", "filters", "start")
"""The files of the page's one script, in order."""
_PLAIN = {"panel": 40, "grid": 12}
"""How many of each are left unpacked, for a reader with no script."""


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
    labels: dict[LabelUse, Card] = field(default_factory=dict)

    @property
    def caption(self) -> str:
        contexts = {use.mapping.question.context for use in self.labels if not use.is_row_type}
        captions = [table.caption for table in self.tables if table.caption]
        return captions[0] if captions else contexts.pop() if len(contexts) == 1 else ""

    @property
    def cards(self) -> list[Card]:
        """The cards that stand here, which is where their labels are first used."""
        return [card for use, card in self.labels.items() if card.label.use is use]

    @property
    def cards_elsewhere(self) -> list[Card]:
        """The cards of its other labels, but for those that a table's headings lead to."""
        shown = {*self.cards, *(self.card_for(h) for t in self.tables for h in t.headings)}
        return [card for card in dict.fromkeys(self.labels.values()) if card not in shown]

    def card_for(self, heading: str) -> Card | None:
        columns = (use for use in self.labels if use.mapping.question.role == "property")
        return next((self.labels[use] for use in columns if use.mapping.label == heading), None)


@dataclass(frozen=True)
class Chapter:
    """One document."""

    result: Reported
    parts: list[Part]
    skipped: list[Table]


class _Packer:
    """Takes the bulk of a long report out of the page, for its script to put back."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._pieces: list[str] = []

    def pack(self, sort: str, html: Markup) -> Markup:
        self._seen[sort] += 1
        if self._seen[sort] <= _PLAIN[sort]:
            return html
        self._pieces.append(html)
        return Markup('<div data-{}="{}"></div>').format(sort, len(self._pieces) - 1)

    def script(self, model: object) -> Markup:
        """The element that holds the script's data. A long report's is packed with its pieces."""
        if not self._pieces:
            data = htmlsafe_json_dumps(model, ensure_ascii=False, separators=(",", ":"))
            return Markup('<script type="application/json" id="model">{}</script>').format(data)
        text = json.dumps({"model": model, "pieces": self._pieces}, ensure_ascii=False)
        packed = base64.b64encode(gzip.compress(text.encode(errors="replace"), mtime=0)).decode()
        return Markup('<script type="application/gzip" id="packed">{}</script>').format(packed)


def write_report(results: Sequence[Reported], path: str | PathLike[str]) -> None:
    """Write the report on some documents, which were enriched with the same settings."""
    page = _page(results)
    with replacing(path) as stream:
        # A file's name may hold bytes that are not text.
        stream.write(page.encode(errors="replace"))


def _page(results: Sequence[Reported]) -> str:
    mapper = results[0].mapper if results else mapper_for(Settings())
    uses = [label_uses(each.document) for each in results]
    card_of = cards_for([use for each in uses for use in each], mapper.review)
    cards = list(dict.fromkeys(card_of.values()))
    chapters = [
        _chapter(result, {use: card_of[use] for use in own})
        for result, own in zip(results, uses, strict=True)
    ]
    form = ReviewForm(mapper)
    row_cards = _row_cards([part for chapter in chapters for part in chapter.parts])
    style = _asset("report.css")
    script = Markup("\n").join(_asset(f"script/{name}.js") for name in _SCRIPTS)
    readings = [(card.label.key, sorted(map(str, card.label.use.outcome))) for card in cards]
    return render(
        __package__,
        "report.html",
        chapters=chapters,
        cards=cards,
        form=form,
        model=lambda: form.as_json(cards, row_cards) | {"japanese": japanese("report")},
        packer=_Packer(),
        identity=_digest(repr([[each.extraction.base for each in results], readings])),
        sources=mapper.lexicon.header["sources"].values(),
        style=style,
        script=script,
        policy=(
            f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
    )


def _chapter(result: Reported, labels: dict[LabelUse, Card]) -> Chapter:
    """A document's tables come first."""
    read: dict[str, list[Table]] = defaultdict(list)
    skipped: list[Table] = []
    for table in result.extraction.tables:
        (skipped if table.kind == "skipped" else read[table.part]).append(table)
    parts = {name: Part(name, tables) for name, tables in read.items()}
    for use, card in labels.items():
        parts.setdefault(use.part, Part(use.part)).labels[use] = card
    return Chapter(result, list(parts.values()), skipped)


def _row_cards(parts: Sequence[Part]) -> dict[Card, set[Card]]:
    found: dict[Card, set[Card]] = defaultdict(set)
    for part in parts:
        row_cards = {card for use, card in part.labels.items() if use.is_row_type}
        for card in set(part.labels.values()) - row_cards:
            found[card] |= row_cards
    return found


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _digest(text: str) -> str:
    """As a Content-Security-Policy names an inline script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
