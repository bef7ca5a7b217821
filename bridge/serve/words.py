"""A `jp:` term, as a page for people and as RDF for programs."""

import re
from collections import defaultdict
from typing import NamedTuple

from pyoxigraph import NamedNode

from ..drawing.wording import linked
from ..extract.options import Options
from ..extract.rdf.names import JAPANESE, label_iri, local_name
from ..extract.rdf.terms import JP, KH, PWN30, SKOS, WN, Term
from ..lexicon.vocabulary import split_iri
from ..mapping import Question
from ..mapping.axioms.document import RELATION, SUB
from ..mapping.axioms.ontology import describe_words
from ..query import Results, parse_query
from ..store.lines import is_inferred
from .contents import contents_of
from .links import Hyperlinks, ShownValue
from .negotiation import HTML, RDF_TYPES
from .rendering import PageRequest, page
from .site import Reply, Site
from .terms import sense_of, uses_of

TERM_TYPES = {**RDF_TYPES, HTML: "html"}

_ESCAPE = re.compile(r"_u(?!D[89A-F][0-9A-F]{2}_)([0-9A-F]{4,5})_")
_BETWEEN_JAPANESE = re.compile(f"(?<=[{JAPANESE}])_(?=[{JAPANESE}])")
_LONGEST_NAME = 200
_SOURCES = ("reviewedSense", "tableSense", "edictSense", "wnjaSense", "broaderSense", "headSense")
"""The properties that say where a sense comes from. `word.html` has words for each."""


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
    links, term = Hyperlinks(site, visit, "../"), NamedNode(site.namespace + name)
    word = _word(name)
    rows_called = links.contents.count_called(word)
    if not results and not rows_called:
        return word_box(visit, text)
    said: dict[Term | None, list[Term]] = defaultdict(list)
    for subject, predicate, value in results.terms:
        if subject == term and value is not None:
            said[predicate].append(value)
    related = [each.value for each in said[RELATION]]
    return page(
        "word.html",
        visit,
        root=links.root,
        name=name,
        word=word,
        iri=term.value,
        has_rdf=bool(results),
        kana=[each.value for each in said[KH("reading")]],
        spellings=[each.value for each in said[SKOS("altLabel")]],
        english=[_english(each, links) for each in related if links.senses(each)],
        head=[_japanese(each, links) for each in said[KH("head")]],
        terms=_terms(term, word, links),
        senses=[
            (
                sense_of(synset.id, links),
                links.mapper.lexicon.definition(synset.id),
                [s for s in _SOURCES if PWN30(synset.id) in said[KH(s)]],
            )
            for synset in filter(None, map(links.synset, related))
        ],
        rows_called=rows_called,
        uses=uses_of(term, links, visit.offset),
        sources=links.mapper.lexicon.header["sources"].values(),
    )


class HeadingTerm(NamedTuple):
    """A term that a word stands for as a heading."""

    term: ShownValue
    meaning: str
    domains: list[ShownValue]
    is_asserted: bool
    is_in_store: bool
    """Whether a table of the store has the word with this meaning."""


def _terms(label: NamedNode, word: str, links: Hyperlinks) -> list[HeadingTerm]:
    """What the word means by itself, and then what the store's tables mean by it."""
    find, below = links.graphs.quads_for_pattern, SUB["property"]
    senses = {label, *(quad.subject for quad in find(None, below, label))}
    stated = (
        q for each in senses for q in find(each, below, None) if not is_inferred(str(q.graph_name))
    )
    stored = {str(quad.object)[1:-1] for quad in stated if quad.object not in senses}
    readings = linked(links.mapper.map(Question(word), top=1).terms) if word else []
    sure = {each.iri: each.asserted and not each.via for each in readings}
    return [
        HeadingTerm(
            links.value(NamedNode(iri)),
            (defined and defined.comment) or links.plain_name(iri),
            list(map(links.kind, defined.domains)) if defined else [],
            sure.get(iri, False),
            iri in stored,
        )
        for iri in dict.fromkeys([*sure, *sorted(stored)])
        for defined in [links.definition(iri)]
    ]


def _japanese(term: Term, links: Hyperlinks) -> ShownValue:
    return ShownValue(_word(split_iri(term.value)[1]), links.value(term).link)


def _english(iri: str, links: Hyperlinks) -> ShownValue:
    return ShownValue(iri.removeprefix(WN).replace("_", " ").lower(), links.about(NamedNode(iri)))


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
    term, mapper = NamedNode(site.namespace + name), contents_of(site).mapper
    stored = site.store.query(parse_query(f"DESCRIBE {term}")).terms
    own = describe_words([_word(name)], mapper, Options(jp_namespace=site.namespace))
    rows = list(dict.fromkeys([*own, *stored]))
    is_known = stored or mapper.lexicon.entry(name) or any(row[1] == RELATION for row in rows)
    return rows if is_known else []
