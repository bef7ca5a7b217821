"""The one reader of records from triples: a page's own markup, or a graph from elsewhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode

from ..data import knowledge
from ..extract.nested.credits import credited
from ..extract.rdf.terms import (
    FOAF,
    LABEL,
    OWL,
    RDFS,
    SCHEMA,
    SENSE,
    TYPE,
    Node,
    Term,
    Triple,
    expand,
)
from ..extract.records import RecordIds, id_of
from ..lexicon.vocabulary import split_iri
from ..lexicon.walking import distances
from ..mapping.axioms.restatements import RELATED
from ..mapping.foreign import class_shown, graph_terms
from ..mapping.hierarchy import EXACT_BRIDGES
from .model import Column, SourceColumn, SourceTable, Typed, pieces
from .target import Target, listed

_SUBTERM = (RDFS("subPropertyOf"), RDFS("subClassOf"))
_AGENT, _AGENT_NAME = FOAF + "Agent", FOAF + "name"
_PERSONAL = ("givenName", "familyName", "gender")
_DEEPEST = 3
"""How many properties may lead from a record to a value: location, address, postalCode."""


class MarkedUpThings:
    """The types and the values of some subjects."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self.types: dict[str, list[str]] = defaultdict(list)
        self.values: dict[str, list[tuple[str, Column, str]]] = defaultdict(list)
        """For each subject, the heading, the column and the text of each value."""
        self.labels: dict[str, str] = {}

    def add(self, subject: str, heading: str, column: Column, value: Term, text: str) -> None:
        self.values[subject].append((heading, column, self._target.text_of(column, value, text)))

    def mentions(self, ids: RecordIds) -> bool:
        """Whether anything may be said of one of these records."""
        known = (self.values, self.types, self.labels)
        if ids.prefix:
            return any(each.startswith(ids.prefix) for subjects in known for each in subjects)
        return any(each in subjects for each in ids.texts() for subjects in known)

    def take(self, subjects: Sequence[str], known: SourceTable | None = None) -> SourceTable:
        """The table of these subjects, with what is `known` of them. They are then forgotten."""
        known = known or SourceTable(subjects, [()] * len(subjects), [])
        name = self._target.label_column
        names = [each.texts for each in known.columns if each.column == name]
        columns: dict[tuple[str, Column], list[Typed]] = defaultdict(lambda: [""] * len(subjects))
        for row, subject in enumerate(subjects):
            values, label = self.values.pop(subject, []), self.labels.get(subject)
            is_named = any(each[1] == name for each in values) or any(n[row] for n in names)
            if label and not known.is_card and not is_named:
                values.append(("label", name, label))
            for heading, column, text in values:
                held = (cells := columns[heading, column])[row]
                cells[row] = (*pieces(held), text) if held else text
        narrowest = cache(self._target.narrowest)
        types = [
            narrowest((*own, *self.types.pop(subject, ())))
            for subject, own in zip(subjects, known.types, strict=True)
        ]
        more = [SourceColumn(heading, column, each) for (heading, column), each in columns.items()]
        caption = self.labels.get(subjects[0], "") if known.is_card else ""
        return SourceTable(subjects, types, known.columns + more, known.is_card, caption)

    def take_rest(self, base: str) -> Iterator[SourceTable]:
        """The other subjects that have a type or a term's value, as one table."""

        def is_record(subject: str) -> bool:
            types = {split_iri(each)[1] for each in self.types.get(subject, ())}
            if types:
                is_described = subject in self.values or subject in self.labels
                return is_described and types.isdisjoint(listed("scaffolding"))
            terms = {column for _, column, _ in self.values.get(subject, ()) if column.path}
            # Another page that has only a title is just a link.
            is_link = terms == {self._target.label_column} and not subject.startswith(base)
            return bool(terms) and not is_link

        if subjects := list(filter(is_record, {**self.values, **self.types})):
            yield self.take(subjects)


class GraphReader:
    """Reads the triples of one document, and its mapping graph if it has one."""

    def __init__(
        self,
        stated: Iterable[Triple],
        mapping: Iterable[Triple],
        into: MarkedUpThings,
        target: Target,
    ) -> None:
        self._into = into
        self._target = target
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._said: dict[Node, list[tuple[str, Term]]] = defaultdict(list)
        self._terms = cache(self._term_of)
        self._shown = cache(self._class_shown)
        for triples, is_stated in ((stated, True), (mapping, False)):
            for subject, predicate, value in triples:
                if predicate in _SUBTERM:
                    self._parents[subject.value].append(value.value)
                elif predicate == LABEL:
                    into.labels.setdefault(id_of(subject), value.value)
                elif is_stated or not predicate.value.endswith("/relation"):
                    self._said[subject].append((predicate.value, value))

    def read(self, skip: Iterable[str] = ()) -> None:
        """Add what the triples say, but for those with a predicate that is in `skip`."""
        skipped = set(skip)
        self._said.update(credited(self._said, self._target.own))
        left_out = self._administrative()
        parts: set[Term] = {*left_out} | {
            value
            for subject, said in self._said.items()
            for predicate, value in said
            if subject not in left_out and self._is_part(predicate, value)
        }
        parts |= {o for s in left_out for _, o in self._said[s] if self._is_value(o)}
        for subject, said in self._said.items():
            if subject in parts or any(
                p == TYPE.value and o.value.startswith(OWL) for p, o in said
            ):
                continue
            classes = (self._terms(o.value)[0] for p, o in said if p == TYPE.value)
            if types := list(filter(None, classes)) or self._types_shown(subject, said):
                self._into.types[id_of(subject)] += types
            self._describe(subject, [(p, o) for p, o in said if p not in skipped])
        for part in parts:
            if isinstance(part, NamedNode | BlankNode):
                self._into.values.pop(id_of(part), None)
                self._into.types.pop(id_of(part), None)

    def _administrative(self) -> set[Node]:
        """The nodes that are about a description, and not about the thing described."""
        classes, describes = graph_terms("administrative"), graph_terms("describes")
        return {
            subject
            for subject, said in self._said.items()
            for predicate, value in said
            if (predicate == TYPE.value and value.value in classes)
            or (predicate in describes and value != subject and value in self._said)
        }

    def _types_shown(self, subject: Node, said: list[tuple[str, Term]]) -> list[str]:
        """For a thing with no class, that which its well-known properties show."""
        if self._into.types.get(id_of(subject)) or len(said) < 2:
            return []
        return self._shown(frozenset(predicate for predicate, _ in said))

    def _class_shown(self, properties: frozenset[str]) -> list[str]:
        shown = class_shown(properties, self._target.definition, self._target.above)
        return [shown] if shown else []

    def _is_value(self, node: Term) -> bool:
        """Whether a node only spells out a value or a name, perhaps with its reading."""
        said = () if isinstance(node, Literal) else self._said.get(node, ())
        types = {value.value for predicate, value in said if predicate == TYPE.value}
        predicates = {predicate for predicate, _ in said}
        if not predicates.isdisjoint(graph_terms("values")):
            return True
        return types == {_AGENT} or (not types and predicates == {_AGENT_NAME})

    def _is_part(self, predicate: str, value: Term) -> bool:
        """A blank node or a row's related thing is folded into the record that leads to it."""
        if self._is_value(value) and predicate not in graph_terms("describes"):
            return True
        is_inner = isinstance(value, BlankNode) or predicate.startswith(RELATED)
        is_followed = self._terms(predicate)[0] is not None
        return is_inner and is_followed and split_iri(predicate)[1] not in listed("members")

    def _describe(self, subject: Node, said: list[tuple[str, Term]]) -> None:
        found = list(self._leaves(said, ()))
        if echoes := _echoes(said):
            found = [(p, () if p in echoes else path, *rest) for p, path, *rest in found]  # type: ignore[misc]
        # A column is stated with its word, and again with a sense for each vocabulary.
        exact = {text for _, path, is_own, _, text in found if path and is_own}
        exact.update(text for _, c, text in self._into.values.get(id_of(subject), ()) if c.path)
        mapped = {text for _, path, _, _, text in found if path}
        words = {self._word(predicate) for predicate, path, *_ in found if path}
        for predicate, path, is_own, value, text in found:
            heading = self._heading(self._word(predicate))
            if path and (is_own or text not in exact):
                self._into.add(id_of(subject), heading, self._target.column(path), value, text)
            elif not path and not predicate.startswith(SENSE) and predicate not in words:
                is_restated = text in mapped and any(len(each[1]) > 1 for each in found)
                if not is_restated:
                    self._into.add(id_of(subject), heading, Column((), heading), value, text)

    def _leaves(
        self, said: list[tuple[str, Term]], above: tuple[str, ...]
    ) -> Iterator[tuple[str, tuple[str, ...], bool, Term, str]]:
        """For each value: its predicate, its path, whether that is exact, itself and its text."""
        for predicate, value in said:
            term, is_own = self._terms(predicate)
            if above and predicate in graph_terms("values"):
                yield predicate, above, True, value, value.value
                continue
            if predicate == TYPE.value or (above and not term):
                continue
            if isinstance(value, Literal) and value.datatype.value.endswith("/ISBN"):
                term = self._target.own([SCHEMA + "isbn"]) or term
            # A title's reading is another name of the thing, since a title is no thing itself.
            is_of_name = above == self._target.label_column.path
            path = ((term,) if is_of_name else (*above, term)) if term else ()
            if isinstance(value, Literal):
                yield predicate, path, is_own, value, value.value
                continue
            inner = self._said.get(value, []) if term and len(path) < _DEEPEST else []
            is_member = split_iri(predicate)[1] in listed("members")
            below = [] if is_member else list(self._leaves(inner, path))
            label = self._into.labels.get(id_of(value), "")
            if label or not (below or isinstance(value, BlankNode)):
                yield predicate, path, is_own, value, label
            # A value is under the heading that leads to it, and not under "value" or "name".
            yield from (
                (predicate, *each[1:]) if self._is_whole(each[1], path) else each for each in below
            )

    def _is_whole(self, path: tuple[str, ...], above: tuple[str, ...]) -> bool:
        return self._target.column(path) == self._target.column(above)

    def _term_of(self, iri: str) -> tuple[str | None, bool]:
        """The target's term for a predicate or class, and whether the graph itself leads to it."""
        if iri in graph_terms("deposit-dates"):
            return self._target.own([iri]), True
        namespace, name = split_iri(iri)
        if namespace in graph_terms("like-schema") and name in _PERSONAL:
            return self._target.own([iri, SCHEMA + name]), True
        direct = [iri, *self._parents.get(iri, ())]
        bridged = set(map(EXACT_BRIDGES.get, direct))
        if own := self._target.own(each for each in direct if each not in bridged):
            return own, True
        above = distances(iri, lambda below: self._parents.get(below, ()))
        return self._target.nearest(list(above)), False

    def _word(self, predicate: str) -> str:
        """The word that a sense is a reading of."""
        parents = self._parents.get(predicate, []) if predicate.startswith(SENSE) else []
        return next((each for each in parents if each in self._into.labels), predicate)

    def _heading(self, word: str) -> str:
        name = unquote(split_iri(word)[1])
        return self._into.labels.get(word) or name.partition(".")[0] or name


def _echoes(said: list[tuple[str, Term]]) -> set[str]:
    """The properties that only repeat, as it was printed, what another says more exactly."""
    known = knowledge("crosswalks/graphs")["as-printed"]
    used = {predicate for predicate, _ in said}
    tables = (known.get(value.value, {}) for predicate, value in said if predicate == TYPE.value)
    return {expand(each) for table in tables for each in table if expand(table[each]) in used}
