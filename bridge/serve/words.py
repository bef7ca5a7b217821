"""A `jp:` term as linked data."""

import re

from pyoxigraph import NamedNode

from ..extract.options import Options
from ..extract.rdf.names import label_iri
from ..extract.rdf.terms import JP, Term
from ..mapping.axioms.document import RELATION
from ..mapping.axioms.ontology import describe_words
from ..mapping.mapper import mapper_for
from ..query import Results, ask, parse_query
from .site import Site

_ESCAPE = re.compile(r"_u(?!D[89A-F][0-9A-F]{2}_)([0-9A-F]{4,5})_")
_LONGEST_NAME = 200


def describe(name: str, site: Site) -> Results:
    """What the lexicon says of the term with this local name, and then what the store adds."""
    word = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), name).replace("_", " ").strip()
    rows: list[tuple[Term | None, ...]] = []
    # Only a name that some label would get is a term.
    if len(name) <= _LONGEST_NAME and label_iri(word).value == JP + name:
        term = NamedNode(site.namespace + name)
        stored = ask(parse_query(f"DESCRIBE {term}"), site.store.oxigraph).terms
        options = Options(jp_namespace=site.namespace)
        own = list(describe_words([word], mapper_for(site.settings), options))
        if stored or any(predicate == RELATION for _, predicate, _ in own):
            rows = [*own, *stored]
    return Results(["subject", "predicate", "object"], dict.fromkeys(rows), form="graph")
