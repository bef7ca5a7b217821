"""The labelled headings in fitting/senses/, whose README explains their format."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kakehashi.mapping import Question

FOLDER = Path(__file__).with_name("senses")
HELD_OUT = FOLDER / "held-out.txt"


class SenseExample(NamedTuple):
    """A heading in its surroundings."""

    question: Question
    right: str
    """The names of its right synsets, with spaces between them."""
    is_real: bool
    """Whether it is from a real table, and was labelled without the mapper's answers in view."""
    is_mended: bool
    """Whether data/senses.txt was corrected where it missed, so that it is too often right."""


def examples(file: Path) -> Iterator[SenseExample]:
    for table in file.read_text("utf-8").split("\n==")[1:]:
        caption, *lines = table.splitlines()
        columns = [line.partition(" => ") for line in lines if line]
        cells = [asked.split(" | ") for asked, _, _ in columns]
        headings = [heading for heading, *_ in cells]
        for (heading, *values), (_, _, right) in zip(cells, columns, strict=True):
            if not right:
                continue
            siblings = [each for each in headings if each != heading]
            question = Question(heading, caption.strip(), siblings, values)
            is_real, is_mended = file.stem != "precedents", file.stem != "unmended"
            yield SenseExample(question, right.strip("-"), is_real, is_mended)
