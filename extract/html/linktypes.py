"""What a `rel` attribute says."""

import re
from collections.abc import Iterator

from pyoxigraph import NamedNode

from ..rdf.terms import XHTML
from .outline import Outline

# These tell a browser or a crawler what to do, and say nothing of what a page is about.
_PLUMBING = re.compile(
    r"stylesheet|shortcut|(?:.*-)?icon(?:-.*)?|apple-.*|manifest|(?:dns-|module)?pre(?:fetch|load)"
    r"|preconnect|prerender|pingback|edituri|wlwmanifest|no(?:follow|opener|referrer)|opener|ugc"
    r"|sponsored|external|lightbox.*|shadowbox.*|prettyphoto.*|fancybox|tooltip|popover"
    r"|(?:profile|namespace)?transformation|profile|mw-.*"
)


def link_words(rel: str) -> list[str]:
    """The plain words of a `rel` that name a relation."""
    words = rel.split()
    if "stylesheet" in map(str.lower, words):
        return []
    return [
        word
        for word in words
        if re.fullmatch(r"[^\W\d_][\w-]*", word) and not _PLUMBING.fullmatch(word.lower())
    ]


def link_types(rel: str, outline: Outline) -> Iterator[NamedNode]:
    """The properties that a `rel` gives a page: `xhtml:next` for "next", and prefixed names."""
    yield from (XHTML(word.lower()) for word in link_words(rel) if word.isascii())
    yield from prefixed_terms(rel, outline)


def prefixed_terms(rel: str, outline: Outline) -> Iterator[NamedNode]:
    """The terms that a `rel` names, other than the declarations of prefixes."""
    for word in rel.split():
        if not word.lower().startswith("schema.") and (term := outline.term(word)):
            yield term
