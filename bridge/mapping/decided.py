"""What reviewers decided, as the ranking sees it. `review` reads the decisions from files."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from ..extract.rdf.terms import PWN30
from ..review.sssom import NO_TERM as NO_TERM
from ..review.sssom import Maker
from .model import LinkType, Question, Reading, Role


@dataclass(frozen=True)
class Decision:
    """One row of a mapping file."""

    name: str
    """The label's local name."""
    label: str
    role: Role
    iri: str
    link: LinkType
    """What to assert, or "none" for a rejection."""
    scope: str
    """The tables that it is for, between "|", or "" for all."""
    manual: bool
    """Whether a person decided it. An exported guess that nobody has edited is not manual."""
    file: str
    line: int
    via: str | None = None
    """As `Reading.via`."""
    justification: str = ""
    """For a row that is not manual, how a tool made it."""
    confidence: float = 1.0
    is_as_guessed: bool = False
    """Whether it only repeats the mapper's own reading, though a person may have confirmed that."""
    model: str = ""
    """The language model that chose it, if one did and no person has edited it."""
    sources: tuple[str, ...] = ()
    """The files in which its label stood. They do not narrow where it applies."""

    @property
    def maker(self) -> Maker:
        return "person" if self.manual else "model" if self.model else "tool"

    @property
    def is_claim(self) -> bool:
        """Whether a person has given a column its term, which is then guessed for no other."""
        return self.manual and self.link == "subPropertyOf" and not self.is_abstention

    @property
    def is_sense(self) -> bool:
        """Whether its object is a synset, and not a term."""
        return self.iri.startswith(PWN30)

    @property
    def is_abstention(self) -> bool:
        """Whether it says that the label has no term."""
        return self.iri == NO_TERM


@dataclass(frozen=True, slots=True, kw_only=True)
class DecidedReading(Reading):
    """A reading that a mapping file accepts."""

    decision: Decision


@dataclass(frozen=True)
class Verdict:
    """The decisions that bear on one label in one table."""

    terms: tuple[Reading, ...] | None = None
    """The accepted terms, or None if the choice is left to the mapper."""
    synsets: tuple[Reading, ...] | None = None
    rejected: frozenset[str] = frozenset()
    unscoped: Decision | None = None
    """A row that makes an axiom on every table."""
    maker: Maker | Literal[""] = ""
    """Who settled the terms, if anyone did."""
    model: str = ""
    """The language model's name, if one did."""
    claims: tuple[Decision, ...] = ()
    """What people decided for the table's other columns."""


class Decisions(Protocol):
    """What the ranking asks of a review."""

    @property
    def decisions(self) -> list[Decision]: ...
    def about(self, label: str, role: Role) -> list[Decision]: ...
    def verdict(self, question: Question, rows: str) -> Verdict:
        """`rows` has the kinds of the table's rows, between "|"."""

    def claims(self, question: Question, rows: str) -> tuple[Decision, ...]:
        """People's assertions for a label in a table."""

    def may_withhold(self, label: str, role: Role, iri: str) -> bool:
        """Whether a person or a judge may deny a label this term or synset in some table."""

    def warn(self, decision: Decision, message: str, about: str = "") -> None: ...


def overruled(accepted: tuple[Reading, ...] | None, readings: list[Reading]) -> list[Reading]:
    """The accepted readings first. Nothing else is asserted beside them."""
    if accepted is None:
        return readings
    taken = {each.iri for each in accepted}
    return [*accepted, *(replace(each, link="none") for each in readings if each.iri not in taken)]
