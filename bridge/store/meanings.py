"""What each of a page's values denotes, worked out once so that a search need not."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.terms import LABEL, SKOS, TYPE, XHTML, Node, Term, abbreviate
from ..extract.records import Field, Label, Value
from ..extract.values import kind_of
from ..lexicon import Lexicon
from ..lexicon.vocabulary import split_iri
from ..mapping import Mapper, Mapping, Question
from ..mapping.model import Role
from ..names.folding import fold
from ..pipeline.enrichment import Enrichment
from .concepts import typical
from .lines import Scope
from .model import SearchColumn

_LABELS = (LABEL, SKOS("prefLabel"), SKOS("altLabel"))


def columns(enrichment: Enrichment, mapper: Mapper, scope: Scope) -> Iterator[SearchColumn]:
    """The page's values, grouped by their heading and by what they denote."""
    read = enrichment.document.labels
    read += [
        (field, _reading(mapper, field.label.iri, field.label.role))
        for field in _standard_fields(enrichment)
    ]
    types: dict[Node, set[str]] = defaultdict(set)
    for field, mapping in read:
        if field.label.role == "class" and mapping.synsets:
            for value in field.values:
                types[value.subject].add(mapping.synsets[0].id)
    for field, mapping in read:
        if field.label.role == "class":
            continue
        groups: dict[str, list[Value]] = defaultdict(list)
        supposed = {key for kind in mapping.row_kinds for key in typical(kind, mapper.lexicon)}
        denoted = _denoted(mapping, mapper.lexicon)
        for value in field.values:
            if value.text:
                named = types.get(value.subject, supposed) if mapping.is_name else ()
                groups[" ".join(sorted({*denoted(value.text), *named}))].append(value)
        for denotes, values in groups.items():
            cells = [
                (value.text, scope.term(value.subject).strip("<>"), value.row, value.column)
                for value in values
            ]
            folded = "\n".join(fold(value.text) for value in values)
            text = json.dumps(cells, ensure_ascii=False)
            yield SearchColumn(folded, denotes, field.label.text, field.part, text)


def _denoted(mapping: Mapping, lexicon: Lexicon) -> Callable[[str], Collection[str]]:
    """What each of a column's values is. An owner or an author may be a firm, as its name shows."""
    person = typical("person", lexicon)
    others = {key for key in mapping.denotes if person.isdisjoint(lexicon.ancestors(key))}
    if len(others) == len(mapping.denotes):
        return lambda text: mapping.denotes
    firm = others | typical("organization", lexicon)
    return lambda text: firm if kind_of(text) in ("organization", "facility") else mapping.denotes


@lru_cache(10_000)
def _reading(mapper: Mapper, term: NamedNode, role: Role) -> Mapping:
    """A vocabulary's term, read by its name as if that were a heading."""
    question = Question(split_iri(term.value)[1], role=role)
    if term in _LABELS or term.value.startswith(XHTML):  # A link's "alternate" is no person.
        return Mapping(question, is_name=term in _LABELS)
    return mapper.map(question)


def _standard_fields(enrichment: Enrichment) -> Iterator[Field]:
    """What the page says in a shared vocabulary, which needed no mapping."""
    extraction = enrichment.extraction
    mapped = {field.label.iri for field, _ in enrichment.document.labels}
    yield from (field for field in extraction.fields if field.label.iri not in mapped)
    names: dict[Term, str] = {
        subject: term.value
        for subject, predicate, term in extraction.statements
        if isinstance(term, Literal) and split_iri(predicate.value)[1] in ("label", "name")
    }
    # A label that stands for a heading or for a link's text is not a value in its own right.
    shown = mapped | {v.object for field in extraction.fields for v in field.values if v.text}
    fields: dict[tuple[NamedNode, Role], list[Value]] = defaultdict(list)
    for subject, predicate, term in extraction.statements:
        if predicate == TYPE and isinstance(term, NamedNode):
            fields[term, "class"].append(Value(subject, term, ""))
        elif not (predicate == LABEL and subject in shown):
            text = term.value if isinstance(term, Literal) else names.get(term, "")
            fields[predicate, "property"] += [Value(subject, term, text)] if text else []
    for (term, role), values in fields.items():
        if values and term not in mapped:
            yield Field.of(Label(abbreviate(term.value), term, role), values)
