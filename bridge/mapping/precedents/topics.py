"""The kinds of row that the precedents know, and how they are related."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...extract.rdf.terms import SCHEMA
from ..labels.forms import HeadingForm
from ..runs import Array
from .corpus import NO_TERM, UNKNOWN
from .index import Arrays, unpacked

DBPEDIA = "http://dbpedia.org/ontology/"


class Kinship(IntEnum):
    """How a precedent's rows are related to the rows of a table."""

    SAME = 0
    ABOVE = 1
    GENERAL = 2
    """The precedent is for anything at all."""
    BELOW = 3
    COUSIN = 4
    UNRELATED = 5
    UNTOLD = 6
    """Nobody said what one or the other is."""


@dataclass(frozen=True, slots=True)
class Topic:
    """A kind of row: a class of schema.org, perhaps narrowed by one of DBpedia's."""

    schema: str
    """A local name, "-" if the rows have no class there, or "?" if nobody has said."""
    dbpedia: str = ""

    @property
    def name(self) -> str:
        return self.dbpedia if self.schema == NO_TERM else self.schema

    @property
    def iris(self) -> list[str]:
        known = [] if self.schema in (NO_TERM, UNKNOWN) else [SCHEMA + self.schema]
        return known + [DBPEDIA + self.dbpedia] * bool(self.dbpedia)


UNTOLD, STATISTICS, THING = range(3)
FIRST_TOPICS = (Topic(UNKNOWN), Topic(NO_TERM), Topic("Thing"))
"""The topics that have those numbers."""


class HeadingRoles(NamedTuple):
    """What the precedents have used one heading for."""

    naming_share: float
    """How often it has stood over the names of the rows."""
    names: frozenset[int]
    """The topics in which it has."""
    describes: frozenset[int]
    """The topics in which it has meant anything else."""


class Topics:
    """Every topic by its number, with the words that people call its things by."""

    def __init__(self, arrays: Arrays, roles: Callable[[HeadingForm], HeadingRoles]) -> None:
        self._arrays = arrays
        self.roles = roles
        self.all = [Topic(*each.split()) for each in unpacked(arrays["topics"])]
        self.kinship: Array = arrays["kinship"]
        """`kinship[rows, precedent]`."""

    def __len__(self) -> int:
        return len(self.all)

    @cached_property
    def called(self) -> dict[str, list[int]]:
        """The topics under the key of each word for them."""
        found: dict[str, list[int]] = {}
        words = unpacked(self._arrays["called"])
        for word, topic in zip(words, self._arrays["called_topics"].tolist(), strict=True):
            found.setdefault(word, []).append(topic)
        return found

    def line(self, topic: int) -> list[int]:
        """A topic and those above it, nearest first."""
        above = np.flatnonzero(self.kinship[topic] == Kinship.ABOVE)
        depths = (self.kinship[above] == Kinship.ABOVE).sum(axis=1)
        return [topic, *above[np.argsort(-depths, kind="stable")].tolist()]

    def of_class(self, name: str) -> int | None:
        """The most general topic of a class of schema.org."""
        return next((n for n, topic in enumerate(self.all) if topic.schema == name), None)
