"""Finding what a document says of one subject, without listing what it says of all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..extract.model import ColumnValues, Extraction, Field, RowSubjects, Value
from ..extract.rdf.terms import Node, Term, Triple
from ..mapping.axioms.document import Axioms
from ..mapping.axioms.restatements import Restatement

Cell = tuple[Field, Value]


class Descriptions:
    """The stated and mapping triples of a document, by subject."""

    def __init__(self, extraction: Extraction, axioms: Axioms) -> None:
        self._columns: list[tuple[Restatement, ColumnValues]] = []
        self._listed: defaultdict[Term, dict[Triple, Cell | None]] = defaultdict(dict)
        stated = (Restatement(field, field.predicate) for field in extraction.fields)
        for said in (*stated, *axioms.restatements):
            if isinstance(said.field.values, ColumnValues):
                self._columns.append((said, said.field.values))
            else:
                for triple, value in said:
                    self._listed[triple[0]].setdefault(triple, (said.field, value))
        for triple in (*extraction.statements, *axioms.notes):
            self._listed[triple[0]].setdefault(triple, None)

    def of(self, subject: Node) -> dict[Triple, Cell | None]:
        """Each triple about a subject, with the cell that it comes from, if any."""
        found: dict[Triple, Cell | None] = {}
        places: dict[tuple[int, str], Sequence[int]] = {}
        for said, values in self._columns:
            if (key := (id(values.subjects), said.about)) not in places:
                # A related thing is named after its row, with one character between.
                row = subject.value[: -len(said.about) - 1] if said.about else subject.value
                places[key] = list(_places(row, values.subjects))
            for place in places[key]:
                for value in _values_at(values, place):
                    if (triple := said.of(value)) and triple[0] == subject:
                        found.setdefault(triple, (said.field, value))
        return self._listed.get(subject, {}) | found


def _places(iri: str, subjects: RowSubjects) -> Iterator[int]:
    if iri.startswith(subjects.prefix):
        name, names = iri.removeprefix(subjects.prefix), subjects.names
        with suppress(ValueError):
            yield names.index(int(name)) if isinstance(names, range) else names.index(name)


def _values_at(values: ColumnValues, place: int) -> Sequence[Value]:
    one = slice(place, place + 1)
    lines = values.lines and values.lines[one]
    texts, subjects, rows = values.texts[one], values.subjects[one], values.rows[one]
    return replace(values, texts=texts, subjects=subjects, rows=rows, lines=lines)
