"""What a browser would not show, as far as the page alone tells."""

import re
from collections.abc import Iterable
from functools import cache, partial
from itertools import chain

from lxml.etree import _Element

from ...data import word_list

_TELLING = frozenset({"class", "style", "hidden"})
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
_STRIKING = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through", re.IGNORECASE)
_STRUCK_CLASSES = frozenset({"line-through", "text-decoration-line-through", "strikethrough"})
_SHOWING = re.compile(r"display\s*:\s*+(?!none)|visibility\s*:\s*visible", re.IGNORECASE)

_HIDDEN_CLASSES = word_list("hidden-classes")
_SHOWN_WHEN_WIDE = re.compile(
    r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|inline|table|flex)"
)
_OPENS_ON_CLICK = re.compile(r"\btab(?!le)|collaps|accordion|toggle|panel|NavContent")
_SIMPLE_SELECTOR = re.compile(r"[a-z]*\.([\w-]+)")


class Visibility:
    """Knows the `hidden` attribute, inline styles, and one-class rules of the page's own CSS."""

    def __init__(self, stylesheets: Iterable[str], *, shows_all: bool = False) -> None:
        """With `shows_all`, nothing counts as hidden or struck out."""
        self.shows_all = shows_all
        hidden, struck = _styled_by(" ".join(stylesheets))
        classes = _HIDDEN_CLASSES | hidden
        self.is_hiding = cache(partial(_is_hiding, classes))
        """Whether an attribute with a value hides its element."""
        self.is_striking = cache(partial(_is_striking, _STRUCK_CLASSES | struck))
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
        return not _OPENS_ON_CLICK.search(names)


def _is_hiding(classes: frozenset[str], attribute: str, value: str) -> bool:
    if attribute == "class":
        is_listed = not classes.isdisjoint(value.split())
        return is_listed and not _SHOWN_WHEN_WIDE.search(value)
    if attribute == "style":
        return _HIDING.search(value) is not None
    return attribute == "hidden" and value != "until-found"


def _is_striking(classes: frozenset[str], attribute: str, value: str) -> bool:
    if attribute == "class":
        return not classes.isdisjoint(value.split())
    return attribute == "style" and _STRIKING.search(value) is not None


def _styled_by(css: str) -> tuple[set[str], set[str]]:
    """The classes that a stylesheet hides, and those that it strikes out."""
    if not _HIDING.search(css) and "line-through" not in css:
        return set(), set()
    hidden: set[str] = set()
    struck: set[str] = set()
    shown: set[str] = set()
    selectors: list[str] = []
    parts = re.split(r"([{}])", re.sub(r"/\*.*?(?:\*/|\Z)|<!--|-->", "", css, flags=re.DOTALL))
    for text, brace in zip(parts[0::2], parts[1::2], strict=False):
        if brace == "{":
            selectors.append(text.rpartition(";")[2])
        elif selectors:
            rule = selectors.pop()
            if _SHOWING.search(text):
                shown.update(re.findall(r"\.([\w-]+)", rule))
            elif _HIDING.search(text) and not selectors:  # Not under @media.
                hidden.update(_classes_in(rule))
            if "line-through" in text and not selectors:
                struck.update(_classes_in(rule))
    return hidden - shown, struck


def _classes_in(rule: str) -> list[str]:
    simple = (_SIMPLE_SELECTOR.fullmatch(each.strip()) for each in rule.split(","))
    return [match[1] for match in simple if match]
