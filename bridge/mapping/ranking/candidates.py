"""The terms of one vocabulary that a heading may mean, whatever its table turns out to be."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...data import word_list
from ...extract.rdf.terms import DCTERMS, SCHEMA
from ..context.table import ColumnContext
from ..context.values import VAGUE
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.forms import HeadingForm, form_of
from ..labels.phrases import Analysis
from ..precedents.library import Precedents
from .name_matching import NameMatch, align, identical
from .precedent_votes import PrecedentVotes, TermPath
from .targets import TermIndex, squeezed

_BY_PRECEDENT = 8
_BY_NAME = 8
_BY_BUILT_IN_NAME = 4
_BY_PART = 2
_BY_KIND_FROM = 0.25
_LINKS = 4
_DEPENDENT = word_list("dependent-levels")
_TAKEN_FOR = {
    "address": (*VAGUE, "postal code", "facility", "organization", "hours", "code"),
    "telephone": (*VAGUE, "postal code", "hours", "code", "integer", "organization"),
    "postal code": (*VAGUE, "code", "integer"),
    "hours": (*VAGUE, "time"),
    "coordinates": VAGUE,
    "price": VAGUE,
    "date": VAGUE,
}
"""What values of each kind are taken for when they come with notes, or without their hyphens."""
_UNTIDY = frozenset().union(*_TAKEN_FOR.values())


class KnownAffix(NamedTuple):
    """The longest end, or start, of a heading that is a precedent by itself."""

    key: str = ""
    rest: str = ""
    shares: dict[TermPath, float] = {}  # noqa: RUF012 - it is never changed.


class CandidateSet(NamedTuple):
    """The candidates for one column, and where each came from."""

    column: ColumnContext
    form: HeadingForm
    """What was looked up, which may be only the heading's last level."""
    label: Analysis
    paths: list[TermPath]
    shares: dict[TermPath, float]
    """What the nearest precedents say."""
    matches: dict[str, NameMatch]
    """The terms whose own names are like the heading."""
    spelt: frozenset[str]
    inherited: dict[str, tuple[str, float]]
    """The terms with an anchor above the heading's senses: its synset, and how surely."""
    tail: KnownAffix
    front: KnownAffix
    leads: frozenset[str]
    """The properties that the start of the heading names, as "author" in "author URL"."""


class CandidateFinder:
    """Gathers candidates from precedents, the terms' names, anchors and the look of the values."""

    def __init__(
        self,
        target: TermIndex,
        borrowing: PrecedentVotes,
        precedents: Precedents,
        analyser: Analyser,
        anchors: Anchors,
    ) -> None:
        self._target = target
        self._borrowing = borrowing
        self._precedents = precedents
        self._analyser = analyser
        self._anchors = anchors
        terms = target.vocabulary.terms
        own = (term.iri for term in target.spelt.get("name", ()) if not target.prefix)
        built_in = (iri for iri in (SCHEMA + "name", DCTERMS + "title") if iri in terms)
        self.name_terms = frozenset((*own, *built_in))
        """The terms for the rows' own names."""
        self.telling = lru_cache(5_000)(self._telling)
        self.find = lru_cache(2_000)(self._find)
        self._usual_for = lru_cache(None)(self._usual_for_kind)

    def find_each(
        self, columns: Sequence[ColumnContext], are_asked: Sequence[bool]
    ) -> list[CandidateSet]:
        """The precedents are polled for all the columns at once, which `find` then draws on."""
        pairs = list(zip(columns, are_asked, strict=True))
        self._borrowing.shares([self.telling(each.form) for each, is_asked in pairs if is_asked])
        return [self.find(each) if is_asked else self._nothing(each) for each, is_asked in pairs]

    def _nothing(self, column: ColumnContext) -> CandidateSet:
        """A column's place among the candidate sets, without the work of finding any."""
        form, affix, none = self.telling(column.form), KnownAffix(), frozenset[str]()
        label = Analysis(form.text)
        return CandidateSet(column, form, label, [], {}, {}, none, {}, affix, affix, none)

    def _find(self, column: ColumnContext) -> CandidateSet:
        form, target = self.telling(column.form), self._target
        column = self._tidied(column, form)
        is_settled = bool(target.prefix) and self._precedents.is_well_known(form.key)
        label, [shares] = self._analyser.analyse(form.text), self._borrowing.shares([form])
        spelt = [term.iri for term in target.spelt.get(squeezed(label.text), ())]
        most = _BY_BUILT_IN_NAME if target.prefix else _BY_NAME
        matches = {} if is_settled else align(label.phrases, target, most)
        for iri in spelt if label.phrases else ():
            matches[iri] = identical(label.phrases[0], target.names[iri][0])
        splits = [] if is_settled else list(form.splits())
        tail = self._part((back, front) for front, back in splits)
        front = self._part(reversed(splits))
        inherited = {} if is_settled else self._inherited(label)
        paths = [
            *list(shares)[:_BY_PRECEDENT],
            *(TermPath(iri) for iri in (*matches, *inherited)),
            *(path for part in (tail, front) for path in list(part.shares)[:_BY_PART]),
            *self._usual_for(column.values.kind),
            *(TermPath(iri) for iri in sorted(self.name_terms) if column.values.may_be_names),
        ]
        leads = self._leads(tail.rest)
        paths += (TermPath(p.iri, via) for via in sorted(leads) for p in list(tail.shares)[:1])
        for best in list(shares)[:1]:
            paths += self._borrowing.links.get(best.iri, ())[:_LINKS]
        paths = [p for p in dict.fromkeys(paths) if not (p.via and p.iri in self.name_terms)]
        return CandidateSet(
            column,
            form,
            label,
            paths,
            shares,
            matches,
            frozenset(spelt),
            inherited,
            tail,
            front,
            leads,
        )

    def _tidied(self, column: ColumnContext, form: HeadingForm) -> ColumnContext:
        """Under 所在地, an address with the telephone number after it is still an address."""
        if (values := column.values).digits and values.kind in _UNTIDY:
            usual = self._precedents.usual_kind(form.key)
            if values.kind in _TAKEN_FOR.get(usual, ()):
                return replace(column, values=replace(values, kind=usual))
        return column

    def _usual_for_kind(self, kind: str) -> list[TermPath]:
        return [path for path, x in self._borrowing.suggested(kind).items() if x > _BY_KIND_FROM]

    def _telling(self, form: HeadingForm) -> HeadingForm:
        """A heading, in its usual spelling, and without a level that only groups columns."""
        usual = self._precedents.usual(form)
        if not form.levels or self._precedents.has(usual.key):
            # A user's vocabulary may have a term for the very words that were typed.
            return usual if self._target.prefix else form
        upper, last = map(form_of, form.levels)
        is_whole = last.key in _DEPENDENT or not last.words or self._leads(upper.key)
        return form if is_whole else self.telling(last)

    def _part(self, cuts: Iterable[tuple[str, str]]) -> KnownAffix:
        for key, rest in cuts:
            if (
                len(key) > key.isascii()
                and (shares := self._borrowing.exact_shares(key)) is not None
            ):
                return KnownAffix(key, rest, shares)
        return KnownAffix()

    def _leads(self, key: str) -> frozenset[str]:
        shares = (self._borrowing.exact_shares(key) if key else None) or {}
        likely = [path.iri for path, share in shares.items() if share > 0.2 and not path.via]
        return frozenset(iri for iri in likely[:2] if self._target.leads_to_things(iri))

    def _inherited(self, label: Analysis) -> dict[str, tuple[str, float]]:
        word = label.whole or next(iter(label.parts[-1:]), None)
        found: dict[str, tuple[str, float]] = {}
        for sense in word.senses[:8] if word else ():
            if sense.chance > 0.04 and (above := self._anchors.above(sense.synset)):
                distance = above.distance + (sense.source == "gloss head") + (word != label.whole)
                for iri in self._target.anchored.get(above.anchor, ()):
                    synset, strength = found.get(iri, (above.synset, 0))
                    found[iri] = synset, strength + sense.chance * 0.85**distance
        return {iri: each for iri, each in found.items() if each[1] > 0.15}
