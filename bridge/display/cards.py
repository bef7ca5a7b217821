"""The cards of a report: one for each decision that its reader can make."""

from collections import ChainMap, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..drawing.wording import linked
from ..extract.rdf.names import local_name
from ..mapping import Mapping, Reading
from ..mapping.decided import DecidedReading, Decision
from ..mapping.review.scopes import KINDS, alternatives, closeness, scopes
from ..mapping.review.uses import LabelUse
from ..mapping.review.verdicts import Review

_SURE = 0.8
_MANY = 3


@dataclass(frozen=True)
class ScopedLabel:
    """A label and the tables that a decision on it is for: the subject of some SSSOM rows."""

    uses: Sequence[LabelUse]
    scope: str
    earlier: Sequence[Decision]
    """The rows of `--mappings` that bear on it."""

    @property
    def use(self) -> LabelUse:
        """The first, which the page shows."""
        return self.uses[0]

    @cached_property
    def key(self) -> str:
        return " ".join([*self.use.name, local_name(self.scope)])

    @property
    def is_overruled(self) -> bool:
        """Whether an earlier row has made its reading differ from the mapper's own."""
        return not all(each.is_as_guessed for each in self.earlier)

    def is_reached_by(self, scope: str) -> bool:
        return any(closeness(scope, use.mapping.question, use.kinds) for use in self.uses)


@dataclass(eq=False)
class Card:
    """All the uses of a label that one decision settles."""

    id: str
    label: ScopedLabel
    twins: dict[str, ScopedLabel] = field(default_factory=dict)
    """The class names of its columns, which are decided with it, by their keys."""

    @property
    def uses(self) -> Sequence[LabelUse]:
        return self.label.uses

    @property
    def mapping(self) -> Mapping:
        return self.label.use.mapping

    @property
    def is_row_type(self) -> bool:
        return self.label.use.is_row_type

    @property
    def count(self) -> int:
        """How many values it has in all."""
        return sum(use.count for use in self.uses)

    @property
    def differing(self) -> int:
        """How many of its uses were read in another way, which no scope can keep apart."""
        return sum(use.outcome != self.label.use.outcome for use in self.uses)

    @cached_property
    def rejected(self) -> list[Decision]:
        """The earlier rejections that still stand, one for each term or sense."""
        held = {each.iri for each in self.label.use.linked}
        found = (each for each in self.label.earlier if each.link == "none")
        return list({each.iri: each for each in found if each.iri not in held}.values())

    @property
    def earlier_verdict(self) -> str:
        """What a person has said of it before: "accepted", "rejected" or nothing."""
        if any(map(_is_manual, self.mapping.terms)):
            return "accepted"
        if any(not each.is_sense for each in self.rejected):
            return "rejected"
        is_left_unmapped = any(each.manual and each.is_abstention for each in self.label.earlier)
        return "accepted" if is_left_unmapped else ""

    @property
    def doubt(self) -> float:
        """The chance that its least sure assertion is wrong."""
        return max(map(_doubt, self.uses))

    @cached_property
    def risk(self) -> float:
        """How many wrong facts to expect of it, if it is a doubtful assertion."""
        return sum(_doubt(use) * use.count for use in self.uses) if self.doubt > 1 - _SURE else 0

    @cached_property
    def standings(self) -> list[str]:
        """The filters that show it."""
        terms = linked(self.mapping.terms)
        is_doubtful = self.risk > 0 if self._asserted else not any(map(_is_manual, terms))
        found = {"asserted": self._asserted, "doubtful": terms and is_doubtful}
        return [name for name, holds in found.items() if holds] if terms else ["unmapped"]

    @property
    def _asserted(self) -> list[Reading]:
        return [each for each in self.mapping.terms if each.asserted]


def cards_for(uses: Sequence[LabelUse], review: Review) -> dict[LabelUse, Card]:
    """The card of each use."""
    labels = _scoped_labels(uses, review)
    by_key: dict[str, Card] = {}
    cards: dict[LabelUse, Card] = {}
    for use in uses:
        label = labels[use]
        if use.heading:
            cards[use] = cards[use.heading]
            cards[use].twins.setdefault(label.key, label)
        else:
            cards[use] = by_key.setdefault(label.key, Card(f"label-{len(by_key) + 1}", label))
    return cards


def _scoped_labels(uses: Sequence[LabelUse], review: Review) -> dict[LabelUse, ScopedLabel]:
    alone: dict[object, dict[LabelUse, str]] = defaultdict(dict)
    for use, scope in zip(uses, scopes(uses, may_be_empty=True), strict=True):
        # An earlier row with a narrower scope would overrule a new one, so its scope is taken.
        offered = [each for row in review.bearing_on(use) for each in alternatives(row.scope)]
        scope = max([scope, *offered], key=lambda s: closeness(s, use.mapping.question, use.kinds))
        alone[use.name, local_name(scope), bool(use.heading)][use] = scope
    # A heading that is read alike under many captions is one decision for all of them.
    alike = defaultdict(list)
    for key, group in alone.items():
        first, scope = next(iter(group.items()))
        is_captioned = scope and scope not in KINDS and not first.heading
        alike[(first.name, first.outcome) if is_captioned else key].append(group)
    labels: dict[LabelUse, ScopedLabel] = {}
    for groups in alike.values():
        for group in [dict(ChainMap(*groups[::-1]))] if len(groups) >= _MANY else groups:
            earlier = dict.fromkeys(row for use in group for row in review.bearing_on(use))
            scope = "|".join({local_name(each): each for each in group.values()}.values())
            labels |= dict.fromkeys(group, ScopedLabel(list(group), scope, list(earlier)))
    return labels


def _doubt(use: LabelUse) -> float:
    return max((1 - each.score for each in use.mapping.terms if each.asserted), default=0)


def _is_manual(reading: Reading) -> bool:
    return isinstance(reading, DecidedReading) and reading.decision.manual
