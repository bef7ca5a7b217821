"""What a browser would not show, as far as the page alone tells."""

import re
from collections.abc import Iterable
from functools import cache, partial

from lxml.etree import _Element

from ...data import word_list

_TELLING = frozenset({"class", "style", "hidden"})
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
_SHOWING = re.compile(r"display\s*:\s*+(?!none)|visibility\s*:\s*visible", re.IGNORECASE)

_HIDDEN_CLASSES = word_list("hidden-classes")
_SHOWN_WHEN_WIDE = re.compile(
    r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|inline|table|flex)"
)
_OPENS_ON_CLICK = re.compile(r"\btab(?!le)|collaps|accordion|toggle|panel|NavContent")
_SIMPLE_SELECTOR = re.compile(r"[a-z]*\.([\w-]+)")


class Visibility:
    """Knows the `hidden` attribute, inline styles, and one-class rules of the page's own CSS."""

    def __init__(self, stylesheets: Iterable[str]) -> None:
        classes = _HIDDEN_CLASSES | _hidden_by(" ".join(stylesheets))
        self.is_hiding = cache(partial(_is_hiding, classes))
        """Whether an attribute with a value hides its element."""

    def hides(self, element: _Element) -> bool:
        """Whether the element itself is hidden."""
        for name in element.keys():  # noqa: SIM118 - an element iterates over its children.
            if name in _TELLING and self.is_hiding(name, element.get(name, "")):
                return True
        return False

    def is_out_of_sight(self, element: _Element) -> bool:
        """Whether it or something around it is hidden, other than as a tab or a folded section."""
        for each in (element, *element.iterancestors()):
            if each.tag == "template":
                return True
            if each.tag not in ("html", "body") and self.hides(each):
                names = " ".join(each.get(name, "") for name in ("class", "id", "role"))
                if not _OPENS_ON_CLICK.search(names):
                    return True
        return False


def _is_hiding(classes: frozenset[str], attribute: str, value: str) -> bool:
    if attribute == "class":
        is_listed = not classes.isdisjoint(value.split())
        return is_listed and not _SHOWN_WHEN_WIDE.search(value)
    if attribute == "style":
        return _HIDING.search(value) is not None
    return attribute == "hidden" and value != "until-found"


def _hidden_by(css: str) -> set[str]:
    if not _HIDING.search(css):
        return set()
    hidden: set[str] = set()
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
                simple = (_SIMPLE_SELECTOR.fullmatch(each.strip()) for each in rule.split(","))
                hidden.update(match[1] for match in simple if match)
    return hidden - shown
