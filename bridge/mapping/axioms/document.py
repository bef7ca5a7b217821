"""From readings to axioms. People merge outputs, so every axiom here must hold on every page."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from ...extract.options import DEFAULTS, Options
from ...extract.rdf.names import label_iri, language, local_name
from ...extract.rdf.terms import (
    DC,
    JP,
    LABEL,
    PREFIXES,
    PWN30,
    RDFS,
    SCHEMA,
    SENSE,
    TYPE,
    WN,
    Term,
    Triple,
    term_name,
)
from ...extract.rdf.xmlnames import NAME
from ...extract.records import Field, Label, Value
from ...lexicon.vocabulary import site_name, split_iri
from ..hierarchy import BRIDGE, EXACT_BRIDGES
from ..model import Mapping, Question, Reading
from ..ranking.stages import RankingStages
from .restatements import RELATED, Restatement

RELATION = DC("relation")
SUB = {"property": RDFS("subPropertyOf"), "class": RDFS("subClassOf")}


class Axioms:
    """The mapping graph of one document, with the reason for each triple."""

    def __init__(self, mapper: RankingStages, options: Options = DEFAULTS) -> None:
        self._words = (WN, JP, options.jp_namespace)
        self.mapper = mapper
        self._lexicon = mapper.lexicon
        self._terms = mapper.hierarchy
        self._done: set[str] = set()
        self.notes: dict[Triple, tuple[str, ...]] = {}
        """Every axiom, with its evidence."""
        self.restatements: list[Restatement] = []
        """The columns that are stated again with a sense."""

    @cached_property
    def restated(self) -> dict[Triple, tuple[Field, Value]]:
        """Every triple of the restatements, and where it came from. Ask once all are added."""
        found: dict[Triple, tuple[Field, Value]] = {}
        for each in self.restatements:
            for triple, value in each:
                found.setdefault(triple, (each.field, value))
        return found

    @property
    def triples(self) -> list[Triple]:
        return [*self.notes, *self.restated]

    def drained(self) -> list[Triple]:
        """The axioms that were added since the last call, which are then forgotten."""
        triples, self.notes = list(self.notes), {}
        return triples

    def add_field(self, field: Field, mapping: Mapping) -> None:
        word, role = field.label.iri, field.label.role
        for reading in mapping.terms:
            if reading.via and reading.asserted:
                self._add_related(field, mapping, reading, reading.via)
            elif sense := self.add_term(word, mapping, reading):
                self._restate(field, sense, literal=self._terms.takes_literals(reading.iri))
        for reading in mapping.synsets:
            if reading.link != "none":
                self.add_synset(word, reading, mapping.glosses)
                if role == "class":
                    self._add_word_class(field, mapping, reading)

    def add_row_type(self, field: Field, mapping: Mapping) -> None:
        """Type a table's rows. Their label is a caption or a file's name, so it is no class."""
        for reading in mapping.terms:
            if reading.asserted:
                self._restate(
                    field, self._add_sense(field.label.iri, mapping, reading), literal=False
                )

    def add_name(self, field: Field, mapping: Mapping, via: str) -> None:
        """Give a related thing the name that its column has: the author's, from 著者."""
        if via.startswith(SCHEMA):
            why = (f"it names the row's {term_name(via)}",)
            name = Reading(
                SCHEMA + "name", "schema:name", mapping.terms[0].score, "subPropertyOf", why
            )
            sense = self._add_sense(field.label.iri, mapping, name)
            self.restatements.append(Restatement(field, sense, literal=True, about=_node_name(via)))
            self._lead_to(field, via)

    def _add_related(self, field: Field, mapping: Mapping, reading: Reading, via: str) -> None:
        """Say a column of a related thing, which gets a node of its own."""
        sense = self._add_sense(field.label.iri, mapping, reading)
        literal = self._terms.takes_literals(reading.iri)
        self.restatements.append(Restatement(field, sense, literal=literal, about=_node_name(via)))
        self._lead_to(field, via)
        if kind := self._terms.class_of(via, reading.iri):
            why = (f"only such a {term_name(via)} has a {reading.name}",)
            typed = Reading(kind, term_name(kind), reading.score, "subClassOf", why)
            sense = self._add_sense(field.label.iri, mapping, typed)
            self.restatements.append(Restatement(field, TYPE, sense, about=_node_name(via)))

    def _lead_to(self, field: Field, via: str) -> None:
        link = NamedNode(RELATED + _term_name(via))
        self._add(
            (link, SUB["property"], NamedNode(via)), ("it leads to a thing that a row tells of",)
        )
        self.add_hierarchy(via)
        self.restatements.append(Restatement(field, link, leads_to=_node_name(via)))

    def _add_sense(self, word: NamedNode, mapping: Mapping, reading: Reading) -> NamedNode:
        """A property or class for one reading of a word, under its term."""
        sense = SENSE(f"{self._word_name(word.value)}.{_term_name(reading.iri)}")
        role = "class" if reading.link == "subClassOf" else "property"
        self._add((sense, SUB[role], NamedNode(reading.iri)), _why(mapping.label, reading))
        self.add_hierarchy(reading.iri)
        return sense

    def add_term(self, word: NamedNode, mapping: Mapping, reading: Reading) -> NamedNode | None:
        """Link a word to a term. Returns the sense that values must be restated with, if any."""
        term, role = NamedNode(reading.iri), mapping.question.role
        why = _why(mapping.label, reading)
        if reading.link == "none" or term == word:
            return None
        if not reading.asserted:
            self._add((word, RELATION, term), why)
            return None
        self.add_hierarchy(reading.iri)
        is_direct = not (
            reading.via or reading.iri in EXACT_BRIDGES or self._terms.takes_literals(reading.iri)
        )
        if is_direct and self._holds_everywhere(mapping, reading):
            # It holds for every table that has the word, so its evidence cites none of them.
            alone = self.mapper.map(Question(mapping.label, role=role)).terms
            same = next((each for each in alone if each.iri == reading.iri), reading)
            self._add(
                (word, SUB[role], term), _why(mapping.label, reading if reading.reviewed else same)
            )
            return None
        sense = SENSE(f"{self._word_name(word.value)}.{_term_name(reading.iri)}")
        self._add((sense, SUB[role], word), (f"one reading of “{mapping.label}”",))
        self._add((sense, SUB[role], term), why)
        if reading.iri in EXACT_BRIDGES:
            self._add((sense, SUB[role], NamedNode(EXACT_BRIDGES[reading.iri])), (BRIDGE,))
        return sense

    def _holds_everywhere(self, mapping: Mapping, reading: Reading) -> bool:
        label, role = mapping.label, mapping.question.role
        is_plain = self.mapper.ambiguity.is_plain(label, role, reading.iri)
        return is_plain and not self.mapper.review.may_withhold(label, role, reading.iri)

    def add_synset(self, word: NamedNode, reading: Reading, glosses: Sequence[str]) -> None:
        """Relate a word to a synset and its English words, with the hierarchy above."""
        why = _why(unquote(split_iri(word.value)[1]), reading)
        for gloss in glosses:
            if (english := _word_class(gloss)) != word:
                self._add((word, RELATION, english), why)
        self._add((word, RELATION, NamedNode(reading.iri)), why)
        self.add_slice(reading.id)
        for gloss in glosses:
            self._add_lemma(reading.id, gloss)

    def add_slice(self, synset: str) -> None:
        """A synset and everything above it."""
        for key in self._lexicon.ancestors(synset):
            if key not in self._done:
                self._done.add(key)
                each = self._lexicon.synset(key)
                self._add((PWN30(key), LABEL, Literal(", ".join(each.lemmas), language="en")))
                self._add_lemma(key, each.lemmas[0])
                for above in each.hypernyms:
                    self._add((PWN30(key), SUB["class"], PWN30(above)), ("a hypernym in WordNet",))

    def add_vocabularies(self, used: Iterable[Term]) -> None:
        """What the vocabularies themselves say about the terms that a graph already uses."""
        for term in dict.fromkeys(used):
            if isinstance(term, NamedNode):
                self.add_hierarchy(term.value)

    def add_bridges(self, statements: Iterable[Triple]) -> None:
        """State again under schema.org what a graph says with the terms of the exact bridges."""
        said: dict[NamedNode, list[Value]] = {NamedNode(iri): [] for iri in EXACT_BRIDGES}
        for subject, predicate, term in statements:
            if predicate in said:
                said[predicate].append(Value(subject, term, term.value))
        for predicate, values in said.items():
            if values:
                sense = SENSE(f"bridge.{_term_name(predicate.value)}")
                self._add(
                    (sense, SUB["property"], NamedNode(EXACT_BRIDGES[predicate.value])), (BRIDGE,)
                )
                self._restate(
                    Field.of(Label(term_name(predicate.value), predicate), values),
                    sense,
                    literal=False,
                )

    def add_hierarchy(self, iri: str) -> None:
        if iri not in self._done:
            self._done.add(iri)
            for below in self._terms.above(iri):
                for above, role, why in self._terms.parents(below):
                    self._add((NamedNode(below), SUB[role], NamedNode(above)), (why,))

    def _add_lemma(self, synset: str, lemma: str) -> None:
        why = (f"“{lemma}” is a word for this synset",)
        self._add((PWN30(synset), SUB["class"], _word_class(lemma)), why)

    def _add_word_class(self, field: Field, mapping: Mapping, reading: Reading) -> None:
        word, synset, why = field.label.iri, NamedNode(reading.iri), _why(mapping.label, reading)
        whole = self.mapper.analyser.analyse(mapping.label).whole
        senses = whole.senses if whole else ()
        # Only a word that means the synset, and not a kind of it, names everything in it.
        exact = any(s.synset == reading.id and s.source != "gloss head" for s in senses)
        if exact and word.value.startswith(self._words) and mapping.label.isalpha():
            self._add((synset, SUB["class"], word), why)
        is_disputed = self.mapper.review.may_withhold(mapping.label, "class", reading.iri)
        if exact and len(senses) == 1 and not is_disputed:
            self._add((word, SUB["class"], synset), why)
        else:
            self._restate(field, synset, literal=False)

    def _restate(self, field: Field, term: NamedNode, *, literal: bool) -> None:
        if field.label.role == "class":
            self.restatements.append(Restatement(field, TYPE, term))
        else:
            self.restatements.append(Restatement(field, term, literal=literal))

    def _word_name(self, iri: str) -> str:
        """Two tools' `title` properties must not share a sense, or they would share values."""
        namespace, name = split_iri(iri)
        return name if namespace in self._words else f"{_safe(name)}_{_digest(iri)}"

    def _add(self, triple: Triple, why: tuple[str, ...] = ()) -> None:
        self.notes.setdefault(triple, why)


def label_axioms(mappings: Iterable[Mapping], mapper: RankingStages) -> list[Triple]:
    """The axioms for labels that stand on no page."""
    axioms = Axioms(mapper)
    labels: list[Triple] = []
    for mapping in mappings:
        role = mapping.question.role
        word = label_iri(mapping.label, role)
        labels.append((word, LABEL, Literal(mapping.label, language=language(mapping.label))))
        axioms.add_field(Field.of(Label(mapping.label, word, role)), mapping)
    return labels + axioms.triples


@lru_cache(50_000)
def _word_class(lemma: str) -> NamedNode:
    return label_iri(lemma, "class")


def _why(label: str, reading: Reading) -> tuple[str, ...]:
    return (f"“{label}” is read as {reading.name}, score {reading.score:.2f}", *reading.evidence)


def _node_name(via: str) -> str:
    return _safe(split_iri(via)[1])


def _term_name(iri: str) -> str:
    namespace, name = split_iri(iri)
    prefix = next((key for key, known in PREFIXES.items() if known == namespace), None)
    if prefix is None or _safe(name) != name:
        prefix = f"{site_name(iri)}_{_digest(iri)}"
    return f"{prefix}.{_safe(name)}"


def _safe(name: str) -> str:
    return name if NAME.fullmatch(name) and "." not in name else local_name(unquote(name)) or "_"


def _digest(iri: str) -> str:
    return hashlib.sha256(iri.encode()).hexdigest()[:8]
