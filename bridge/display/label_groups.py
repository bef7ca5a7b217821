"""Which uses of a label one decision settles."""

from collections import ChainMap, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..extract.rdf.names import local_name
from ..mapping.decided import DecidedReading, Decision
from ..mapping.review.scopes import KINDS, alternatives, closeness, scopes
from ..mapping.review.uses import LabelUse
from ..mapping.review.verdicts import Review
from .cards import SURE, EarlierVerdict

_MANY = 3


@dataclass(frozen=True, eq=False)
class ScopedLabel:
    """A label and the tables that a decision on it is for: the subject of some SSSOM rows."""

    uses: Sequence[LabelUse]
    scope: str
    earlier: Sequence[Decision]
    """The rows of `--mappings` that bear on it."""
    twins: dict[str, "ScopedLabel"] = field(default_factory=dict)
    """The class names of its columns, which are decided with it, by their keys."""

    @cached_property
    def use(self) -> LabelUse:
        """Where its card stands: the most doubtful, and else the first."""
        return min(self.uses, key=lambda use: min(_least_score(use), SURE))

    @cached_property
    def key(self) -> str:
        return " ".join([*self.use.name, local_name(self.scope)])

    @property
    def errors(self) -> float:
        """How many wrong facts to expect of it."""
        return sum((1 - _least_score(use)) * use.count for use in self.uses)

    @property
    def differing(self) -> int:
        """How many of its uses were read in another way, which no scope can keep apart."""
        return sum(use.outcome != self.use.outcome for use in self.uses)

    @property
    def is_overruled(self) -> bool:
        """Whether an earlier row has made its reading differ from the mapper's own."""
        return not all(each.is_as_guessed for each in self.earlier)

    @cached_property
    def rejected(self) -> list[Decision]:
        """The earlier rejections of terms that still stand, one for each."""
        held = {each.iri for each in self.use.linked}
        found = (each for each in self.earlier if each.link == "none" and not each.is_sense)
        return list({each.iri: each for each in found if each.iri not in held}.values())

    @property
    def earlier_verdict(self) -> EarlierVerdict:
        terms = self.use.mapping.terms
        if any(isinstance(each, DecidedReading) and each.decision.manual for each in terms):
            return "accepted"
        if self.rejected:
            return "rejected"
        is_left_unmapped = any(each.manual and each.is_abstention for each in self.earlier)
        return "accepted" if is_left_unmapped else ""

    def is_reached_by(self, scope: str) -> bool:
        return any(closeness(scope, use.mapping.question, use.kinds) for use in self.uses)


def decided_together(uses: Sequence[LabelUse], review: Review) -> dict[LabelUse, ScopedLabel]:
    """For each use, the label whose card decides it."""
    labels = _scoped_labels(uses, review)
    by_key: dict[str, ScopedLabel] = {}
    found: dict[LabelUse, ScopedLabel] = {}
    for use in uses:
        label = labels[use]
        if use.heading:
            found[use] = found[use.heading]
            found[use].twins.setdefault(label.key, label)
        else:
            found[use] = by_key.setdefault(label.key, label)
    return found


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


def _least_score(use: LabelUse) -> float:
    return min((each.score for each in use.mapping.terms if each.asserted), default=1)
