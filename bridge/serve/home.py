"""The first page: search, queries, and the way in to what the store holds."""

from itertools import islice

from ..data import knowledge
from ..names.folding import fold
from ..query import Results, parse_query
from ..store import Hit
from . import downloads
from .links import Hyperlinks, ShownValue, node_named
from .page_names import with_bases
from .rendering import ListPage, PageRequest, page
from .site import Reply, Site

_COUNTED = 5_000
"""How many rows past the start of a page are fetched, to tell the total of most answers."""
_FEW_DOCUMENTS = 10
_FEW_WORDS = 30
_HIT_COLUMNS = ("value", "heading", "page", "part", "row", "subject")


def home(site: Site, visit: PageRequest, base: str) -> Reply:
    """The two forms, with the answer to the one that was sent, or else the store's contents."""
    links = Hyperlinks(site, visit)
    if visit.field("query").strip():
        return _query(links, visit, base)
    if visit.field("text").strip():
        return _search(links, visit)
    contents = links.contents
    return _home(
        visit,
        classes=[(links.kind(iri), count) for iri, count in contents.classes.most_common()],
        is_counted=contents.is_surveyed_whole,
        words=[(_called(w, links), count) for w, count in contents.words.most_common(_FEW_WORDS)],
        documents=list(map(links.document, islice(links.documents, _FEW_DOCUMENTS))),
        total=len(links.documents),
    )


def failed(visit: PageRequest, error: str, status: int) -> Reply:
    """The forms as they were filled in, with the reason why there is no answer."""
    return _home(visit, status, error=error)


def _query(links: Hyperlinks, visit: PageRequest, base: str) -> Reply:
    site = links.site
    query = parse_query(with_bases(visit.field("query"), lambda: links.documents), base=base)
    if visit.format:
        results = site.store.query(query, limit=site.most_rows)
        if results.is_cut:
            return downloads.too_long(site, "page with LIMIT and OFFSET")
        return downloads.of_results(results, "query", visit.format)
    results = site.store.query(query, limit=visit.offset + _COUNTED)
    total = None if results.is_cut else len(results)
    return _home(
        visit,
        header=results.variables,
        rows=ListPage.of(
            results.terms, visit.offset, lambda row: list(map(links.result, row)), total
        ),
        formats=downloads.GRAPH_FORMATS if results.form == "graph" else downloads.ROW_FORMATS,
        translation=query.sparql if query.syntax != "sparql" else None,
    )


def _search(links: Hyperlinks, visit: PageRequest) -> Reply:
    site, text = links.site, visit.field("text").strip()

    def search(concept: str) -> list[Hit]:
        return site.store.search(text, concept or None, lexicon=site.settings.lexicon)

    hits = search(visit.field("as").strip())
    if visit.format:
        if len(hits) > site.most_rows:
            return downloads.too_long(site, "search for more words")
        rows = ([getattr(hit, name) or None for name in _HIT_COLUMNS] for hit in hits)
        return downloads.of_results(Results(_HIT_COLUMNS, rows), text, visit.format)
    bases = {name: base for base, name in links.documents.items()}

    def row(hit: Hit) -> tuple[Hit, ShownValue, ShownValue]:
        return hit, links.thing(node_named(hit.subject)), links.document(bases[hit.page])

    counts = {concept: len(search(concept)) for concept in ("", *knowledge("concepts"))}
    return _home(
        visit,
        hits=ListPage.of(hits, visit.offset, row, len(hits)),
        formats=downloads.ROW_FORMATS,
        meanings={concept: count for concept, count in counts.items() if count},
        kinds=_kinds_named(text, links),
    )


def _kinds_named(text: str, links: Hyperlinks) -> list[tuple[ShownValue, int]]:
    """The rows that tables call by this text, or else the classes that have it as their name."""
    if count := links.contents.count_called(text):
        return [(_called(text, links), count)]
    kinds = ((links.kind(iri), count) for iri, count in links.contents.classes.items())
    return [each for each in kinds if fold(each[0].text) == fold(text)]


def _called(word: str, links: Hyperlinks) -> ShownValue:
    return ShownValue(word, links.to("records", called=word))


def _home(visit: PageRequest, status: int = 200, **shown: object) -> Reply:
    return page("home.html", visit, status, concepts=knowledge("concepts"), shown=shown)
