"""An alignment for people: a picture in a notebook, and a page in which to correct it."""

import base64
import hashlib
from collections import defaultdict
from dataclasses import dataclass
from importlib.resources import files
from os import PathLike
from typing import Any, Literal

from markupsafe import Markup

from ..alignment.formats import (
    SSSOM_COLUMNS,
    link_cells,
    no_match_cells,
    refusal_cells,
    term_cells,
)
from ..alignment.model import PREDICATES, Correspondence, Entity
from ..alignment.result import Correspondences
from ..drawing.rendering import render
from ..lexicon import Lexicon
from ..output.files import replacing
from ..review.metadata import header
from ..review.sssom import MANUAL, Prefixes
from .alignment_picture import Bridge

_SURE = 0.8
_RUNNERS_UP = 3


@dataclass(frozen=True)
class TermCard:
    """A source term, with the links that were made, withdrawn or nearly made."""

    entity: Entity
    links: list[Correspondence]
    withdrawn: list[Correspondence]
    runners_up: list[Correspondence]

    @property
    def standing(self) -> Literal["withdrawn", "unmatched", "doubtful", "sure"]:
        if self.withdrawn:
            return "withdrawn"
        if not self.links:
            return "unmatched"
        return "sure" if min(link.score for link in self.links) >= _SURE else "doubtful"


def alignment_html(alignment: Correspondences) -> str:
    """The picture and its counts. There is no script and no style sheet."""
    return render(
        __package__, "alignment/view.html", alignment=alignment, bridge=Bridge.of(alignment)
    )


def write_alignment_report(alignment: Correspondences, path: str | PathLike[str]) -> None:
    """Write one self-contained page, whose download is a file for `--mappings`."""
    style = _template("report.css") + _template("alignment/report.css")
    script = _template("alignment/report.js")
    page = render(
        __package__,
        "alignment/report.html",
        alignment=alignment,
        bridge=Bridge.of(alignment),
        cards=_cards(alignment),
        form=_form(alignment),
        sources=Lexicon.open().header["sources"].values(),
        identity=_sha256(repr([each.as_json() for each in alignment] + [repr(alignment)])),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src '{_sha256(style)}'; script-src '{_sha256(script)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def _cards(alignment: Correspondences) -> list[TermCard]:
    """The terms with links come first, as the links do."""
    groups: list[dict[Entity, list[Correspondence]]] = [defaultdict(list) for _ in range(3)]
    for group, links in zip(
        groups, (alignment, alignment.withdrawn, alignment.runners_up), strict=True
    ):
        for link in links:
            group[link.source].append(link)
    made, withdrawn, others = groups
    return [
        TermCard(entity, made[entity], withdrawn[entity], others[entity][:_RUNNERS_UP])
        for entity in dict.fromkeys([*made, *withdrawn, *others, *alignment.source.entities])
    ]


def _form(alignment: Correspondences) -> dict[str, Any]:
    """All that the page's script needs to write a mapping file: it only joins these cells."""
    prefixes = Prefixes()
    accepted = (link_cells(link, prefixes) for link in alignment.decisions.accepted.values())
    return {
        "columns": SSSOM_COLUMNS,
        "subjects": [term_cells(each, "subject", prefixes) for each in alignment.source.entities],
        "objects": [term_cells(each, "object", prefixes) for each in alignment.target.entities],
        "names": [f"{each.label} <{each.iri}>" for each in alignment.target.entities],
        "predicates": {relation: prefixes.curie(iri) for relation, iri in PREDICATES.items()},
        "decided": {"mapping_justification": MANUAL, "confidence": "1"},
        "none": no_match_cells(alignment, prefixes),
        "earlier": [*accepted, *refusal_cells(alignment, prefixes)],
        "header": header(prefixes, "{name}"),  # Last, when every prefix has been used.
    }


def _template(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _sha256(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
