"""What the mapping graph says of a column's cells. It says the same of every one."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import BlankNode, Literal, NamedNode

from ...extract.rdf.terms import SENSE, Node, Triple
from ...extract.records import Field, Value

RELATED = f"{SENSE}related."
"""The namespace of the properties that lead from a row to a thing that it tells of."""


@dataclass(frozen=True, slots=True, eq=False)
class Restatement:
    """One more triple for each value of a field."""

    field: Field
    predicate: NamedNode
    constant: NamedNode | None = None
    """The object, if it is the same for every value: a class."""
    literal: bool = False
    """Whether a linked cell gives its text, and not its link."""
    about: str = ""
    """The related thing that is the subject in place of the row, such as "author"."""
    leads_to: str = ""
    """The related thing that is the object in place of the value."""

    def __iter__(self) -> Iterator[tuple[Triple, Value]]:
        return ((triple, value) for value in self.field.values if (triple := self.of(value)))

    def of(self, value: Value) -> Triple | None:
        subject = related_node(value.subject, self.about) if self.about else value.subject
        if self.constant is not None:
            return subject, self.predicate, self.constant
        if self.leads_to:
            return subject, self.predicate, related_node(value.subject, self.leads_to)
        if not self.literal or isinstance(value.object, Literal):
            return subject, self.predicate, value.object
        return (subject, self.predicate, Literal(value.text)) if value.text else None


def related_node(row: Node, name: str) -> Node:
    """The node of a thing that a row tells of, such as `#table-1-row-1-author`."""
    if isinstance(row, BlankNode):
        return BlankNode(f"{row.value}-{name}")
    return NamedNode(f"{row.value}{'-' if '#' in row.value else '#'}{name}")
