"""The first page: search, queries, and the way in to what the store holds."""

from dataclasses import dataclass

from pyoxigraph import NamedNode

from ..data import knowledge
from ..extract.rdf.terms import abbreviate
from ..query import parse_query
from ..store import Hit
from .links import Hyperlinks, ShownValue
from .page_names import with_bases
from .rendering import ListPage, PageRequest, page
from .site import Reply, Site
from .things import node_named

_MOST_ROWS = 500
_FEW_DOCUMENTS = 10


@dataclass(frozen=True, slots=True)
class Form:
    """What the visitor typed."""

    text: str
    concept: str
    query: str


def home(site: Site, visit: PageRequest, form: Form, base: str) -> Reply:
    """The two forms, with the answer to the one that was sent, or else the store's contents."""
    links = Hyperlinks(site)
    shown: dict[str, object]
    if form.query.strip():
        query = parse_query(with_bases(form.query, site.store.documents), base=base)
        results = site.store.query(query, limit=_MOST_ROWS)
        shown = {
            "header": results.variables,
            "rows": [list(map(links.value, row)) for row in results.terms],
            "is_cut": results.is_cut,
            "translation": query.sparql if query.syntax != "sparql" else None,
        }
    elif form.text.strip():
        shown = _search(links, form)
    else:
        shown = {
            "classes": [
                (ShownValue(abbreviate(iri), links.about(NamedNode(iri)), True), count)
                for iri, count in site.classes.most_common()
            ],
            "documents": list(map(links.document, list(links.documents)[:_FEW_DOCUMENTS])),
        }
    return _home(visit, form, 200, shown=shown, total=len(links.documents))


def failed(visit: PageRequest, form: Form, error: str, status: int) -> Reply:
    """The forms as they were filled in, with the reason why there is no answer."""
    return _home(visit, form, status, shown={"error": error}, total=None)


def documents(site: Site, visit: PageRequest) -> Reply:
    links = Hyperlinks(site)
    listing = ListPage.of(links.documents, visit.offset, links.document)
    return page("documents.html", visit, listing=listing, total=len(links.documents))


def _search(links: Hyperlinks, form: Form) -> dict[str, object]:
    def search(concept: str) -> list[Hit]:
        return links.site.store.search(
            form.text, concept or None, lexicon=links.site.settings.lexicon
        )

    hits = search(form.concept.strip())
    bases = {name: base for base, name in links.documents.items()}
    rows = [
        (hit, links.thing(node_named(hit.subject)), links.document(bases[hit.page]))
        for hit in hits[:_MOST_ROWS]
    ]
    counts = {concept: len(search(concept)) for concept in ("", *knowledge("concepts"))}
    meanings = {concept: count for concept, count in counts.items() if count}
    return {"hits": rows, "is_cut": len(hits) > len(rows), "meanings": meanings}


def _home(visit: PageRequest, form: Form, status: int, **values: object) -> Reply:
    return page("home.html", visit, status, form=form, concepts=knowledge("concepts"), **values)
