"""Labels with their right terms, split into a part to tune on and a part to report on."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kakehashi.extract.rdf.terms import DCTERMS, SCHEMA
from kakehashi.mapping import Mapper, Question
from kakehashi.settings import Settings

HERE = Path(__file__).parent
GOLD = Path(os.environ.get("KAKEHASHI_SHARED", HERE.parents[1] / "shared")) / "gold"


@dataclass(frozen=True)
class Case:
    set: str
    question: Question
    right: frozenset[str]
    """Empty if the label has no term."""

    @property
    def target(self) -> str:
        return self.set.rpartition("-")[2]

    @property
    def stem(self) -> str:
        """What numbered columns (award1, award2) have in common."""
        return re.sub(r"[\W\d_]", "", self.question.label.lower())

    @property
    def held_out(self) -> bool:
        """A third of the labels."""
        return hashlib.sha256(self.stem.encode()).digest()[0] % 3 == 0


def mappers() -> dict[str, Mapper]:
    return {
        "dc": Mapper(Settings(to="dc")),
        "schema": Mapper(Settings(to="schema")),
        "dbpedia": Mapper(Settings(vocab=GOLD / "dbpedia-ontology.ttl")),
    }


def cases() -> list[Case]:
    if not GOLD.is_dir():
        raise SystemExit(f"{GOLD} is missing: set KAKEHASHI_SHARED to the outside test files")
    return [*_outside(), *_everyday()]


def _outside() -> Iterator[Case]:
    for path in sorted(GOLD.glob("*.jsonl")):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            question = Question(row["label"], row["context"], tuple(row["siblings"]))
            yield Case(path.stem, question, frozenset(row["gold"]))


def _everyday() -> Iterator[Case]:
    for table in (HERE / "headings.txt").read_text("utf-8").split("\n= ")[1:]:
        caption, *lines = table.strip().split("\n")
        rows = [line.split(" | ") for line in lines]
        for label, value, *answers in rows:
            question = Question(label, caption, tuple(row[0] for row in rows), (value,))
            for target, namespace, answer in zip(
                ("dc", "schema"), (DCTERMS, SCHEMA), answers, strict=True
            ):
                if answer != "?":
                    right = frozenset(namespace + name for name in answer.split() if name != "-")
                    yield Case(f"everyday-{target}", question, right)
