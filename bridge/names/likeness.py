"""What is found when two names are compared."""

from typing import NamedTuple

from .conflicts import Conflict
from .overlap import harmonic

WordTie = tuple[str, str, str]
"""A word, how it is tied, and the other name's word."""

_CLOSE = 0.8


class Agreement(NamedTuple):
    """How much of each name the other accounts for, when they are compared in one way."""

    ours: float = 0
    theirs: float = 0
    how: str = ""
    """Such as "is spelt like"."""
    ties: tuple[WordTie, ...] = ()
    """The words that agree without being the same."""
    our_strays: tuple[str, ...] = ()
    their_strays: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return harmonic(self.ours, self.theirs)


NO_AGREEMENT = Agreement()


class Likeness(NamedTuple):
    """How alike two names are, and why."""

    score: float
    """From 0 to 1: the best agreement, less for each conflict. It is 1 only for the same name."""
    ours: str
    theirs: str
    spelling: Agreement
    sound: Agreement = NO_AGREEMENT
    meaning: Agreement = NO_AGREEMENT
    alias: Agreement = NO_AGREEMENT
    conflicts: tuple[Conflict, ...] = ()

    @property
    def best(self) -> Agreement:
        return max(self.spelling, self.alias, self.sound, self.meaning, key=lambda a: a.score)

    @property
    def evidence(self) -> tuple[str, ...]:
        """In sentences."""
        best = self.best
        if self.ours == self.theirs:
            return (f"both are called “{self.ours}”",)
        if not best.score:
            return ()
        is_part = best.our_strays or best.their_strays
        how = "partly matches" if is_part else "resembles" if self.score < _CLOSE else best.how
        ties = ", ".join(dict.fromkeys(map(" ".join, best.ties)))
        line = f"“{self.ours}” {how} “{self.theirs}”" + (f": {ties}" if ties else "")
        return line, *(f"but {each.what}" for each in self.conflicts)
