"""What a browser would not show, as far as the page alone tells."""

import re
from functools import cache, partial
from itertools import chain

from lxml.etree import _Element

from ...data import word_list
from .stylesheets import HIDING, OPENS_ON_CLICK, STRIKING, ConcealingRules

_TELLING = frozenset({"class", "style", "hidden"})
_STRUCK_CLASSES = frozenset({"line-through", "text-decoration-line-through", "strikethrough"})

_HIDDEN_CLASSES = word_list("hidden-classes")
_SHOWN_WHEN_WIDE = re.compile(
    r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|inline|table|flex)"
)


class Visibility:
    """Knows the `hidden` attribute, inline styles, and the one-class rules of a page's CSS."""

    def __init__(self, rules: ConcealingRules, *, shows_all: bool = False) -> None:
        """With `shows_all`, nothing counts as hidden or struck out."""
        self.shows_all = shows_all
        classes = _HIDDEN_CLASSES | rules.hidden
        self.is_hiding = cache(partial(_is_hiding, classes))
        """Whether an attribute with a value hides its element."""
        self.is_striking = cache(partial(_is_striking, _STRUCK_CLASSES | rules.struck))
        """Whether an attribute with a value draws a line through its element."""
        if shows_all:
            self.is_hiding = self.is_striking = cache(lambda _attribute, _value: False)
        self._out_of_sight: dict[_Element, bool] = {}
        self._effects: dict[tuple[str, str | None], str] = {}

    def concealment(self, element: _Element) -> str:
        """What an element's own attributes do to it: "hidden", "struck" or nothing."""
        found = ""
        for name in element.keys():  # noqa: SIM118 - an element iterates over its children.
            if name in _TELLING:
                effect = self._effects.get(pair := (name, element.get(name)))
                if effect is None:
                    effect = self._effects[pair] = self._effect(name, pair[1] or "")
                if effect == "hidden":
                    return effect
                found = found or effect
        return found

    def _effect(self, attribute: str, value: str) -> str:
        if self.is_hiding(attribute, value):
            return "hidden"
        return "struck" if self.is_striking(attribute, value) else ""

    def hides(self, element: _Element) -> bool:
        """Whether the element itself is hidden."""
        return self.concealment(element) == "hidden"

    def is_out_of_sight(self, element: _Element) -> bool:
        """Whether it or something around it is hidden, other than as a tab or a folded section."""
        unknown, answer = [], False
        for each in chain((element,), element.iterancestors()):
            if each in self._out_of_sight:
                answer = self._out_of_sight[each]
                break
            unknown.append(each)
        for each in reversed(unknown):
            tag = each.tag
            answer = (
                answer
                or tag == "template"
                or (tag not in ("html", "body") and self.is_put_away(each))
            )
            self._out_of_sight[each] = answer
        return answer

    def is_put_away(self, element: _Element) -> bool:
        """Whether the element itself is hidden, and no click would show it."""
        if not self.hides(element):
            return False
        names = " ".join(element.get(name, "") for name in ("class", "id", "role"))
        return not OPENS_ON_CLICK.search(names)


def _is_hiding(classes: frozenset[str], attribute: str, value: str) -> bool:
    if attribute == "class":
        is_listed = not classes.isdisjoint(value.split())
        return is_listed and not _SHOWN_WHEN_WIDE.search(value)
    if attribute == "style":
        return HIDING.search(value) is not None
    return attribute == "hidden" and value != "until-found"


def _is_striking(classes: frozenset[str], attribute: str, value: str) -> bool:
    if attribute == "class":
        return not classes.isdisjoint(value.split())
    return attribute == "style" and STRIKING.search(value) is not None
