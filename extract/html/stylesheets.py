"""The rules of a page's own CSS that hide text or strike it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from lxml import etree
from lxml.etree import _Element

HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|mso-hide\s*:\s*all", re.IGNORECASE
)
STRIKING = re.compile(
    r"text-decoration[\w-]*\s*:[^;]*line-through|text-line-through\s*:\s*(?:single|double)", re.I
)
OPENS_ON_CLICK = re.compile(r"\btab(?!le)|collaps|accordion|toggle|panel|NavContent")
_SHOWING = re.compile(r"display\s*:\s*+(?!none)|visibility\s*:\s*visible", re.IGNORECASE)
_ONE_CLASS = re.compile(r"[a-z]*\.([\w-]+)")
_NAME = re.compile(r"[.#]([\w-]+)")
_ON_EVERY_SCREEN = re.compile(r"\s*@media\s+(?:only\s+)?(?:screen|all)\s*")
_OF_A_STATE = re.compile(r"::|:(?!nth-|first-|last-)|^[a-z\s>*]*$")
"""A selector for a pointer's place or the like, or one that resets a kind of element."""
_MOST_SELECTORS = 200


@dataclass(slots=True)
class ConcealingRules:
    """What a stylesheet hides or strikes out, and no other rule of it shows again."""

    hidden: set[str] = field(default_factory=set)
    """The classes that hide whatever has them."""
    struck: set[str] = field(default_factory=set)
    others: dict[str, str] = field(default_factory=dict)
    """Each longer selector, with the declaration that conceals."""

    @classmethod
    def of(cls, css: str) -> "ConcealingRules":
        rules, shown = cls(), set[str]()
        if not HIDING.search(css) and "line-through" not in css:
            return rules
        for selectors, body, is_always in _rules(css):
            hiding = None if _SHOWING.search(body) else HIDING.search(body)
            if not hiding and _SHOWING.search(body):
                shown.update(re.findall(r"\.([\w-]+)", selectors), map(_last, selectors.split(",")))
            if is_always and (found := hiding or STRIKING.search(body)):
                for selector in map(str.strip, selectors.split(",")):
                    if simple := _ONE_CLASS.fullmatch(selector):
                        (rules.hidden if hiding else rules.struck).add(simple[1])
                    elif not (_OF_A_STATE.search(selector) or OPENS_ON_CLICK.search(selector)):
                        rules.others[selector] = found[0]
        rules.hidden -= shown
        rules.others = {
            selector: declaration
            for selector, declaration in rules.others.items()
            if STRIKING.match(declaration)
            or shown.isdisjoint((_last(selector), *_NAME.findall(_last(selector))))
        }
        return rules

    def inline(self, holders: list[_Element], page: str, css: str) -> None:
        """Write the longer selectors' declarations into what some tables or lists hold.

        A whole table that such a rule hides is left alone, since a script nearly always shows it.
        """
        used = [
            selector
            for selector in islice(self.others, _MOST_SELECTORS if holders else 0)
            if all(page.count(name) > css.count(name) for name in _NAME.findall(selector)[-1:])
        ]
        for selector in used:
            select = _compiled(selector)
            for element in chain.from_iterable(map(select, holders) if select else ()):
                if not _SHOWING.search(own := element.get("style", "")):
                    element.set("style", f"{own};{self.others[selector]}")


def _compiled(selector: str) -> etree.XPath | None:
    from turbohtml.convert import SelectorError, css_to_xpath

    # A rough test first spares most elements the exact one.
    tag, name = re.match("[a-z0-9]*", last := _last(selector)), re.search(r"\.([\w-]+)", last)
    rough = ((tag and tag[0]) or "*") + (
        f"[contains(@class, '{name[1]}')]" if name and "(" not in last else ""
    )
    try:
        return etree.XPath(css_to_xpath(f":is({selector})", prefix=f"descendant::{rough}/self::"))
    except (ValueError, SelectorError, etree.XPathError):
        return None  # A browser skips it too.


def _rules(css: str) -> Iterator[tuple[str, str, bool]]:
    """Each rule's selectors and declarations, and whether it holds on a screen of any width."""
    around: list[str] = []
    parts = re.split(r"([{}])", re.sub(r"/\*.*?(?:\*/|\Z)|<!--|-->", "", css, flags=re.DOTALL))
    for text, brace in zip(parts[0::2], parts[1::2], strict=False):
        if brace == "{":
            around.append(text.rpartition(";")[2])
        elif around:
            yield around.pop(), text, all(map(_ON_EVERY_SCREEN.fullmatch, around))


def _last(selector: str) -> str:
    """The part of a selector that names the element itself."""
    return "".join(selector.replace(">", " ").split()[-1:])
