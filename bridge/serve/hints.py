"""What to try next when a query or a search finds nothing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice

import pyoxigraph
from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import LABEL, PREFIXES, PWN30, SENSE, TYPE, XSD, Term, abbreviate
from ..lexicon.vocabulary import split_iri
from ..mapping import Mapper, Question
from ..mapping.model import Role
from ..query import Query, ask
from ..query.functions import FUNCTIONS
from ..store import Store

_TOKEN = re.compile(
    r"""PREFIX\s+(?P<declared>[\w.-]*):\s*<(?P<namespace>[^>]*)> | BASE\s*<[^>]*>
    | <(?P<iri>[^<>\s"]*)> | "(?P<double>[^"\\\n]*)" | '(?P<single>[^'\\\n]*)' | \#.*
    | (?<![\w?$])(?P<prefix>[\w.-]*):(?P<name>\w(?:[\w.-]*\w)?)""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_USE = """SELECT DISTINCT ?term {
    { SELECT ?term { [] %s } LIMIT 3000000 } FILTER isIRI(?term)
}"""
_PATTERNS: dict[Role, str] = {"property": "?term []", "class": "a ?term"}
_MOST_HINTS = 5
_EXACT = (
    "Every name in the query is in use, but not together. Values are text as it was typed: match "
    "with CONTAINS, compare through kh:number, kh:date or kh:year, and make a property that some "
    "things lack OPTIONAL."
)


def query_hint(query: Query, graphs: pyoxigraph.Store, mapper: Mapper) -> str:
    """Why a query may have no answer."""
    return " ".join(islice(_faults(query, graphs, mapper), _MOST_HINTS)) or _EXACT


def search_hint(text: str, concept: str, store: Store) -> str:
    """Why a search may have found nothing."""
    if concept and (hits := store.search(text)):
        headings = ", ".join(list(dict.fromkeys(hit.heading for hit in hits))[:_MOST_HINTS])
        return f"Without the concept it has {len(hits)} hit(s), under {headings}."
    if found := [word for word in text.split() if store.search(word)]:
        return f"No one value has all these words. Try one of: {', '.join(found)}."
    return "No value has this text. Values are not translated: try a part, in the data's language."


def _faults(query: Query, graphs: pyoxigraph.Store, mapper: Mapper) -> Iterator[str]:
    pages = {*query.sources, *query.named_sources}
    is_filtered = "FILTER" in query.sparql.upper()
    for term in dict.fromkeys(_mentioned(query.sparql)):
        if isinstance(term, Literal):
            if not is_filtered and not _is_used(term, graphs):
                yield f"No value is exactly {term}: `search` finds the values that contain it."
        elif term.value not in pages and not _is_used(term, graphs):
            near = " or ".join(map(abbreviate, _nearest(term.value, graphs, mapper)))
            advice = f"try {near}" if near else "`describe` lists the terms in use"
            yield f"Nothing here uses {abbreviate(term.value)}: {advice}."


def _mentioned(sparql: str) -> Iterator[NamedNode | Literal]:
    prefixes = dict(PREFIXES)
    for token in _TOKEN.finditer(sparql):
        if token["namespace"]:
            prefixes[token["declared"]] = token["namespace"]
        elif text := token["double"] or token["single"]:
            yield Literal(text)
        elif token["iri"] or token["prefix"] in prefixes:
            with suppress(ValueError):
                name = NamedNode(token["iri"] or prefixes[token["prefix"]] + token["name"])
                if name not in FUNCTIONS and not name.value.startswith(XSD):
                    yield name


def _is_used(term: Term, graphs: pyoxigraph.Store) -> bool:
    """Whether the data has it. That a vocabulary's axioms mention a term is not enough."""
    find = graphs.quads_for_pattern
    if not isinstance(term, NamedNode):
        return any(find(None, None, term))
    if any(find(None, term, None)) or any(find(None, TYPE, term)):
        return True
    is_term = term.value.startswith(tuple(PREFIXES.values())) and not any(find(term, LABEL, None))
    return not is_term and (any(find(term, None, None)) or any(find(None, None, term)))


def _nearest(iri: str, graphs: pyoxigraph.Store, mapper: Mapper) -> list[str]:
    """The terms in use that its name would be read as, or else that are spelt like it."""
    name = split_iri(iri)[1]
    role: Role = "class" if name[:1].isupper() else "property"
    rows = ask(_IN_USE % _PATTERNS[role], graphs).terms
    used = sorted(str(term)[1:-1] for (term,) in rows)
    by_name = {split_iri(each)[1]: each for each in used if not each.startswith((SENSE, PWN30))}
    readings = [
        each.iri for each in mapper.map(Question(name, role=role)).terms if each.score > 0.1
    ]
    broader = mapper.hierarchy.above(iri)[1:]
    meant = [each for each in (*readings, *broader) if each in by_name.values()]
    spelt = [by_name[each] for each in get_close_matches(name, by_name, 2, 0.7)]
    within = [each for key, each in by_name.items() if name.casefold() in key.casefold()]
    namesakes = [by_name[name]] if name in by_name else []
    return list(dict.fromkeys(namesakes + meant[:1] + spelt + within))[:3]
