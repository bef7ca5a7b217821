"""The picture of a path: from a label, through its glosses and its synset, to its terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..extract.rdf.names import local_name
from .readings import DrawnMapping, DrawnReading
from .wording import clipped, linked, percent, short_name

WIDTH = 340
_STEP_WIDTH = 280
_GAP = 30
_GUTTER = 10
_PADDING = 8
# The reader's font is unknown, so these widths of one column of text err on the wide side.
_TEXT_COLUMN = 7.6
_NOTE_COLUMN = 6.2
_HYPERNYMS = 3


@dataclass(frozen=True)
class Step:
    """One thing on the path."""

    sort: str
    """One of "label", "word", "sense" and "term"."""
    verb: str
    """How it is reached from the step before."""
    text: str
    note: str = ""
    is_firm: bool = True


@dataclass(frozen=True)
class Box:
    """A step's place. `x` is its middle and `y` its top."""

    step: Step
    x: int
    y: int
    width: int

    @property
    def height(self) -> int:
        return 46 if self.step.note else 32

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def text(self) -> str:
        return clipped(
            " ".join(self.step.text.split()), int((self.width - _PADDING) / _TEXT_COLUMN)
        )

    @property
    def note(self) -> str:
        return clipped(self.step.note, int((self.width - _PADDING) / _NOTE_COLUMN))


@dataclass(frozen=True)
class Picture:
    """A trunk of steps, and the terms that branch from its last one."""

    trunk: list[Box]
    terms: list[Box]
    width: int = WIDTH

    @classmethod
    def of(cls, mapping: DrawnMapping) -> "Picture":
        trunk: list[Box] = []
        y = 1
        for step in _trunk(mapping):
            trunk.append(Box(step, WIDTH // 2, y, _STEP_WIDTH))
            y = trunk[-1].bottom + _GAP
        steps = [*map(_term, linked(mapping.terms))] or [Step("term", "", "no term", is_firm=False)]
        return cls(trunk, list(_branches(steps, y)))

    @property
    def height(self) -> int:
        return self.terms[-1].bottom + 1

    @property
    def description(self) -> str:
        """The same path in words, for those who cannot see it."""
        path = ", ".join(f"{box.step.verb} {box.step.text}".strip() for box in self.trunk)
        return f"{path}: {' and '.join(box.step.text for box in self.terms)}"


def _trunk(mapping: DrawnMapping) -> Iterator[Step]:
    yield Step("label", "", mapping.label)
    if not mapping.synsets:
        return
    word = mapping.head or mapping.label
    if local_name(word) != local_name(mapping.label):
        yield Step("word", "has the head", word)
    if {*map(local_name, mapping.glosses)} - {local_name(word)}:
        yield Step("word", "is glossed as", ", ".join(mapping.glosses))
    sense = mapping.synsets[0]
    is_firm = sense.link != "none"
    verb = "has the sense" if is_firm else "may have the sense"
    yield Step("sense", verb, sense.name, _ladder(mapping.hypernyms), is_firm)


def _ladder(hypernyms: Sequence[DrawnReading]) -> str:
    """The nearest hypernyms, as many as fit."""
    rungs = [f"↑ {each.name.partition(', ')[0]}" for each in hypernyms[:_HYPERNYMS]]
    while len(rungs) > 1 and len(" ".join(rungs)) * _NOTE_COLUMN > _STEP_WIDTH - _PADDING:
        rungs.pop()
    return " ".join(rungs)


def _term(reading: DrawnReading) -> Step:
    link = reading.link if reading.asserted else "only related"
    note = f"{link} · {percent(reading.score)}"
    return Step("term", "", short_name(reading), note, reading.asserted)


def _branches(steps: list[Step], y: int) -> Iterator[Box]:
    """Two terms side by side if their names fit, else one under another."""
    half = (WIDTH - _GUTTER) // 2 - 1
    middles = (half // 2 + 1, WIDTH - half // 2 - 1)
    pair = [Box(step, x, y, half) for step, x in zip(steps, middles, strict=False)]
    if len(steps) == 2 and all(box.text == box.step.text for box in pair):
        yield from pair
        return
    for step in steps:
        box = Box(step, WIDTH // 2, y, _STEP_WIDTH)
        yield box
        y = box.bottom + _GUTTER // 2
