"""Whether a label means the same on every page, so that one direct axiom can say what."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...data import knowledge
from ..context.surroundings import ContextReader
from ..decided import Decisions
from ..labels.analyser import Analyser
from ..model import Question, Role
from .classes import class_readings
from .links import objection, term_readings
from .senses import SenseChooser
from .terms import Ranker

_PLAIN = 0.7


class Ambiguity:
    """Tells whether a label has one reading on every table."""

    def __init__(
        self,
        analyser: Analyser,
        observer: ContextReader,
        chooser: SenseChooser,
        rankers: list[Ranker],
        review: Decisions,
    ) -> None:
        self._analyser = analyser
        self._observer = observer
        self._chooser = chooser
        self._rankers = rankers
        self._review = review
        self._asserted = lru_cache(1_000)(self._asserted_for_any_rows)
        self.sole_readings = lru_cache(10_000)(self._sole_readings)

    def is_ambiguous(self, label: str) -> bool:
        """Whether it means different terms on different tables, or has senses far apart."""
        if any(len(self._asserted(label, ranker)) > 1 for ranker in self._rankers):
            return True
        whole = self._analyser.analyse(label).whole
        likely = (sense.synset for sense in (whole.senses if whole else ()) if sense.chance >= 0.15)
        categories = {self._analyser.lexicon.synset(each).category for each in likely}
        # A publisher is a firm or a person, and the same thing to a catalogue.
        return len(categories) > 1 and categories != {"person", "group"}

    def _sole_readings(self, label: str, role: Role) -> frozenset[str]:
        """The terms that the label means whatever its surroundings."""
        decisions = self._review.about(label, role)
        rejected = {each.iri for each in decisions if each.link == "none"}
        accepted: dict[str, set[str]] = {each.scope: set() for each in decisions}
        for each in decisions:
            accepted[each.scope] |= {each.iri} if each.link.startswith("sub") else set()
        if accepted.keys() == {""} and accepted[""] and not self.is_ambiguous(label):
            return frozenset(accepted[""] - rejected)
        plain = frozenset(self._plain_readings(label, role))
        return plain.intersection(*accepted.values()) - rejected

    def _plain_readings(self, label: str, role: Role) -> Iterator[str]:
        analysis = self._analyser.analyse(label)
        senses = self._chooser.unaided(analysis).senses
        around = self._observer.observe(Question(label))
        for ranker in self._rankers:
            if role == "class":
                readings = class_readings(analysis, senses, ranker.target, self._analyser)
                yield from (each.iri for each in readings if each.asserted and len(senses) == 1)
                continue
            for best, score in ranker.rank(analysis, senses, around)[:1]:
                anchored = best.inherited and best.inherited.strength >= _PLAIN
                # A compound is its own context, unless a part of it was dropped.
                compound = analysis.parts and best.match.phrase in analysis.phrases
                plain = len(senses) == 1 or anchored or (compound and best.match.fit > 0.75)
                sure = plain and score >= _PLAIN and not objection(best, analysis, around)
                if sure and self._asserted(label, ranker) == {best.term.iri}:
                    yield best.term.iri

    def _asserted_for_any_rows(self, label: str, ranker: Ranker) -> set[str]:
        analysis = self._analyser.analyse(label)
        senses = self._chooser.unaided(analysis).senses
        alone = self._observer.observe(Question(label))
        found = set()
        for rows in knowledge("headings")["subjects"]:
            around = replace(alone, rows=rows)
            best = ranker.rank(analysis, senses, around)[:1]
            readings = term_readings(best, analysis, around, self._analyser.lexicon)
            found |= {reading.iri for reading in readings if reading.asserted}
        return found
