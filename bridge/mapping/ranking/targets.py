"""A vocabulary, indexed by the words of its terms' names."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Final
from urllib.parse import unquote

from ...data import knowledge
from ...extract.rdf.names import language
from ...extract.rdf.terms import SCHEMA, XSD, term_name
from ...lexicon import Definition, Vocabulary
from ...lexicon.morphology import bases
from ...lexicon.vocabulary import split_iri
from ..labels.affinity import Affinity, Thesaurus
from ..labels.analyser import Analyser
from ..labels.anchors import Anchor, Anchors
from ..labels.english import UNITS, tokens
from ..labels.kinds import Kinds
from ..labels.phrases import DIRECTIONS, GENERIC, Slot, importance
from ..labels.spelling import Speller

Words = tuple[str, ...]

_PREFIXES = {"dc": "dcterms", "schema": "schema"}
_CLASS_KINDS = {
    word: kind
    for kind, row in knowledge("headings")["kinds"].items()
    for word in row["ranges"].split()
}
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_PARTICIPLES = ("lt", "ght", "en", "rn", "wn", "on", "ld", "id")


class Name:
    """A way to say a term: its name, a label or a synonym."""

    __slots__ = ("is_odd", "term", "weight", "weights", "words")

    def __init__(self, term: Definition, words: Words, *, is_odd: bool) -> None:
        self.term: Final = term
        self.words: Final = words
        self.weights: Final = tuple(map(importance, words))
        self.weight: Final = sum(self.weights)
        self.is_odd: Final = is_odd
        """Whether it is a label at odds with a readable name, which is often a mistake."""

    @property
    def head(self) -> int:
        """The place of the word that says what the term is."""
        content = [place for place, word in enumerate(self.words) if word not in DIRECTIONS]
        return content[-1] if content else 0


class _NamesByTerm(Mapping[str, list[Name]]):
    """The names of each property, split into words when they are first asked for."""

    def __init__(self, terms: list[Definition], names: Callable[[Definition], list[Name]]) -> None:
        self._terms = {term.iri: term for term in terms}
        self._names = cache(lambda iri: names(self._terms[iri]))

    def __getitem__(self, iri: str) -> list[Name]:
        return self._names(iri)

    def __iter__(self) -> Iterator[str]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)


class TermIndex:
    """A vocabulary, with its terms indexed by the words of their names."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        analyser: Analyser,
        thesaurus: Thesaurus,
        anchors: Anchors,
        kinds: Kinds,
        *,
        built_in: bool,
    ) -> None:
        self.vocabulary = vocabulary
        self.analyser = analyser
        self._thesaurus = thesaurus
        self._kinds = kinds
        self.anchors: dict[str, list[Anchor]] = defaultdict(list)
        """The anchors of each term."""
        self.anchored: dict[Anchor, list[str]] = defaultdict(list)
        self.spelt: dict[str, list[Definition]] = defaultdict(list)
        """The terms under each of their names, in lower case and without spaces."""
        properties = [term for term in vocabulary.terms.values() if term.role == "property"]
        self.names = _NamesByTerm(properties, self._names)
        self.prefix = _PREFIXES.get(vocabulary.name, "") if built_in else ""
        """What the precedents call a built-in vocabulary, or "" for one of the user's."""
        self._words = lru_cache(None)(self._name_words)
        for term in properties:
            for spelling in self._spellings(term):
                self.spelt[spelling].append(term)
        self._add_anchors(anchors)
        self.affinities = lru_cache(20_000)(self._affinities)
        self.classes_called = lru_cache(20_000)(self._classes_called)
        self.value_kinds = lru_cache(None)(self._value_kinds)
        self._range_kind = lru_cache(None)(self._kind_of_class)
        self.breadth = lru_cache(None)(self._breadth)
        self.wider = lru_cache(None)(self._wider)
        self.above = lru_cache(None)(vocabulary.above)

    @cached_property
    def postings(self) -> dict[str, list[tuple[Name, float]]]:
        """The names that have each word, with its weight in them. Common headings need none."""
        found = defaultdict(list)
        for names in self.names.values():
            for name in names:
                for word, weight in zip(name.words, name.weights, strict=True):
                    found[word].append((name, weight))
        return dict(found)

    @cached_property
    def _inflected(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self.postings:
            for verb in self._verbs(word):
                found[verb].append(word)
        return found

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.postings)

    @cached_property
    def classes(self) -> dict[Words, list[str]]:
        """The classes under each of their names."""
        found: dict[Words, list[str]] = defaultdict(list)
        for term in self.vocabulary.terms.values():
            if term.role == "class" and term.status != "superseded":
                texts = self._texts(term)
                keys = (*map(self._words, texts), *[(squeezed(text),) for text in texts])
                for key in dict.fromkeys(keys):
                    found[key].append(term.iri)
        return dict(found)

    @cached_property
    def properties(self) -> list[Definition]:
        """The properties that a column may be mapped to."""
        terms = self.vocabulary.terms.values()
        return [term for term in terms if term.role == "property" and term.status != "superseded"]

    @cached_property
    def related(self) -> set[str]:
        """The terms that have a parent or a child."""
        terms = self.vocabulary.terms.values()
        return {iri for term in terms for parent in term.parents for iri in (term.iri, parent)}

    def leads_to_things(self, iri: str) -> bool:
        """Whether a term's values are people, organizations or places, with terms of their own."""
        takes_things = not self.vocabulary.terms[iri].literal and self.prefix != "dcterms"
        return (
            takes_things
            and iri != SCHEMA + "address"
            and bool(self.value_kinds(iri) & {"agent", "place"})
        )

    def _wider(self, iri: str) -> set[str]:
        """The classes above a term's domains, but for the root, which says nothing."""
        above = (
            each for domain in self.vocabulary.terms[iri].domains for each in self.above(domain)
        )
        return {each for each in above if not is_root(each)}

    def rarity(self, word: str) -> float:
        """From 0 to 1, how well a word picks out one term."""
        return 1 / math.sqrt(len(self.postings[word]))

    def _breadth(self, iri: str) -> float:
        """From 0 to 1, how much of the vocabulary's world a term can describe."""
        term = self.vocabulary.terms[iri]
        if not term.domains:
            return 1
        below = sum(self._subclasses[domain] for domain in term.domains)
        return min(1, math.log1p(below) / math.log(2 + len(self._subclasses)))

    @cached_property
    def _subclasses(self) -> Counter[str]:
        classes = (term.iri for term in self.vocabulary.terms.values() if term.role == "class")
        return Counter(above for each in classes for above in self.above(each))

    def _add_anchors(self, anchors: Anchors) -> None:
        terms = self.vocabulary.terms
        for anchor in anchors.all:
            chosen = [iri for iri in anchor.terms if iri in terms]
            for name in () if self.prefix or chosen else (anchor.key, *anchor.terms[-1:]):
                chosen += (term.iri for term in self.spelt.get(squeezed(split_iri(name)[1]), ()))
            for iri in dict.fromkeys(chosen):
                self.anchors[iri].append(anchor)
                self.anchored[anchor].append(iri)

    def _verbs(self, word: str) -> Sequence[str]:
        """What a word may be a form of. A wrong guess is no word, so no label will lead to it."""
        if word.endswith(("ed", "ing", "s")):
            return bases(word, "v")
        known = self.analyser.lexicon.word(word) if word.endswith(_PARTICIPLES) else None
        return known.bases if known else ()

    def _names(self, term: Definition) -> list[Name]:
        names: dict[Words, Name] = {}
        for text in self._best_first(term):
            if (words := self._words(text)) not in names:
                names[words] = Name(term, words, is_odd=bool(names) and self._is_odd(term, text))
        return list(names.values())

    def _spellings(self, term: Definition) -> Iterable[str]:
        """A label that is only a part of the term's name is not its spelling."""
        first, *others = self._best_first(term)
        whole = (t for t in others if not self._is_odd(term, t) or not self._is_part(t, first))
        return dict.fromkeys(map(squeezed, (first, *whole))) if others else (squeezed(first),)

    def _is_odd(self, term: Definition, label: str) -> bool:
        is_comparable = label.isascii() and not is_opaque(term)
        return is_comparable and not self._is_part(unquote(term.name), label)

    def _is_part(self, part: str, text: str) -> bool:
        return {*self._words(part)} <= {*self._words(text)}

    def _best_first(self, term: Definition) -> Sequence[str]:
        """An opaque name (P50) leaves it to the labels."""
        texts = self._texts(term)
        return texts if len(texts) == 1 or is_opaque(term) else texts[::-1]

    def _texts(self, term: Definition) -> Sequence[str]:
        """A term's labels, and then its local name unless that is only a code."""
        name = term.name
        if len(term.labels) == 1 and term.labels[0] == name and name.isalpha():
            return term.labels
        labels = [label.partition(" (")[0] for label in term.labels]
        is_code = labels and name.isascii() and is_opaque(term)
        return labels if is_code else [*labels, unquote(name)]

    def _name_words(self, text: str) -> Words:
        if not text.isascii() and language(text) == "ja":
            phrases = self.analyser.analyse(text).phrases
            return next((each.words for each in phrases if all(each.words)), (text,))
        words = tokens(text)
        while len(words) > 1 and words[-1] in UNITS:
            words.pop()
        return self.analyser.english.name(words) or (text,)

    def _affinities(self, slot: Slot) -> dict[str, Affinity]:
        """The slot's affinity with each word that a name in this vocabulary has."""
        found = self._speller.stem(slot.word)
        around = self._thesaurus.around(slot)
        if not slot.words or not (slot.senses or self.analyser.lexicon.word(slot.word)):
            found |= self._speller.guess(slot.word or slot.text)
        found |= {word: tie for word, tie in around.items() if word in self.postings}
        for verb in filter(self._inflected.__contains__, around):
            strength, how = around[verb]
            for word in self._inflected[verb]:
                if word not in found or found[word].strength < 0.92 * strength:
                    found[word] = Affinity(0.92 * strength, "is a form of" if how == "is" else how)
        return found

    def _classes_called(self, synset: str) -> list[tuple[str, str]]:
        """The classes that are named by a word of a synset, each with that word."""
        english, found = self.analyser.english, []
        for lemma in self.analyser.lexicon.synset(synset).lemmas:
            classes = self.classes.get(english.name(tokens(lemma)), ())
            # A class called "Table" is not for every sense of "table".
            if classes and english.share(lemma, synset) > 0.3:
                found += [(iri, lemma) for iri in classes]
        return found

    def _value_kinds(self, iri: str) -> frozenset[str]:
        """The kinds of value that a term takes, or none if that is unknown."""
        if given := {anchor.kind for anchor in self.anchors.get(iri, ()) if anchor.kind}:
            return frozenset(given)
        term = self.vocabulary.terms[iri]
        kinds = {self._range_kind(each) for each in term.ranges} - {""}
        # A name is a better guide than a range of text: "postalCode", "birthName".
        for name in self.names.get(iri, [])[:1]:
            last = name.words[name.head]
            if not kinds or (last in GENERIC and GENERIC[last] in ("code", "name")):
                shares = self._kinds.of_word(self.analyser.english.slot(last))
                kinds |= {k for k, share in shares.items() if share > 0.55 and k != "event"}
        return frozenset(kinds)

    def _kind_of_class(self, iri: str) -> str:
        for each in self.above(iri):
            words = tokens(split_iri(each)[1])
            if "qualitative" in words:
                return ""
            if kind := next(filter(None, map(_CLASS_KINDS.get, words[::-1])), ""):
                return kind
        # Datatypes of a vocabulary's own, such as DBpedia's kilometre, are units.
        return "number" if "datatype" in iri.lower() and not iri.startswith(XSD) else ""


def squeezed(text: str) -> str:
    """A name without case, spaces, punctuation or a plural's s."""
    text = text.casefold()
    return (text if text.isalnum() else _NOT_ALPHANUMERIC.sub("", text)).removesuffix("s")


def shown_name(term: Definition) -> str:
    """A term's prefixed name, or its label and IRI where the IRI alone would say nothing."""
    name = term_name(term.iri)
    if name == term.iri and term.labels and is_opaque(term) and term.name not in term.labels:
        return f"{term.labels[0]} ({name})"
    return name


def is_root(iri: str) -> bool:
    """Whether a class is that of everything, and so says nothing."""
    return iri.endswith(("/Thing", "#Thing", "#Resource"))


def is_opaque(term: Definition) -> bool:
    """Whether a term's local name is no English, as P50 and RO_0002233 are not."""
    name = term.name
    return not unquote(name).isascii() or (not name.isalpha() and any(map(str.isdigit, name)))
