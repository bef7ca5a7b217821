"""The names of a document's three graphs."""

from typing import NamedTuple

MAPPING = "#kakehashi-mapping"
INFERRED = "#kakehashi-inferred"


class GraphNames(NamedTuple):
    """The IRIs of what a document says, the axioms that map its labels, and what follows."""

    stated: str
    mapping: str
    inferred: str

    @classmethod
    def of(cls, base: str) -> "GraphNames":
        return cls(base, base + MAPPING, base + INFERRED)
