"""Finding which of a field's allowed values a text means."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from ..extract.values.spelling import entries, narrowed
from ..layouts import LayoutField
from ..layouts.types import Scalar, plain_text

if TYPE_CHECKING:
    from ..names.matcher import NameMatcher
    from ..reconciling.reconciler import Reconciler

_SURE = 0.9
"""The chance from which a text is replaced. It is high, since the text itself is then gone."""
_WHOLE = 0.85
"""The likeness from which each of two names accounts for all of the other."""
_MOST_RECONCILED = 2_000
"""A column with more different strays than this was mapped to the wrong field."""


def truth_of(text: str) -> bool | None:
    """What a word for yes or no says."""
    word = narrowed(text).lower().removesuffix(".0")
    is_yes = word == "1" or word in entries("values", "yes")
    return is_yes if is_yes or word == "0" or word in entries("values", "no") else None


class AllowedValues:
    """A text gets a value only if it means that one and no other."""

    def __init__(self, field: LayoutField) -> None:
        self._allowed = field.allowed
        self._by_name: dict[str | bool, dict[Scalar, None]] = defaultdict(dict)
        for value, label in field.allowed.items():
            for name in filter(None, (plain_text(value), label)):
                self._by_name[_folded(name)][value] = None
                if (truth := truth_of(name)) is not None:
                    self._by_name[truth][value] = None
        # Among the grades 0, 1 and 2, a 1 is no yes.
        if any(each.isdigit() and each not in "01" for each in map(plain_text, field.allowed)):
            self._by_name.pop(True, None)
            self._by_name.pop(False, None)
        self._asked: dict[str, Scalar | None] = {}
        self.reconciled: dict[str, Scalar] = {}
        """The texts that got a value by likeness, until a caller clears it."""

    def find(self, text: str) -> Scalar | None:
        """By its name or label, by what a word for yes or no says, or else by `reconcile`."""
        for key in (_folded(text), truth_of(text)):
            if key is not None and (found := self._by_name.get(key)):
                return next(iter(found)) if len(found) == 1 else None
        # A code that is nearly another code is no slip that we could mend.
        is_word = not any(map(str.isdigit, text)) and truth_of(text) is None
        if is_word and text not in self._asked and len(self._asked) < _MOST_RECONCILED:
            self._asked[text] = self._reconciled(text)
        if (value := self._asked.get(text)) is not None:
            self.reconciled[text] = value
        return value

    def _reconciled(self, text: str) -> Scalar | None:
        """The same name in another script, or a translation. "inactive" is only like "active"."""
        from ..names.parsing import parse_name

        match = self._reconciler.reconcile(text).match
        if match is None:
            return None
        name, labels = parse_name(text), list(map(parse_name, match.concept.labels))
        is_foreign = all(each.is_japanese != name.is_japanese for each in labels)
        likenesses = (self._matcher.compare(name, each) for each in labels if is_foreign)
        is_translation = any(each.score >= _WHOLE and not each.conflicts for each in likenesses)
        is_sure = self._reconciler.knows(text) or is_translation
        return list(self._allowed)[int(match.iri)] if is_sure else None

    @cached_property
    def _matcher(self) -> NameMatcher:
        from ..names.matcher import NameMatcher

        return NameMatcher([])

    @cached_property
    def _reconciler(self) -> Reconciler:
        from ..reconciling.model import Concept, Scheme
        from ..reconciling.reconciler import Reconciler

        concepts = [
            Concept(str(number), list(filter(None, (label, plain_text(value)))))
            for number, (value, label) in enumerate(self._allowed.items())
        ]
        return Reconciler(Scheme("", concepts), threshold=_SURE)


def _folded(text: str) -> str:
    return " ".join(narrowed(text).casefold().replace("_", " ").split())
