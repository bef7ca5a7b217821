"""A user's reviewed mappings as precedents for the headings that are like theirs."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ...data import word_list
from ...extract.rdf.names import local_name
from ..decided import Decisions
from ..labels.affinity import Thesaurus
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm, form_of
from ..model import Question, Reading
from ..precedents.index import HeadingIndex, NearHeadings, build_index

_LIKE_FROM = 0.7
_COVERED_FROM = 0.75
_TRUST = 0.9
"""The score of a term that the user chose for the same heading, typed in another way."""


class Suggestion(NamedTuple):
    """The terms that were accepted for a similar heading."""

    terms: tuple[Reading, ...] = ()
    is_same: bool = False
    """Whether that is this heading but for its spelling, so that it beats our own precedents."""


class SimilarDecisions:
    """Finds what a person decided for the nearest heading, where their decision's scope allows."""

    def __init__(self, review: Decisions, analyser: Analyser, thesaurus: Thesaurus) -> None:
        self._review = review
        self._analyser = analyser
        self._thesaurus = thesaurus
        self._labels = {
            form_of(each.label).key: each.label
            for each in review.decisions
            if each.manual and each.link == "subPropertyOf" and not each.is_as_guessed
        }

    def suggest(self, question: Question, rows: str) -> Suggestion:
        if not self._labels or self._review.about(question.label, "property"):
            return Suggestion()
        for label, likeness in self._nearest(form_of(question.label)):
            if _is_sibling(label, question):
                continue
            accepted = self._review.verdict(replace(question, label=label), rows).terms or ()
            why = (f"it is like “{label}”, which has this term in your mappings",)
            score = round(_TRUST * likeness, 3)
            terms = [Reading(t.iri, t.name, score, t.link, why, via=t.via) for t in accepted]
            if any(each.asserted for each in terms):
                return Suggestion(tuple(each for each in terms if each.asserted), likeness == 1)
        return Suggestion()

    def _nearest(self, form: HeadingForm) -> Iterator[tuple[str, float]]:
        named = (front for front, rest in form.splits() if rest in word_list("name-words"))
        yield from ((self._labels[key], 1) for key in (form.key, *named) if key in self._labels)
        near, labels = NearHeadings(*self._index.nearest([form])[0]), list(self._labels.values())
        for place, likeness in enumerate(near.likeness.tolist()):
            covered = min(near.label_covered[place], near.precedent_covered[place])
            if likeness >= _LIKE_FROM and covered >= _COVERED_FROM:
                yield labels[int(near.headings[place])], likeness

    @cached_property
    def _index(self) -> HeadingIndex:
        arrays = build_index(list(map(form_of, self._labels.values())), self._analyser)
        return HeadingIndex(arrays, self._analyser, self._thesaurus)


def _is_sibling(label: str, question: Question) -> bool:
    """Whether a decided label is another column: one beside this, or flood_L1 for flood_L2."""
    ours, theirs = (
        list(map(int, re.findall("[0-9]{1,9}", unicodedata.normalize("NFKC", each))))
        for each in (label, question.label)
    )
    return ours != theirs or local_name(label) in map(local_name, question.siblings)


def with_suggestion(suggestion: Suggestion, terms: list[Reading]) -> list[Reading]:
    """The suggested terms first, unless ours are surer. Nothing else is asserted beside them."""
    surest = max((each.score for each in terms if each.asserted), default=0)
    if not suggestion.terms or (not suggestion.is_same and surest > suggestion.terms[0].score):
        return terms
    taken = {each.iri for each in suggestion.terms}
    left = 1 - suggestion.terms[0].score
    others = (each for each in terms if each.iri not in taken)
    return [
        *suggestion.terms,
        *(replace(t, link="none", score=round(t.score * left, 3)) for t in others),
    ]
