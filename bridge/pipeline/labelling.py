"""The mapping stage for one document: its labels, their readings, and the axioms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote

from pyoxigraph import Literal

from ..extract.model import Extraction
from ..extract.options import Options
from ..extract.rdf.names import label_iri
from ..extract.rdf.terms import DC, DCTERMS, SCHEMA, TYPE
from ..extract.recording import SHARED
from ..extract.records import Cells, Field, FixedMeaning, Label, RecordSet, Value
from ..mapping import Mapper, Mapping, Question
from ..mapping.axioms.document import Axioms
from ..mapping.context.values import SAMPLE
from ..mapping.documents import MappedDocument, MappedRecordSet, RowType
from ..mapping.foreign import GRAPH, foreign_record_sets
from ..mapping.hierarchy import EXACT_BRIDGES
from ..mapping.model import TableMapping, TableQuestion
from ..settings import TARGETS, Settings
from .fixed_meanings import asserted_in, is_built_in, with_meaning, with_own_term
from .record_classes import class_above, classes_of_records
from .related_things import checked_link, with_related_things
from .row_options import RowOptions

_DEFAULT_SHEET = re.compile(
    r"(?:(?:work)?sheet|table|data|シート|表|データ)[\s_]*\d*(?: \(\d+\))?", re.I
)


def read_labels(
    extraction: Extraction, mapper: Mapper, settings: Settings, options: Options
) -> MappedDocument:
    """Map a document's labels, but for those that already are terms of a target vocabulary."""
    labeller = Labeller(extraction, mapper, settings, options)
    return labeller.document(mapper.map_tables(labeller.tables))


def axioms_of(document: MappedDocument, mapper: Mapper, options: Options) -> Axioms:
    """The mapping graph that a document's readings give."""
    axioms = Axioms(mapper, options)
    for field, mapping in document.labels:
        axioms.add_field(field, mapping)
    for each in document.record_sets:
        for typed in each.types:
            axioms.add_row_type(typed.field, typed.mapping)
        if each.row_type:
            _name_related_things(list(each), axioms)
    fields = [field for each in document.record_sets for field in each.records.fields]
    axioms.add_vocabularies(field.label.iri for field in fields)
    axioms.add_vocabularies(o if p == TYPE else p for _, p, o in document.statements)
    direct = (f.values.triples(f.predicate) for f in fields if f.label.iri.value in EXACT_BRIDGES)
    axioms.add_bridges(chain(document.statements, *direct))
    if any(each.concepts for each in document.record_sets):
        from ..reconciling.statements import concept_statements

        axioms.notes.update(concept_statements(document, mapper.hierarchy))
    return axioms


class _Asked(NamedTuple):
    """The fields of a record set that the mapper is asked about, by their places."""

    groups: list[list[int]]
    """Those that are read together. The first group also says what the records are."""
    tables: list[TableQuestion]
    alone: list[int]
    twins: dict[int, int]
    """For the class of a column, the column's heading."""


class Labeller:
    """Reads the labels of one document's record sets, each set's columns together."""

    def __init__(
        self, extraction: Extraction, mapper: Mapper, settings: Settings, options: Options
    ) -> None:
        self.extraction = extraction
        self._mapper = mapper
        self._settings = settings
        self._options = options
        self._taken: set[str] = set()
        self._given = RowOptions(settings.rows, mapper)
        foreign = foreign_record_sets(extraction.statements, mapper.hierarchy)
        self._sets = [(each, self._asked(each)) for each in (*extraction.record_sets, *foreign)]
        self.tables = [table for _, asked in self._sets for table in asked.tables]
        """What to ask the mapper."""

    def document(self, answers: Iterator[TableMapping]) -> MappedDocument:
        """It takes one answer for each of its `tables`, and leaves any others."""
        extraction, mapper = self.extraction, self._mapper
        taken = [list(islice(answers, len(asked.tables))) for _, asked in self._sets]
        mapped = [self._mapped(*each, own) for each, own in zip(self._sets, taken, strict=True)]
        for which in self._given.unused:
            extraction.warn(f"--rows names the table {which!r}, and there is none")
        tables = (each for each in extraction.tables if each.kind != "skipped")
        asides = [(table.part, each) for table in tables for each in table.asides]
        document = MappedDocument(
            *(extraction.name, extraction.base, mapped, extraction.statements),
            *(extraction.warnings, asides, extraction.separator),
        )
        _warn_of_literals(extraction, document.labels, mapper)
        mapper.review.check(document)
        if self._settings.values:
            from ..reconciling.columns import with_concepts

            return with_concepts(document, self._settings, self._options, extraction.warn)
        return document

    def _mapped(
        self, records: RecordSet, asked: _Asked, answers: Sequence[TableMapping]
    ) -> MappedRecordSet:
        fields, mapper = records.fields, self._mapper
        read = {n: mapper.map(question(fields[n])) for n in asked.alone}
        for places, answer in zip(asked.groups, answers, strict=True):
            read |= zip(places, answer.columns, strict=True)
        read |= {n: mapper.under_heading(read[n], read[own]) for n, own in asked.twins.items()}
        rows = answers[0].rows if answers else None
        if records.part == GRAPH:
            links = (n for n in read if fields[n].label.role == "property")
            read |= {n: checked_link(fields[n], read[n], mapper) for n in links}
        read |= with_related_things(fields, read, mapper, question)
        mappings = [self._settled(field, read.get(n)) for n, field in enumerate(fields)]
        if rows is None or records.kind == "markup":
            classes = classes_of_records(records, None, mapper) if records.part == GRAPH else {}
            own = [self._own_type(records, *key, cells) for key, cells in classes.items()]
            return MappedRecordSet(records, mappings, None, own)
        return MappedRecordSet(records, mappings, *self._types(records, rows))

    def _asked(self, records: RecordSet) -> _Asked:
        fields = records.fields
        raw = [n for n, field in enumerate(fields) if self._is_worth_asking(field.label)]
        columns = [n for n in raw if fields[n].label.role == "property"]
        # What a format leaves without a term must not sway the reading of the rest.
        spare = [n for n in columns if _is_termless(fields[n].label)]
        own, twins = _without_twins([n for n in columns if n not in spare] or spare, fields)
        groups = list(filter(None, (own, [*twins], [n for n in spare if n not in own])))
        columns_of = [[question(fields[n]) for n in each] for each in groups]
        tables = [self._table(records, each) for each in columns_of[:1]]
        tables += (replace(tables[0], columns=each) for each in columns_of[1:])
        return _Asked(groups, tables, [n for n in raw if n not in columns], twins)

    def _is_worth_asking(self, label: Label) -> bool:
        """Of a catalogue's hundreds of coded fields, the mapper could only guess."""
        if _is_termless(label):
            has_own = any(each.name not in TARGETS for each in self._mapper.vocabularies)
            is_wanted = has_own and not label.text[:1].isdigit()
            decided = self._mapper.review.about(label.text, label.role)
            return is_wanted or not all(each.is_abstention for each in decided)
        return label.iri.value.startswith(SHARED) or not self._mapper.hierarchy.definition(
            label.iri.value
        )

    def _settled(self, field: Field, guess: Mapping | None) -> Mapping | None:
        """A guess, once the format has had its say."""
        label = field.label
        if label.iri.value.startswith(SHARED):  # It needs a reading only in the user's vocabulary.
            own = [each for each in guess.terms if not is_built_in(each)] if guess else []
            term = label.iri.value.replace(DC, DCTERMS)
            terms = (term, DCTERMS + "issued") if term == DCTERMS + "date" else (term,)
            read = replace(guess, terms=tuple(own), synsets=()) if guess else None
            read = read and with_own_term(read, terms, self._mapper)
            return read if read and read.terms else None
        if label.meaning is None:
            return guess
        guess = guess or Mapping(Question(label.text, label.context, role=label.role))
        narrow = asserted_in(SCHEMA, guess) if label.role == "class" else None
        if narrow and set(label.meaning.terms) & set(self._mapper.hierarchy.above(narrow.iri)):
            return guess
        return with_meaning(guess, label.meaning, self._mapper)

    def _types(self, records: RecordSet, rows: Mapping) -> tuple[RowType, list[RowType]]:
        """The class of all the records, and the narrower ones that a column gives to some."""
        mapper = self._mapper
        is_given = any(each.reviewed for each in rows.terms)
        if records.meaning and not is_given:
            rows = with_meaning(rows, records.meaning, mapper)
        common = reading.iri if (reading := asserted_in(SCHEMA, rows)) else None
        classes = classes_of_records(records, common, mapper) if records.kind == "records" else {}
        if is_given and common:
            classes = {k: v for k, v in classes.items() if common in mapper.hierarchy.above(k[1])}
        elif classes and not is_given:
            above = class_above([*filter(None, [common]), *(iri for _, iri in classes)], mapper)
            if above != common:
                reason = "its records have classes of their own, which all lie under this"
                terms = (above,) if above else ()
                rows = with_meaning(rows, FixedMeaning(terms, reason=reason), mapper)
        own = [self._own_type(records, *key, cells) for key, cells in classes.items()]
        return self._row_type(records, rows), own

    def _own_type(self, records: RecordSet, text: str, iri: str, cells: list[Value]) -> RowType:
        label = Label(text, label_iri(text, "class", self._options), "class")
        asked = Question(text, role="class")
        is_decided = self._mapper.review.about(text, "class")
        meaning = FixedMeaning((iri,), reason="a column gives it as the record's type")
        guess = self._mapper.map(asked) if is_decided else Mapping(asked)
        members = Cells.of((cell._replace(object=label.iri) for cell in cells), records.ids)
        field = Field(label, members, records.part)
        return RowType(field, with_meaning(guess, meaning, self._mapper))

    def _table(self, records: RecordSet, columns: list[Question]) -> TableQuestion:
        if records.kind == "markup":
            return TableQuestion(columns, rows=records.meaning.terms if records.meaning else ())
        sheet = "" if _DEFAULT_SHEET.fullmatch(records.sheet) else records.sheet
        names = list(filter(None, (sheet, _stem(self.extraction.name))))
        asked = TableQuestion(columns, names, self.extraction.title, self._given.of(records.names))
        if asked.labels[0] in self._taken:
            asked = replace(asked, label=f"{asked.labels[0]} {records.part}")
        self._taken.add(self._mapper.rows_label(asked))
        return asked

    def _row_type(self, records: RecordSet, mapping: Mapping) -> RowType:
        text = mapping.label
        label = Label(text, label_iri(text, "class", self._options), "class")
        whole = (each.values for each in records.fields if each.values.is_one_text_each)
        if column := next(whole, None):
            cells = Cells(records.ids, [text] * len(records.ids), column.rows)
        else:
            firsts = {v.subject: v for each in records.fields[::-1] for v in each.values[::-1]}
            members = (v._replace(object=label.iri, text="", column=0) for v in firsts.values())
            cells = Cells.of(members, records.ids)
        return RowType(Field(label, cells, records.part), mapping)


def _is_termless(label: Label) -> bool:
    return label.meaning is not None and not label.meaning.terms


def _without_twins(
    columns: Sequence[int], fields: Sequence[Field]
) -> tuple[list[int], dict[int, int]]:
    """Some columns, and the second labels that `col` classes give to the same cells."""
    own: list[int] = []
    twins: dict[int, int] = {}
    for place in columns:
        last = fields[own[-1]].values if own else None
        values = fields[place].values
        if last is not None and values[0].column and last[0] == values[0] and last == values:
            twins[place] = own[-1]
        else:
            own.append(place)
    return own, twins


def _stem(name: str) -> str:
    """A file's name without its folder and its extensions, or "" for what is no file."""
    last = re.split(r"[/\\]", unquote(name.partition("?")[0]))[-1]
    stem, dots = re.subn(r"(?:\.[A-Za-z]\w{0,5})+$", "", last)
    return stem if dots else ""


def _name_related_things(columns: Sequence[tuple[Field, Mapping]], axioms: Axioms) -> None:
    asserted = [(field, m, each) for field, m in columns for each in m.terms if each.asserted]
    for via in dict.fromkeys(each.via for _, _, each in asserted if each.via):
        naming = [(field, m) for field, m, each in asserted if each.iri == via and not each.via]
        if len(naming) == 1:  # With two authors, nothing says whose birth date it is.
            axioms.add_name(*naming[0], via)


def _warn_of_literals(
    extraction: Extraction, labels: Sequence[tuple[Field, Mapping]], mapper: Mapper
) -> None:
    """Warn where text becomes the value of an `owl:ObjectProperty`, which OWL does not allow."""
    names = {
        f"{reading.name} (“{mapping.label}”)": None
        for field, mapping in labels
        for reading in mapping.terms
        if reading.asserted
        and (term := mapper.hierarchy.definition(reading.iri))
        and term.objects
        and any(isinstance(value.object, Literal) for value in field.values[:SAMPLE])
    }
    if names:
        extraction.warn(
            f"an object property takes resources, but gets text here: {', '.join(names)}; "
            "a mapping file can reject it or name a datatype property"
        )


def question(field: Field) -> Question:
    """What to ask the mapper about a field."""
    label = field.label
    values = () if label.role == "class" else field.values.sample(SAMPLE)
    return Question(label.text, label.context, label.siblings, values, label.role)
