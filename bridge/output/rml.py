"""RML as Turtle, in the vocabulary that RMLMapper, Morph-KGC and the other engines all read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pyoxigraph import Literal

from .columns import printable
from .files import Destination, replacing

_PREFIXES = """\
@prefix ql: <http://semweb.mmlab.be/ns/ql#> .
@prefix rml: <http://semweb.mmlab.be/ns/rml#> .
@prefix rr: <http://www.w3.org/ns/r2rml#> .
"""


class ObjectMap(NamedTuple):
    """What is between the brackets of an `rr:objectMap`."""

    text: str

    @classmethod
    def constant(cls, term: str) -> ObjectMap:
        return cls(f"rr:constant {term}")

    @classmethod
    def column(cls, heading: str, like: Literal) -> ObjectMap:
        """A column's cells, with the language or the datatype of a sample."""
        text = f"rml:reference {Literal(heading)}"
        if like.language:
            return cls(f"{text} ; rr:language {Literal(like.language)}")
        is_plain = like.datatype == Literal("").datatype
        return cls(text if is_plain else f"{text} ; rr:datatype {like.datatype}")

    @classmethod
    def join(cls, parent: TriplesMap, headings: Sequence[str]) -> ObjectMap:
        """Another map's subject for the same row, which it has only if none of these is empty."""
        names = map(Literal, dict.fromkeys(headings))
        joins = (
            f"\n      rr:joinCondition [ rr:child {each} ; rr:parent {each} ]" for each in names
        )
        return cls(" ;".join([f"rr:parentTriplesMap <{parent.iri}>", *joins]))


@dataclass
class TriplesMap:
    """What each row of one CSV file says of one subject."""

    iri: str
    source: str
    subject: str
    """What is between the brackets of its `rr:subjectMap`."""
    predicates: dict[ObjectMap, dict[str, None]] = field(default_factory=dict)

    def add(self, objects: ObjectMap, predicates: Iterable[str]) -> None:
        self.predicates.setdefault(objects, {}).update(dict.fromkeys(predicates))

    def __str__(self) -> str:
        source = f"rml:source {Literal(self.source)} ; rml:referenceFormulation ql:CSV"
        lines = [
            f"<{self.iri}> a rr:TriplesMap",
            f"  rml:logicalSource [ {source} ]",
            f"  rr:subjectMap [ {self.subject} ]",
        ]
        for objects, predicates in self.predicates.items():
            each = ",\n      ".join(predicates)
            lines.append(
                f"  rr:predicateObjectMap [\n    rr:predicate {each} ;\n"
                f"    rr:objectMap [ {objects.text} ] ]"
            )
        return " ;\n".join(lines) + " .\n"


@dataclass
class RmlPart:
    """The triples maps of one document, and what they cannot say."""

    name: str
    maps: list[TriplesMap] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)


def template(start: str, headings: Sequence[str], end: str = "") -> str:
    """A subject map whose IRIs have some cells in the middle, with commas between them."""
    escaped = (
        each.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}") for each in headings
    )
    return f"rr:template {Literal(start + ','.join(f'{{{each}}}' for each in escaped) + end)}"


def write_rml(parts: Iterable[RmlPart], path: Destination) -> None:
    """One mapping for some documents. What it leaves out is in its comments."""
    with replacing(path) as stream:
        stream.writelines(piece.encode(errors="replace") for piece in _pieces(parts))


def _pieces(parts: Iterable[RmlPart]) -> Iterator[str]:
    yield _PREFIXES
    for part in parts:
        yield from (f"\n# {printable(f'{part.name}: {each}')}" for each in part.omissions)
        yield "\n" * bool(part.omissions)
        yield from (f"\n{each}" for each in part.maps)
