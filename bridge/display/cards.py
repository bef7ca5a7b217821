"""The cards of the review page. Each is one decision: on a heading, a term, a value or a record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal, TypeAlias, TypeVar

from ..review.sssom import RowCells

SURE = 0.8
"""An assertion with a lower score is doubtful."""
MOST_CARDS = 5_000

T = TypeVar("T")
EarlierVerdict: TypeAlias = Literal["", "accepted", "rejected"]
RowPlace: TypeAlias = tuple[int, str]
"""An earlier row's number in the `ReviewForm`, and one of its scopes."""


@dataclass(frozen=True, kw_only=True)
class Choice:
    """Something that a card's subject may be linked to."""

    iri: str
    name: str
    score: float
    evidence: Sequence[str] = ()
    definition: str = ""
    relation: str = ""
    """A key of the form's predicates, or "" for the usual one."""
    is_proposed: bool = False
    """Whether Accept confirms it."""
    is_asserted: bool = False
    """Whether the output has it, and facts follow from it."""
    via: str | None = None
    above: Sequence[str] = ()
    """What tells it from its namesakes, nearest first."""
    objection: str = ""
    """The proof that it cannot hold."""


@dataclass(frozen=True)
class ChoiceGroup:
    """Choices of which one at most is made."""

    title: str
    options: Sequence[Choice] = ()
    number: int = 1
    """Among the groups of one title."""
    is_senses: bool = False
    is_spare: bool = False
    """Whether it is hidden until the reader types something into it."""

    @property
    def name(self) -> str:
        return f"{self.title} ({self.number})" if self.number > 1 else self.title

    @property
    def proposed(self) -> Choice | None:
        return next((each for each in self.options if each.is_proposed), None)


@dataclass(frozen=True, kw_only=True)
class CardSubject:
    """The subject of the SSSOM rows that a decision writes."""

    name: str
    cells: RowCells
    groups: Sequence[ChoiceGroup]
    own: Sequence[RowPlace] = ()
    """The earlier rows that a decision replaces."""
    wider: Sequence[RowPlace] = ()
    """Those with a wider scope, which it only overrules."""
    held: Sequence[RowPlace] = ()
    """Those of both sorts that are someone's decision, and must keep reaching it."""
    seals: Mapping[str, str] = field(default_factory=dict)
    """For each proposed object's CURIE, what marks a row as only confirming it."""

    @cached_property
    def terms(self) -> list[Choice]:
        """All that is proposed but a sense, the assertions first."""
        found = (each.proposed for each in self.groups if not each.is_senses)
        return sorted(filter(None, found), key=lambda each: not each.is_asserted)

    @property
    def sense(self) -> Choice | None:
        return next((each.proposed for each in self.groups if each.is_senses), None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Generic[T]):
    """One decision."""

    id: str
    key: str
    """What the browser keeps the decision under."""
    about: T
    """What its kind's template describes."""
    role: str
    """What it is linked to: a "class", a "property", a "concept" or a "record"."""
    catalogue: str = ""
    """Which of the form's terms may be typed, if not those of its role."""
    subjects: Sequence[CardSubject]
    """The first is shown. The others are decided with it."""
    count: int = 1
    """How many values or rows depend on it."""
    summed_errors: float | None = None
    """How many wrong facts to expect, where its places have different scores."""
    before: EarlierVerdict = ""
    """What a person has said of it in `--mappings`."""
    refused: Sequence[str] = ()
    """The names of what was rejected there."""
    marks: Sequence[str] = ()
    """The filters that show it whatever its scores."""
    row_cards: Sequence[str] = ()
    """For a column, the ids of the cards of its tables' classes."""

    @property
    def subject(self) -> CardSubject:
        return self.subjects[0]

    @cached_property
    def weakest(self) -> Choice | None:
        """Its least sure assertion."""
        asserted = (each for each in self.subject.terms if each.is_asserted)
        return min(asserted, key=lambda each: each.score, default=None)

    @property
    def errors(self) -> float:
        """How many wrong facts to expect of it."""
        if self.summed_errors is not None:
            return self.summed_errors
        return (1 - self.weakest.score) * self.count if self.weakest else 0

    @property
    def risk(self) -> float:
        """The same, if it is a doubtful assertion."""
        return self.errors if self.weakest and self.weakest.score < SURE else 0

    @cached_property
    def standings(self) -> list[str]:
        """The filters that show it."""
        terms = self.subject.terms
        found = {
            "asserted": self.weakest,
            "doubtful": self.risk if self.weakest else terms and not self.before,
            "unmapped": not terms,
        }
        return [*(name for name, holds in found.items() if holds), *self.marks]


def card_id(place: int) -> str:
    return f"card-{place + 1}"


def that_fit(items: Iterable[T], doubt: Callable[[T], float]) -> list[T]:
    """The most doubtful of more than a page holds, in their own order."""
    items = list(items)
    places = sorted(range(len(items)), key=lambda place: -doubt(items[place]))
    return [items[place] for place in sorted(places[:MOST_CARDS])]
