"""The pages for people: search and queries, and a `jp:` term, which programs get as RDF."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote, urlencode

from pyoxigraph import Literal, NamedNode

from ..data import knowledge
from ..display.templating import templates_of
from ..extract.rdf.terms import PWN30, Term, abbreviate
from ..lexicon import Lexicon
from ..mapping.axioms.ontology import KH
from ..query import ask, parse_query
from ..query.results import plain, shown
from .negotiation import HTML, RDF_TYPES
from .site import Reply, Site
from .words import describe

TERM_TYPES = {**RDF_TYPES, HTML: "html"}

_TEMPLATES = templates_of(__package__)
_MOST_ROWS = 500
_WEB = re.compile(r"https?://(?!kakehashi\.invalid/)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Form:
    """What the visitor typed."""

    text: str
    concept: str
    query: str


class ShownValue(NamedTuple):
    """A term as a page shows it."""

    text: str
    link: str | None = None
    is_name: bool = False
    gloss: str = ""


def home(site: Site, form: Form, base: str) -> Reply:
    """The two forms, with the answer to the one that was sent."""
    answer: dict[str, object] = {}
    if form.query.strip():
        query = parse_query(form.query, base=base)
        results = ask(query, site.store.oxigraph, limit=_MOST_ROWS)
        answer = {
            "header": results.variables,
            "rows": [[_cell(term, site, "./") for term in row] for row in results.terms],
            "is_cut": results.is_cut,
            "translation": query.sparql if query.syntax != "sparql" else None,
        }
    elif form.text.strip():
        hits = site.store.search(
            form.text, form.concept.strip() or None, lexicon=site.settings.lexicon
        )
        rows = [
            [
                ShownValue(hit.value),
                ShownValue(hit.heading),
                ShownValue(hit.page, hit.page if _WEB.match(hit.page) else None, is_name=True),
                ShownValue(f"{hit.part}, row {hit.row}" if hit.row else hit.part),
            ]
            for hit in hits[:_MOST_ROWS]
        ]
        header = ("value", "heading", "page", "where")
        answer = {"header": header, "rows": rows, "is_cut": len(hits) > len(rows)}
    return _home(form, 200, answer=answer, pages=len(site.store))


def failed(form: Form, error: str, status: int) -> Reply:
    """The forms as they were filled in, with the reason why there is no answer."""
    return _home(form, status, error=error)


def term(site: Site, name: str, media_type: str) -> Reply:
    """What the lexicon and the store say of a Japanese word."""
    results = describe(name, site)
    if media_type != HTML:
        if not results:
            return Reply.refusal(404, f"nothing is known of jp:{name}")
        return Reply(results.to_rdf(RDF_TYPES[media_type]), media_type)
    iri = site.namespace + name
    own, others = [], []
    for triple in results.terms:
        cells = [_cell(each, site, "../") for each in triple]
        if plain(triple[0]) == iri:
            own.append(cells[1:])
        else:
            others.append(cells)
    sources = Lexicon.open(site.settings.lexicon).header["sources"].values()
    text = _render(
        "term.html", root="../", name=name, iri=iri, own=own, others=others, sources=sources
    )
    return Reply(text, HTML, 200 if results else 404)


def _home(form: Form, status: int, **values: object) -> Reply:
    values = {"answer": {}, "error": None, "pages": None, **values}
    text = _render("home.html", root="./", form=form, concepts=knowledge("concepts"), **values)
    return Reply(text, HTML, status)


def _cell(term: Term | None, site: Site, root: str) -> ShownValue:
    if not isinstance(term, NamedNode):
        return ShownValue(shown(term), is_name=not isinstance(term, Literal))
    iri = term.value
    if iri.startswith(site.namespace):
        name = quote(iri.removeprefix(site.namespace), safe="")
        return ShownValue(abbreviate(iri), f"{root}jp/{name}", True)
    if iri.startswith(KH):
        return ShownValue(f"kh:{iri.removeprefix(KH)}", is_name=True)
    # Any other name leads to what the store says of it, since few of them resolve.
    about = urlencode({"query": f"SELECT ?property ?value WHERE {{ {term} ?property ?value }}"})
    return ShownValue(abbreviate(iri), f"{root}?{about}", True, _gloss(iri, site))


def _gloss(iri: str, site: Site) -> str:
    """A synset's name, such as writer.n.01, since its number tells a reader nothing."""
    if not iri.startswith(PWN30):
        return ""
    try:
        return Lexicon.open(site.settings.lexicon).name(iri.removeprefix(PWN30))
    except KeyError:
        return ""


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
