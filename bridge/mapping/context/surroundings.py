"""What the caption, the sibling labels and the values say about a label."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...data import word_list
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.kinds import Kinds
from ..labels.phrases import GENERIC, Analysis, Phrase, Slot
from ..model import Question
from .values import SAMPLE, ValueProfile, look

_MOST_SIBLINGS = 40
_COLLECTIVE = word_list("collective")


@dataclass(frozen=True, eq=False)
class Topic:
    """What a caption or a row's class says."""

    text: str
    nouns: tuple[Slot, ...]
    """The ways to read it, from the whole caption down to its head."""
    phrase: Phrase | None
    words: frozenset[str]
    wordings: Mapping[tuple[str, ...], float]
    """The English names of its nouns, each from 0 to 1."""

    def names(self, word: Slot) -> bool:
        """Whether the word says what the caption's head does."""
        return any(word.word and word.word == noun.word for noun in self.nouns)


@dataclass(frozen=True)
class Surroundings:
    """What the rest of a table says about one label."""

    topic: Topic
    siblings: tuple[Analysis, ...]
    look: ValueProfile
    rows: str
    """The kind of thing that the rows are, or "" if nothing tells."""
    why_rows: str
    rewordings: tuple[Phrase, ...]
    """What the label says here and not everywhere: over products, 商品名 and 商品 are "name"."""

    @property
    def has_name_column(self) -> bool:
        return any(map(_is_bare_name, self.siblings))


class ContextReader:
    """Works out a label's surroundings from its caption, siblings and values."""

    def __init__(self, analyser: Analyser, anchors: Anchors, kinds: Kinds) -> None:
        self._analyser = analyser
        self._anchors = anchors
        self._kinds = kinds
        self._topic = lru_cache(2_000)(self._read_topic)
        self._cue = lru_cache(20_000)(self._rows_implied)

    def observe(self, question: Question) -> Surroundings:
        topic = self._topic(question.context)
        others = [text for text in question.siblings[:_MOST_SIBLINGS] if text != question.label]
        siblings = tuple(dict.fromkeys(map(self._analyser.analyse, others)))
        own = self._analyser.analyse(question.label)
        rows, why = self._rows(topic, own, siblings, question.values)
        values = look(question.values)
        rewordings = list(self._shortened(own, topic, siblings, rows))
        if values.shape in ("", "words") and self._is_the_row(own, topic, siblings):
            name = self._analyser.english.slot("name")
            rewordings.append(Phrase((name,), 0.97, f"“{own.text}” is the row"))
        if values.shape == "words" and own.doer:
            rewordings.append(own.doer)
        return Surroundings(topic, siblings, values, rows, why, tuple(rewordings))

    def _is_the_row(self, own: Analysis, topic: Topic, siblings: Sequence[Analysis]) -> bool:
        """Whether the label repeats the caption, as "Film" does in a list of films."""
        if not own.whole or own.parts or not topic.names(own.whole):
            return False
        named = (each.parts[-2] for each in siblings if self._named(each) is not None)
        return not any(map(_is_bare_name, siblings)) and not any(map(topic.names, named))

    def _shortened(
        self, own: Analysis, topic: Topic, siblings: Sequence[Analysis], rows: str
    ) -> Iterator[Phrase]:
        for phrase in own.phrases:
            if len(phrase.content) < 2:
                continue
            first, head = phrase.slots[0], phrase.head
            if _is_name(head) and any(map(_is_bare_name, siblings)):
                continue
            if topic.names(first) or self._identifies_rows(phrase, siblings, rows):
                yield Phrase(phrase.slots[1:], 0.97 * phrase.weight, f"“{first.text}” is the row")

    def _identifies_rows(self, phrase: Phrase, siblings: Sequence[Analysis], rows: str) -> bool:
        """Whether the X of "X name" or "X code" is what the rows are."""
        first, head = phrase.slots[0], phrase.head
        if phrase.source:  # The words of a translation come without their senses.
            first = self._analyser.english.slot(first.word)
        kind = self._row_kind(first)
        if not first.senses or self._kinds.of_word(first).get("image", 0) > 0.3:
            return False
        if GENERIC.get(head.word) == "code":
            return kind in ("work", "product", "event") if not rows else kind == rows != "place"
        if (first.word,) in self._anchors.by_name and kind == "work":
            return False  # A series or a source is another work than the row.
        if not _is_name(head) or kind == "person":
            return kind == rows == "product"
        rivals = [self._named(sibling) for sibling in siblings]
        if kind in ("work", "product", "event"):
            return rows in (kind, "")
        if rows:
            return kind == rows and kind not in rivals
        return len(phrase.slots) == 2 and all(rival is None for rival in rivals)

    def _row_kind(self, word: Slot) -> str:
        shares = self._kinds.of_rows(word)
        return next((kind for kind, share in shares.items() if share > 0.5), "")

    def _named(self, label: Analysis) -> str | None:
        """The kind of X, for a label "X name"."""
        parts = label.parts
        return self._row_kind(parts[-2]) if len(parts) > 1 and _is_name(parts[-1]) else None

    def _read_topic(self, context: str) -> Topic:
        analysis = self._analyser.analyse(context)
        if not analysis.phrases:
            return Topic(context, (), None, frozenset(), {})
        content = list(analysis.parts or analysis.phrases[0].content)
        whole = [analysis.whole] if analysis.whole else []
        while len(content) > 1 and content[-1].word in _COLLECTIVE:
            content, whole = content[:-1], []
        words = (w for slot in content for w, weight in slot.words.items() if weight > 0.7)
        nouns = dict.fromkeys([*whole, content[-1]])
        # The last kanji of a word says too little: a 会社 is no shrine (社).
        telling = [noun for noun in nouns if len(noun.text) > 1 or not whole] or whole
        wordings = dict(sorted(self._wordings(telling), key=lambda pair: pair[1]))
        return Topic(context, tuple(nouns), Phrase(tuple(content)), frozenset(words), wordings)

    def _wordings(self, nouns: Iterable[Slot]) -> Iterator[tuple[tuple[str, ...], float]]:
        for noun in nouns:
            for phrase in self._analyser.analyse(noun.text).phrases:
                if len(phrase.slots) > 1:
                    yield phrase.words, phrase.weight**2
                else:
                    for word, weight in phrase.head.words.items():
                        yield (word,), (phrase.weight * weight) ** 2

    def _rows(
        self, topic: Topic, own: Analysis, siblings: Sequence[Analysis], values: Sequence[str]
    ) -> tuple[str, str]:
        votes: Counter[str] = Counter()
        reasons: dict[str, str] = {}

        def vote(kind: str, weight: float, reason: str) -> None:
            votes[kind] += round(100 * weight)
            reasons.setdefault(kind, reason)

        for noun in topic.nouns[:1]:
            for kind, share in self._kinds.of_rows(noun).items():
                if share > 0.3:
                    vote(kind, 2.5 * share, f"the table is about “{topic.text}”")
        for sibling in siblings:
            for place, kind in enumerate(implied := self._cue(sibling)):
                weight = 1 if len(implied) == 1 else 0.7 / (1 + place)
                vote(kind, weight, f"it stands beside “{sibling.text}”")
        if own.whole and own.whole.word == "title":
            if self._are_roles(values):
                vote("person", 3, "its values are occupations")
            if not values and any(_is_bare_name(each) for each in siblings):
                vote("person", 0.6, "there is both a name and a title")
        ranked = [*votes.most_common(2), ("", 0), ("", 0)]
        (kind, most), (_, second) = ranked[:2]
        return (kind, reasons[kind]) if most >= 45 and most > second else ("", "")

    def _rows_implied(self, label: Analysis) -> tuple[str, ...]:
        """The kinds of row that a column such as "Born" or 著者 can belong to."""
        for phrase in label.phrases[:3]:
            anchors = self._anchors.by_name.get(phrase.words, ())
            if anchors:
                kinds = [kind for anchor in anchors for kind in anchor.rows or ["any"]]
                # A title is a work's or a person's, so it says nothing.
                unsure = "any" in kinds or {"work", "person"} <= {*kinds}
                return () if unsure else tuple(dict.fromkeys(kinds))
        named = self._named(label)
        return (named,) if named in ("work", "product", "event") else ()

    def _are_roles(self, values: Sequence[str]) -> bool:
        """Whether most values are words such as "Senior Engineer" or 部長."""
        sample = values[: SAMPLE // 3]
        roles = 0
        for analysis in map(self._analyser.analyse, sample):
            words = [word for word in (analysis.whole, *analysis.parts[-1:]) if word]
            if words and len(analysis.parts) <= 3 and words[0].word not in GENERIC:
                senses = words[0].senses[:1]
                synsets = [self._analyser.lexicon.synset(sense.synset) for sense in senses]
                roles += any(s.category == "person" and not s.instance for s in synsets)
        return roles > 0.6 * len(sample) > 0


def _is_name(word: Slot) -> bool:
    return word.word in ("name", "title")


def _is_bare_name(label: Analysis) -> bool:
    return any(
        phrase.words in (("name",), ("full", "name"), ("title",)) for phrase in label.phrases[:2]
    )
