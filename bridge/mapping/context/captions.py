"""What a caption, a heading or a list of names says that the rows are."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ...data import word_list
from ...extract.patterns import lazy_pattern
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm, form_of, key_of
from ..labels.phrases import Phrase, Slot
from ..precedents.topics import THING, Topics

Named = Mapping[int, float]
"""How plainly some text names each topic, from 0 to 1."""

_COLLECTIVE = word_list("collective")
_NAME_WORDS = word_list("name-words")
_QUALIFIER = lazy_pattern(r"(?<=\w) (?:of|in|by|for|from|at|with|on|since) .*")
_LISTING = lazy_pattern(r"^.*?\b(?:lists?|table|index|directory|database|ranking) of ")
_LONGEST = 10
_ASIDE = 0.6
_WITHIN_A_LONGER = 0.25
_BY_MEANING = 0.75
_WORD_FOR_ROWS = 0.2


@dataclass(frozen=True, eq=False)
class Caption:
    """A caption, a row's class name, or the name of a sheet, a file or a page."""

    text: str
    key: str
    noun: Slot | None
    """The word that says what the rows are."""
    phrase: Phrase | None
    words: frozenset[str]
    """Its words, in English."""
    named: Named


class CaptionReader:
    """Finds the topics that a text names, by the precedents' words for them or through WordNet."""

    def __init__(self, analyser: Analyser, topics: Topics) -> None:
        self._analyser = analyser
        self._topics = topics
        self.caption = lru_cache(2_000)(self._caption)
        self.mentioned = lru_cache(5_000)(self._mentioned)
        self._instance = lru_cache(20_000)(self._topics_above)
        self._under = lru_cache(20_000)(self._nearest_topics)
        self.named_by = lru_cache(5_000)(self._named_by)

    def _caption(self, text: str) -> Caption:
        form = form_of(text.replace(" / ", ", ").replace(".", " "))
        subject = _QUALIFIER.sub("", _LISTING.sub("", " ".join(form.words)))
        analysis = self._analyser.analyse(subject)
        if not analysis.phrases:
            return Caption(text, form.key, None, None, frozenset(), {})
        content, whole = list(analysis.parts or analysis.phrases[0].content), analysis.whole
        while len(content) > 1 and content[-1].word in _COLLECTIVE:
            content, whole = content[:-1], None
        noun = whole or content[-1]
        named = {topic: _ASIDE * x for topic, x in self.mentioned(form).items()}
        named |= self.mentioned(form_of(subject))
        for topic, x in self._by_meaning(noun) if max(named.values(), default=0) < 1 else ():
            named[topic] = max(x, named.get(topic, 0))
        words = (word for slot in content for word, weight in slot.words.items() if weight > 0.7)
        return Caption(text, form.key, noun, Phrase(tuple(content)), frozenset(words), named)

    def _named_by(self, heading: HeadingForm) -> Named:
        """The topics whose things a column would name: "Mountain", "Hotel name", 施設名."""
        fronts = (front for front, rest in heading.splits() if rest in _NAME_WORDS)
        rests = (rest for front, rest in heading.splits() if front in ("nameof", "nameofthe"))
        keys = (heading.key, *fronts, *rests)
        return {topic: 1 for key in keys for topic in self._topics.called.get(key, ())}

    def naming_score(self, heading: HeadingForm, others: Sequence[HeadingForm]) -> float:
        """How likely a column of distinct words is to name the rows, by the headings alone.

        "Country" beats "Capital", because a country has a capital and a city has no currency.
        """
        roles, called = self._topics.roles(heading), self.named_by(heading)
        topics = {topic for topic in (*roles.names, *called) if topic > THING}
        describing = others if topics else ()
        fits = Counter([t for e in describing for t in self._topics.roles(e).describes & topics])
        described = max(fits.values(), default=0) / len(others)
        return roles.naming_share + _WORD_FOR_ROWS * bool(called) + described

    def endings(self, values: Sequence[str]) -> Named:
        """The share of some names that end in a word for each topic, as 中央図書館 does."""
        counts: Counter[int] = Counter()
        for value in values:
            words = form_of(value[:60]).words
            last = words[-1] if words else ""
            if last.isascii():
                keys = [key_of(" ".join(each)) for each in (words[-2:], words[-1:], words[:1])]
            else:
                keys = [last[-size:] for size in range(min(_LONGEST, len(last)), 0, -1)]
            counts.update(next(filter(None, map(self._topics.called.get, keys)), ()))
        return {topic: count / len(values) for topic, count in counts.items()}

    def instances(self, values: Sequence[str]) -> Named:
        """The share of some names that the lexicon has under each topic, as it has Everest."""
        counts: Counter[int] = Counter()
        for value in values:
            counts.update(set(self._instance(value[:60])))
        return {topic: count / len(values) for topic, count in counts.items()}

    def _topics_above(self, name: str) -> list[int]:
        lexicon, words = self._analyser.lexicon, " ".join(form_of(name).words).split()
        if not name.isascii() and (entry := lexicon.entry(name)):
            senses = [each.synset for each in self._analyser.japanese.senses(entry)[:1]]
        else:
            forms = (" ".join(each) for each in (words, words[-2:], words[-1:], words[:1]))
            senses = next(filter(None, map(lexicon.senses, forms)), [])[:1]
        return next((self._under(each) for each in senses), ([], 0))[0]

    def _nearest_topics(self, synset: str) -> tuple[list[int], int]:
        """The topics of the nearest synset, at or above this one, that has any, and how far up."""
        lexicon, share = self._analyser.lexicon, self._analyser.english.share
        for above, distance in islice(lexicon.ancestors(synset).items(), 8):
            topics = []
            for word in lexicon.synset(above).lemmas[:3]:
                if (called := self._topics.called.get(key_of(word))) and share(word, above) > 0.25:
                    topics += called
            if topics:
                return topics, distance
        return [], 0

    def _mentioned(self, form: HeadingForm) -> Named:
        """The topics that any stretch of a text names. The last and longest counts most."""
        found = [each for each in _stretches(form) if each[2] in self._topics.called]
        last = max((end for _, end, _ in found), default=0)
        named: dict[int, float] = {}
        for start, end, key in found:
            inside = any(a <= start and end <= b and other != key for a, b, other in found)
            strength = _WITHIN_A_LONGER if inside else 1 if end == last else _ASIDE
            for topic in self._topics.called[key]:
                named[topic] = max(strength, named.get(topic, 0))
        return named

    def _by_meaning(self, noun: Slot) -> Iterator[tuple[int, float]]:
        called = self._topics.called
        for word, weight in list(noun.words.items())[:3]:
            yield from ((topic, _BY_MEANING * weight) for topic in called.get(key_of(word), ()))
        # A file called "tokyo" is from Tokyo, and is no list of cities.
        lexicon = self._analyser.lexicon
        for sense in (each for each in noun.senses[:3] if not lexicon.synset(each.synset).instance):
            topics, distance = self._under(sense.synset)
            yield from ((t, _BY_MEANING * sense.chance * 0.95**distance) for t in topics)


def _stretches(form: HeadingForm) -> Iterator[tuple[int, int, str]]:
    """Where each run of up to three English words, or of Japanese letters, lies, and its key."""
    pieces = [piece for word in form.words for piece in ([word] if word.isascii() else word)]
    for start, first in enumerate(pieces):
        for end in range(
            start + 1, min(len(pieces), start + (3 if first.isascii() else _LONGEST)) + 1
        ):
            text = "".join(pieces[start:end])
            # One kanji within a word says too little: a 会社 is no shrine (社).
            if len(text) > 1 or text in form.words:
                yield start, end, key_of(text) if text.isascii() else text
