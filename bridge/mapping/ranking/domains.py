"""Which of a vocabulary's classes a table's rows may belong to, for judging terms by domain."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...data import knowledge
from ...extract.rdf.terms import expand
from ...lexicon.vocabulary import split_iri
from ..context.surroundings import Topic
from ..labels.analyser import Analyser
from ..labels.english import tokens
from .classes import match_classes
from .targets import Target

_LEAST = 0.25
_BY_KIND = 0.8
_BY_WORD = 0.85
_AS_PART = 0.7


@dataclass(frozen=True)
class RowClasses:
    """The classes that a table's rows may belong to."""

    all: dict[str, float]
    """How surely the rows belong to each class, or have a part that does."""
    narrowest: frozenset[str]
    """The classes that nothing narrows down, so that the rows may be of any subclass."""
    words: frozenset[str]
    """The words of their names."""


class Domains:
    """Finds the classes of one vocabulary that suit a kind of row."""

    def __init__(self, target: Target, analyser: Analyser) -> None:
        self._target = target
        self._analyser = analyser
        table, terms = knowledge("classes"), target.vocabulary.terms
        self._named = {
            analyser.english.name(tokens(name)): expand(curie)
            for curie, names in table["names"].items()
            if expand(curie) in terms
            for name in names.split(",")
        }
        self._parts = {
            expand(curie): list(map(expand, parts.split()))
            for curie, parts in table["parts"].items()
        }

    def of_rows(self, topic: Topic, kind: str) -> RowClasses:
        """The classes for a caption and a kind of row."""
        seeds = [(iri, score) for iri, score in self._seeds(topic, kind) if score > _LEAST]
        found: dict[str, float] = {}
        for iri, score in seeds:
            for above in self._target.above(iri):
                found[above] = max(found.get(above, 0), score)
                for part in self._parts.get(above, ()):
                    found[part] = max(found.get(part, 0), _AS_PART * score)
        sure = {iri for iri, score in seeds if score > 0.5}
        wider = {above for iri in sure for above, far in self._target.above(iri).items() if far}
        return RowClasses(found, frozenset(sure - wider), class_words(tuple(found)))

    def _seeds(self, topic: Topic, kind: str) -> Iterator[tuple[str, float]]:
        classes = self._target.classes if topic.text or kind else {}
        if topic.nouns:
            senses = topic.nouns[0].senses
            matches = match_classes(topic.text, topic.phrase, senses, self._target, self._analyser)
            yield from ((match.iri, match.score) for match in matches)
        for words, weight in topic.wordings.items():
            named = [self._named[words]] if words in self._named else []
            for iri in (*named, *classes.get(words, ()), *classes.get(("".join(words),), ())):
                yield iri, _BY_WORD * weight
        for name in knowledge("headings")["subjects"][kind]["classes"] if kind else ():
            yield from ((iri, _BY_KIND) for iri in classes.get(tuple(name.split()), ()))


@lru_cache(20_000)
def class_words(classes: tuple[str, ...]) -> frozenset[str]:
    """The words in the names of some classes."""
    return frozenset(word for iri in classes for word in tokens(split_iri(iri)[1]))
