"""Whether a label means the same on every page, so that one direct axiom can say what."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ..decided import Decisions
from ..labels.analyser import Analyser
from ..labels.forms import form_of
from ..model import Mapping, Question, Role
from ..precedents.library import Precedents
from .joint import VocabularyRanking

_PLAIN, _PLAIN_IF_WELL_KNOWN = 0.85, 0.65
"""The score that a label must have with no table around it. A few precedents can agree by luck."""
_ANOTHER_MEANING = 0.05
"""The share of a heading's precedents from which a term is one of its meanings."""
_AGREED = 0.85
"""The share of a heading's precedents that must have one term."""


class Ambiguity:
    """Tells whether a label has one reading on every table."""

    def __init__(
        self,
        analyser: Analyser,
        precedents: Precedents,
        rankers: Sequence[VocabularyRanking],
        review: Decisions,
        unreviewed: Callable[[Question], Mapping],
    ) -> None:
        self._analyser = analyser
        self._precedents = precedents
        self._rankers = rankers
        self._review = review
        self._unreviewed = unreviewed
        self.is_plain = lru_cache(10_000)(self._is_plain)

    def is_ambiguous(self, label: str) -> bool:
        """Whether it means different terms on different tables, or has senses far apart."""
        for ranker in self._rankers:
            shares = ranker.borrowing.exact_shares(form_of(label).key) or {}
            # "Author" names the rows of a list of authors, which is no other meaning.
            others = [*shares.items()][1:]
            if any(
                x > _ANOTHER_MEANING and p.iri not in ranker.finder.name_terms for p, x in others
            ):
                return True
        whole = self._analyser.analyse(label).whole
        likely = (sense.synset for sense in (whole.senses if whole else ()) if sense.chance >= 0.15)
        categories = {self._analyser.lexicon.synset(each).category for each in likely}
        # A publisher is a firm or a person, and the same thing to a catalogue.
        return len(categories) > 1 and categories != {"person", "group"}

    def _is_plain(self, label: str, role: Role, iri: str) -> bool:
        """Whether the label means a term whatever its surroundings."""
        decisions = [each for each in self._review.about(label, role) if not each.is_as_guessed]
        rejected = {each.iri for each in decisions if each.link == "none"}
        accepted: dict[str, set[str]] = {each.scope: set() for each in decisions}
        for each in decisions:
            accepted[each.scope] |= {each.iri} if each.link.startswith("sub") else set()
        if iri in rejected or not all(iri in each for each in accepted.values()):
            return False
        if accepted.keys() == {""} and not self.is_ambiguous(label):
            return True
        if role == "property" and not all(self._always_means(label, iri, r) for r in self._rankers):
            return False
        alone = self._unreviewed(Question(label, role=role))
        reading = next((each for each in alone.terms if each.iri == iri and each.asserted), None)
        if reading is None or role == "class":
            return reading is not None and len(alone.synsets) == 1
        is_known = self._precedents.is_well_known(form_of(label).key)
        return reading.score >= (_PLAIN_IF_WELL_KNOWN if is_known else _PLAIN) and not reading.via

    def _always_means(self, label: str, iri: str, ranker: VocabularyRanking) -> bool:
        if iri not in ranker.target.vocabulary.terms:
            return True
        # On another page the address may be a venue's, and the name that of something else.
        may_be_anothers = iri in ranker.borrowing.links and not ranker.target.leads_to_things(iri)
        if may_be_anothers or iri in ranker.finder.name_terms:
            return False
        shares = ranker.borrowing.exact_shares(form_of(label).key)
        if shares is None:
            whole = self._analyser.analyse(label).whole
            return not whole or len(whole.senses) == 1
        implying = (x for p, x in shares.items() if not p.via and iri in ranker.target.above(p.iri))
        return sum(implying) >= _AGREED
