"""Finding what a document says of one subject, without listing what it says of all."""

from collections import defaultdict

from ..extract.model import Extraction
from ..extract.rdf.terms import Node, Term, Triple
from ..extract.records import Field, Value, id_of
from ..mapping.axioms.document import Axioms
from ..mapping.axioms.restatements import Restatement

Cell = tuple[Field, Value]


class Descriptions:
    """The stated and mapping triples of a document, by subject."""

    def __init__(self, extraction: Extraction, axioms: Axioms) -> None:
        stated = (Restatement(field, field.predicate) for field in extraction.fields)
        self._columns = [*stated, *axioms.restatements]
        self._listed: defaultdict[Term, list[Triple]] = defaultdict(list)
        for triple in (*extraction.statements, *axioms.notes):
            self._listed[triple[0]].append(triple)

    def of(self, subject: Node) -> dict[Triple, Cell | None]:
        """Each triple about a subject, with the cell that it comes from, if any."""
        found: dict[Triple, Cell | None] = {}
        id = id_of(subject)
        for said in self._columns:
            # A related thing is named after its row, with one character between.
            place = said.field.values.ids.place_of(id[: -len(said.about) - 1] if said.about else id)
            for value in () if place is None else said.field.values.of_record(place):
                if (triple := said.of(value)) and triple[0] == subject:
                    found.setdefault(triple, (said.field, value))
        for triple in self._listed.get(subject, ()):
            found.setdefault(triple, None)
        return found
