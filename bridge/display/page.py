"""The review page: one self-contained file, for every kind of link."""

import base64
import gzip
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from os import PathLike
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ..drawing.rendering import render
from ..drawing.translation import japanese
from ..lexicon import Lexicon
from ..output.files import replacing
from .cards import Card
from .review_form import ReviewForm

_SCRIPTS = ("wording", "decisions", "terms", "download", "cards", "filters", "start")
"""The files of the page's one script, in order."""
_PLAIN = {"panel": 40, "grid": 12}
"""How many of each are left unpacked, for a reader with no script."""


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


def write_page(
    path: str | PathLike[str],
    template: str,
    cards: Sequence[Card[Any]],
    form: ReviewForm,
    inputs: Sequence[str],
    lexicon: Lexicon | None = None,
    **context: object,
) -> None:
    """Write the page, from one of the templates that extend report.html."""
    style = _asset("report.css")
    script = Markup("\n").join(_asset(f"script/{name}.js") for name in _SCRIPTS)
    proposals = [
        (card.key, [(each.iri, each.relation, each.via) for each in card.subject.terms])
        for card in cards
    ]
    page = render(
        __package__,
        template,
        cards=cards,
        form=form,
        model=lambda **words: form.as_json(cards) | words | {"japanese": japanese("report")},
        packer=_Packer(),
        # The browser keeps decisions under this, so one round's never show in the next.
        identity=_digest(repr([inputs, proposals, form.earlier])),
        sources=(lexicon or Lexicon.open()).header["sources"].values(),
        style=style,
        script=script,
        policy=(
            f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
        **context,
    )
    with replacing(path) as stream:
        # A file's name may hold bytes that are not text.
        stream.write(page.encode(errors="replace"))


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _digest(text: str) -> str:
    """As a Content-Security-Policy names an inline script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
