"""Single labels with their right terms: people's public mappings, and model-labelled tables."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kakehashi.extract.rdf.terms import DCTERMS, SCHEMA
from kakehashi.mapping import Question
from kakehashi.mapping.labels.forms import form_of

HERE = Path(__file__).parent
PUBLIC = HERE / "public"
ONTOLOGY = PUBLIC / "dbpedia.nt.gz"


@dataclass(frozen=True)
class Case:
    """One label, and the terms of one vocabulary that are right for it."""

    set: str
    question: Question
    right: frozenset[str]
    """Empty if the label has no term."""

    @property
    def target(self) -> str:
        return self.set.rpartition("-")[2]

    @property
    def key(self) -> str:
        return form_of(self.question.label).key


def draw(text: str, among: int, salt: str = "") -> int:
    """A number below `among` that is the same for a text on every run."""
    return int.from_bytes(hashlib.sha256((salt + text).encode()).digest()[:4]) % among


def is_held_out(key: str) -> bool:
    """A third of the public labels, which the networks are never fitted on."""
    return draw(key, 3, "held out") == 0


def public_rows(name: str) -> list[Any]:
    """One of the tables that `derive.py` writes."""
    return json.loads(gzip.decompress((PUBLIC / f"{name}.json.gz").read_bytes()))


def public_cases() -> list[Case]:
    return [
        Case(name, Question(label, context, tuple(siblings)), frozenset(right))
        for name, label, context, siblings, right in public_rows("labels")
    ]


def everyday_cases() -> Iterator[Case]:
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
