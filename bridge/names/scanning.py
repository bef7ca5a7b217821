"""One name against many texts, once. Building an index would cost more than looking at each."""

from collections.abc import Iterable, Iterator

from rapidfuzz.fuzz import ratio

from ..lexicon.sounds import hepburn
from .matcher import NameMatcher, script
from .parsing import ParsedName, parse_name
from .readings import sounds_like

_SAME = 0.85
_NEARLY_SPELT = 75
_NEARLY_HEARD = 0.6


def other_spellings(text: str, texts: Iterable[str], matcher: NameMatcher) -> Iterator[str]:
    """The texts that are the same name, misspelt or in another script or legal form."""
    name = parse_name(text)
    for other in map(parse_name, texts) if name.key else ():
        if _may_be(name, other, matcher) and matcher.compare(name, other).score >= _SAME:
            yield other.text


def _may_be(name: ParsedName, other: ParsedName, matcher: NameMatcher) -> bool:
    if script(name) == script(other):
        return ratio(name.key, other.key) >= _NEARLY_SPELT
    spelt, read = sorted((name, other), key=script)
    words = tuple(filter(None, map(hepburn, spelt.words)))
    if script(read) == 1:
        return sounds_like(hepburn("".join(read.words)), words) >= _NEARLY_HEARD
    return bool(matcher.by_sound.reading_among(read, words))
