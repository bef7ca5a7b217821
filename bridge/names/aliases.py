"""The things that a whole name is known to name, whatever its words."""

from collections import defaultdict
from functools import cache, lru_cache

from ..data import FOLDER
from ..lexicon import Lexicon
from .folding import letters, plain
from .parsing import ParsedName, parse_name

_CODE = 0.9
"""A code such as CA is the name of several things."""
_INSTANCE = 0.95
_FILES = ("standard-aliases.tsv", "aliases.tsv")


@cache
def _tables() -> dict[str, dict[str, float]]:
    """For each name's key, the lines that have it."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for file in _FILES:
        for line in (FOLDER / "names" / file).read_text("utf-8").splitlines():
            kind, *names = line.split("\t")
            if kind == "region of JP":  # The table has "Tokyo" and 東京都, but not 東京.
                names += [name[:-1] for name in names if name[-1] in "都府県"]
            for name in map(parse_name, names):
                is_code = name.text.isascii() and len(name.text) < 4
                thing = f"{kind} {names[0]}"
                for key in _keys(name):
                    found[key][thing] = _CODE if is_code else 1
    return dict(found)


def _keys(name: ParsedName) -> list[str]:
    """The second is the same for "Korea, North", "Korea (North)" and "North Korea"."""
    words = [*name.words, *name.qualifier.split()]
    return [letters("".join(words)), letters("".join(sorted(words)))]


class Aliases:
    """Knows the countries, regions, languages and currencies, and WordNet's proper names."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.things = lru_cache(50_000)(self._things)

    def shared(self, ours: ParsedName, theirs: ParsedName) -> float:
        """How surely two names name one thing."""
        if not (things := self.things(ours)):
            return 0
        others = self.things(theirs)
        return max((min(things[key], others[key]) for key in things.keys() & others), default=0)

    def differ(self, ours: ParsedName, theirs: ParsedName) -> bool:
        """Whether the tables have both names, for different things: Niger and Nigeria."""
        one, other = self.things(ours), self.things(theirs)
        return 1 in one.values() and 1 in other.values() and one.keys().isdisjoint(other)

    def _things(self, name: ParsedName) -> dict[str, float]:
        if name.kind == "person" or name.form:
            return {}
        tables = _tables()
        listed = next(filter(None, map(tables.get, [*_keys(name), name.key])), {})
        typed = plain(name.text).casefold().strip().removeprefix("the ")
        if name.is_japanese:
            entry = self._lexicon.entry(typed)
            synsets = [link.synset for link in entry.links[:2]] if entry else []
        else:
            synsets = self._lexicon.senses(typed) or self._lexicon.senses(" ".join(name.words))
        proper = [each for each in synsets[:2] if self._lexicon.synset(each).instance]
        # A surname is not a name of the one famous person who bore it.
        is_full = len(name.words) > 1
        proper = [k for k in proper if is_full or self._lexicon.synset(k).category != "person"]
        return dict.fromkeys(proper, _INSTANCE / len(proper) ** 0.2 if proper else 0) | listed
