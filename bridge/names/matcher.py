"""The way in: how alike two names are."""

import re
from collections.abc import Iterable

from ..lexicon import Lexicon
from ..mapping.labels.analyser import Analyser
from .aliases import Aliases
from .by_meaning import ByMeaning
from .by_sound import BySound
from .by_spelling import SAME_NAME, BySpelling
from .conflicts import OTHER_THING, Conflict, conflicts
from .glossary import Glossary
from .likeness import NO_AGREEMENT, Agreement, Likeness
from .parsing import ParsedName, parse_name
from .rarity import Rarity, units
from .spelling import Spelling

_KANJI = re.compile("[\u3400-\u9fff]")
_LATIN = re.compile("[a-z]")
_SURE = 0.95


class NameMatcher:
    """Compares names by their spelling, their sound and their meaning.

    Args:
        names: Those that will be compared, or a sample. A word that many have counts for little.
        meanings: Whether to look for synonyms, aliases and translations of whole phrases. It suits
            subjects and categories. Without it, a comparison is many times quicker, and the words
            of a Japanese name are still translated one by one.
        analyser: Another analyser than that of the default lexicon.

    >>> NameMatcher().compare("夏目漱石", "Soseki Natsume").evidence
    ('“夏目漱石” is read as “Soseki Natsume”',)
    """

    def __init__(
        self,
        names: Iterable[ParsedName] = (),
        *,
        meanings: bool = True,
        analyser: Analyser | None = None,
    ) -> None:
        self.glossary = Glossary(analyser or Analyser(Lexicon.open()))
        self.rarity = Rarity(map(units, names))
        self.spelling = Spelling(self.glossary.lexicon)
        self.by_spelling = BySpelling(self.spelling, self.rarity)
        self.by_sound = BySound(self.glossary, self.rarity)
        self.by_meaning = ByMeaning(self.glossary, self.spelling, self.rarity) if meanings else None
        self.aliases = Aliases(self.glossary.lexicon) if meanings else None

    def compare(self, ours: ParsedName | str, theirs: ParsedName | str) -> Likeness:
        """How alike two names are. Parse a name once if it is compared often."""
        ours = parse_name(ours) if isinstance(ours, str) else ours
        theirs = parse_name(theirs) if isinstance(theirs, str) else theirs
        if not ours.key or not theirs.key:
            is_same = ours.text.strip() == theirs.text.strip() != ""
            return Likeness(is_same, ours.text, theirs.text, SAME_NAME if is_same else NO_AGREEMENT)
        best = spelling = self.by_spelling.agreement(ours, theirs)
        sound = meaning = alias = NO_AGREEMENT
        if spelling.score < _SURE:
            sound = self.sound(ours, theirs)
            if self.by_meaning and "person" not in (ours.kind, theirs.kind):
                meaning = self.by_meaning.agreement(ours, theirs)
            alias = self.alias(ours, theirs)
            if sound.ours or meaning.ours or alias.ours:
                best = max(spelling, alias, sound, meaning, key=lambda each: each.score)
        score = best.score
        against: tuple[Conflict, ...] = ()
        # Opposites have no likeness, but whoever weighs meanings must know what they are.
        if best is not alias if score else self.by_meaning:
            is_one_language = ours.is_japanese == theirs.is_japanese
            strays = spelling if is_one_language and not (score and best is sound) else NO_AGREEMENT
            against = tuple(conflicts(ours, theirs, strays.our_strays, strays.their_strays))
            if self.aliases and best.score < _SURE and self.aliases.differ(ours, theirs):
                against += (OTHER_THING,)
        for conflict in against:
            score *= conflict.factor
        return Likeness(score, ours.text, theirs.text, spelling, sound, meaning, alias, against)

    def alias(self, ours: ParsedName, theirs: ParsedName) -> Agreement:
        """Only whether they are known names of one thing."""
        sure = _SURE * self.aliases.shared(ours, theirs) if self.aliases else 0
        return Agreement(sure, sure, "is another name of") if sure else NO_AGREEMENT

    def sound(self, ours: ParsedName, theirs: ParsedName) -> Agreement:
        """Only how they sound, if their scripts differ."""
        if ours.key.isascii() and theirs.key.isascii():
            return NO_AGREEMENT
        scripts = script(ours), script(theirs)
        if scripts[0] == scripts[1] or min(scripts) > 1:
            return NO_AGREEMENT
        if scripts[0] > scripts[1]:
            return self.by_sound.agreement(ours, theirs)
        found = self.by_sound.agreement(theirs, ours)
        how = "is a reading of" if found.how.endswith("read as") else "sounds like"
        strays = found.their_strays, found.our_strays
        return Agreement(found.theirs, found.ours, how, found.ties, *strays)


def script(name: ParsedName) -> int:
    """0 for no Japanese, 1 for kana alone, and 2 for a name that has to be read."""
    if not name.is_japanese:
        return 0
    return 2 if _KANJI.search(name.key) or _LATIN.search(name.key) else 1
