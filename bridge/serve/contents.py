"""What a served store holds, read from its record sets. Each worker reads it once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from pyoxigraph import NamedNode, Quad

from ..data import knowledge
from ..extract.rdf.terms import TYPE, Node
from ..extract.records import id_of
from ..harmonise.documents import tables_of
from ..harmonise.harmoniser import Selection, records_of
from ..harmonise.result import Records
from ..harmonise.target import Target
from ..mapping.axioms.row_kinds import row_kind
from ..mapping.documents import MappedDocument, MappedRecordSet
from ..mapping.mapper import mapper_for
from ..names.folding import fold
from ..pipeline.labelling import question
from ..store.description import MOST_DOCUMENTS
from ..store.lines import base_of
from .site import Site
from .stored_tables import StoredRow, tables_in


class NamedRows(NamedTuple):
    """One table's rows, with what the table calls them."""

    base: str
    number: int
    rows: int
    words: tuple[str, ...]
    """Such as 指定避難所, and then 避難所."""
    caption: str


@dataclass(frozen=True)
class RecordChoice:
    """Some records of some documents. With neither a class nor a word, it is all of them."""

    bases: tuple[str, ...]
    of: str = ""
    """The IRI of their class."""
    called: str = ""


class StoreContents:
    """The documents, classes and records of a store, which cannot change while it is served."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.graphs = site.store.oxigraph
        self.names = site.store.documents()
        self.mapper = mapper_for(site.settings)
        self.document = lru_cache(8)(self._document)
        self.records = lru_cache(2)(self._records)
        self.members = lru_cache(2)(self._members)

    @cached_property
    def target(self) -> Target:
        return Target(self.mapper.vocabularies, self.mapper.hierarchy)

    def _documents(self, bases: Iterable[str]) -> Iterator[MappedDocument]:
        return self._site.store.mapped_documents({base: self.names[base] for base in bases})

    def _document(self, base: str) -> MappedDocument:
        return next(self._documents([base]))

    def homes(self, quads: Iterable[Quad]) -> list[str]:
        """The documents whose graphs hold some quads."""
        return sorted({base_of(str(quad.graph_name)) for quad in quads} & self.names.keys())

    def rows(self, node: Node, bases: Iterable[str]) -> Iterator[StoredRow]:
        """The rows that are about a thing."""
        for base in bases:
            for table in tables_in(self.document(base)):
                if (place := table.records.ids.place_of(id_of(node))) is not None:
                    yield StoredRow(table, place)

    @property
    def is_surveyed_whole(self) -> bool:
        return len(self.names) <= MOST_DOCUMENTS

    def _surveyed(self) -> Iterator[MappedDocument]:
        return self._documents(islice(self.names, MOST_DOCUMENTS))

    @cached_property
    def _types(self) -> dict[str, Counter[tuple[str, ...]]]:
        """For each document, how many of its records have each set of the target's classes."""
        return {
            each.base: Counter(t for table in tables_of(each, self.target) for t in table.types)
            for each in self._surveyed()
        }

    def _is_a(self, types: Iterable[str], kind: str) -> bool:
        return any(kind in self.target.above(each) for each in types)

    @cached_property
    def classes(self) -> Counter[str]:
        """The narrowest classes of the records, and any that a graph brings of its own."""
        stored = self._site.classes
        if not self.is_surveyed_whole:
            return stored
        every = sum(self._types.values(), Counter[tuple[str, ...]]())
        kinds = sorted({each for types in every for each in types})
        counts = {k: sum(n for types, n in every.items() if self._is_a(types, k)) for k in kinds}
        defined = self.mapper.hierarchy.definition
        own = {iri: n for iri, n in stored.items() if not defined(iri)}
        return Counter(counts | own)

    def _members(self, kind: str) -> dict[Node, list[str]]:
        """The things that the graphs put in a class, each with the documents that do."""
        members: dict[Node, list[str]] = {}
        for quad in self.graphs.quads_for_pattern(None, TYPE, NamedNode(kind)):
            if isinstance(node := quad.subject, Node):
                # What follows from several pages is in the graphs of none.
                homes = self.homes([quad])
                homes = homes or self.homes(self.graphs.quads_for_pattern(node, None, None))
                members.setdefault(node, []).extend(homes)
        return members

    def of_class(self, kind: str) -> RecordChoice:
        bases = {base for homes in self.members(kind).values() for base in homes}
        if self.target.definition(kind) and self.is_surveyed_whole:
            held = self._types.items()
            bases |= {base for base, types in held if any(self._is_a(t, kind) for t in types)}
        return RecordChoice(tuple(filter(bases.__contains__, self.names)), of=kind)

    @cached_property
    def _named_rows(self) -> list[NamedRows]:
        return [
            NamedRows(
                document.base, each.number, len(each.records.ids), self._words(each.mapped), caption
            )
            for document in self._surveyed()
            for each in tables_in(document)
            if each.records.kind == "records" and (caption := each.caption)
        ]

    def _words(self, mapped: MappedRecordSet) -> tuple[str, ...]:
        # A store keeps a column's readings without the sample of values that they were made from.
        pairs = zip(mapped.records.fields, mapped.mappings, strict=True)
        mappings = [each and replace(each, question=question(field)) for field, each in pairs]
        words, kind = [], row_kind(replace(mapped, mappings=mappings), self.mapper)
        while kind:
            words.append(kind.word)
            kind = kind.broader
        return tuple(words)

    def rows_called(self, word: str) -> list[NamedRows]:
        """The tables whose caption, or word for their rows, has a word in it."""
        wanted = fold(word)
        return [
            each
            for each in (self._named_rows if wanted else ())
            if any(wanted in fold(text) for text in (each.caption, *each.words))
        ]

    def count_called(self, word: str) -> int:
        return sum(each.rows for each in self.rows_called(word))

    @cached_property
    def words(self) -> Counter[str]:
        """What tables call their rows, but for the words that only name a class."""
        words = {each.words[-1] for each in self._named_rows if each.words}
        words -= set(knowledge("class-words").values())
        return Counter({word: self.count_called(word) for word in sorted(words)})

    def called(self, word: str) -> RecordChoice:
        bases = dict.fromkeys(each.base for each in self.rows_called(word))
        return RecordChoice(tuple(bases), called=word)

    def _records(self, choice: RecordChoice) -> Records:
        of = choice.of if self.target.definition(choice.of) else None
        ids = set(map(id_of, self.members(choice.of))) if choice.of and not of else None
        if choice.called:
            tables = self.rows_called(choice.called)
            sets = (self.document(each.base).record_sets[each.number - 1] for each in tables)
            ids = {id for each in sets for id in each.records.ids.texts()}
        selection = Selection(of=of, ids=ids, unmapped=True)
        return records_of(self._documents(choice.bases), self.mapper, selection)


_read: dict[str, StoreContents] = {}


def contents_of(site: Site) -> StoreContents:
    if site.folder not in _read:
        _read[site.folder] = StoreContents(site)
    return _read[site.folder]
