"""A `jp:` term, as a page for people and as RDF for programs."""

import re

from pyoxigraph import NamedNode

from ..extract.options import Options
from ..extract.rdf.names import JAPANESE, label_iri, local_name
from ..extract.rdf.terms import JP, Term
from ..mapping.axioms.document import RELATION
from ..mapping.axioms.ontology import describe_words
from ..mapping.mapper import mapper_for
from ..query import Results, parse_query
from .links import Hyperlinks
from .negotiation import HTML, RDF_TYPES
from .rendering import PageRequest, page
from .site import Reply, Site
from .terms import uses_of

TERM_TYPES = {**RDF_TYPES, HTML: "html"}

_ESCAPE = re.compile(r"_u(?!D[89A-F][0-9A-F]{2}_)([0-9A-F]{4,5})_")
_BETWEEN_JAPANESE = re.compile(f"(?<=[{JAPANESE}])_(?=[{JAPANESE}])")
_LONGEST_NAME = 200


def local_name_of(text: str) -> str:
    """The name of the `jp:` term for a word as it is typed or as it is named, or "" if none."""
    word = _word(text)
    is_japanese = len(text) <= _LONGEST_NAME and label_iri(word).value.startswith(JP)
    return local_name(word) if is_japanese else ""


def word(site: Site, visit: PageRequest, text: str, media_type: str) -> Reply:
    """What the lexicon and the store say of a Japanese word."""
    name = local_name_of(text)
    results = Results(["subject", "predicate", "object"], _triples(name, site), form="graph")
    if media_type != HTML:
        if not results:
            return Reply.refusal(404, f"nothing is known of jp:{text}")
        return Reply(results.to_rdf(RDF_TYPES[media_type]), media_type)
    if not results:
        return word_box(visit, text)
    links, term = Hyperlinks(site, "../"), NamedNode(site.namespace + name)
    return page(
        "word.html",
        visit,
        root=links.root,
        name=name,
        iri=term.value,
        own=[list(map(links.value, row[1:])) for row in results.terms if row[0] == term],
        others=[list(map(links.value, row)) for row in results.terms if row[0] != term],
        uses=uses_of(term, links, visit.offset),
        sources=links.mapper.lexicon.header["sources"].values(),
    )


def word_box(visit: PageRequest, unknown: str = "") -> Reply:
    """The box to look a word up in."""
    return page("word_box.html", visit, 404 if unknown else 200, root="../", unknown=unknown)


def _word(name: str) -> str:
    """A label that would get this name. A space between kanji would be dropped as padding."""
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), name)
    return _BETWEEN_JAPANESE.sub("・", text).replace("_", " ").strip()


def _triples(name: str, site: Site) -> list[tuple[Term | None, ...]]:
    """What the lexicon says of the term with this local name, and then what the store adds."""
    if not name:
        return []
    term, mapper = NamedNode(site.namespace + name), mapper_for(site.settings)
    stored = site.store.query(parse_query(f"DESCRIBE {term}")).terms
    own = describe_words([_word(name)], mapper, Options(jp_namespace=site.namespace))
    rows = list(dict.fromkeys([*own, *stored]))
    is_known = stored or mapper.lexicon.entry(name) or any(row[1] == RELATION for row in rows)
    return rows if is_known else []
