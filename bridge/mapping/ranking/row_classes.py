"""The classes of one vocabulary that a table's rows may belong to, and what each allows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache, partial

from ...data import knowledge
from ...extract.rdf.terms import expand
from ...lexicon.vocabulary import split_iri
from ..context.captions import Caption
from ..labels.analyser import Analyser
from ..labels.english import tokens
from ..precedents.topics import THING, UNTOLD, Topics
from .classes import match_classes
from .targets import TermIndex, is_root, squeezed

_PARTS = {
    expand(curie): frozenset(map(expand, parts.split()))
    for curie, parts in knowledge("classes")["parts"].items()
}
_NAMED_FROM = 0.4


@dataclass(frozen=True, slots=True)
class RowClass:
    """One guess at what the rows are."""

    topic: int = UNTOLD
    """Whose precedents apply."""
    iri: str | None = None
    """The vocabulary's class for them, if it has one."""


class DomainFit(IntEnum):
    """How a term's domain is related to the rows' class."""

    FITS = 0
    BELOW = 1
    """The rows may be of the domain, but need not be."""
    DIFFERS = 2
    UNKNOWN = 3


_FITS, _BELOW, _DIFFERS, _UNKNOWN = map(int, DomainFit)
"""As plain numbers, which are far quicker to fetch and to put in arrays."""


class RowClasses:
    """Finds one vocabulary's class for a topic or a caption, and judges domains by it."""

    def __init__(self, target: TermIndex, topics: Topics, analyser: Analyser) -> None:
        self._target = target
        self._topics = topics
        self._analyser = analyser
        self.of_topic = lru_cache(None)(self._of_topic)
        self.named = lru_cache(2_000)(self._named)
        self.fits = cache(lambda rows: cache(partial(self._fit, rows)))
        """For the rows' class, a function from a term to its `DomainFit`, as a number."""
        self.of_class = lru_cache(None)(self._of_class)
        self._allowed = lru_cache(None)(self._with_parts)

    def family(self, iri: str | None) -> str | None:
        """The broadest class above one, short of the class of everything."""
        above = (
            (each for each in reversed(self._target.above(iri)) if not is_root(each)) if iri else ()
        )
        return next(iter(above), None)

    def _of_topic(self, topic: int) -> RowClass:
        line = self._topics.line(topic) if topic > THING else ()
        found = (iri for each in line for iri in self._classes_for(each))
        return RowClass(topic, next(found, None))

    def _classes_for(self, topic: int) -> Iterator[str]:
        known = self._topics.all[topic]
        yield from (iri for iri in known.iris if iri in self._target.vocabulary.terms)
        for name in () if self._target.prefix else (known.dbpedia, known.schema):
            yield from self._target.classes.get((squeezed(name),), ()) if squeezed(name) else ()

    def _of_class(self, iri: str) -> RowClass:
        """A class, with the topic that is nearest above it."""
        for above in self._target.above(iri):
            names = self._target.vocabulary.terms.get(above)
            for text in (split_iri(above)[1], *(names.labels if names else ())):
                topics = self._topics.called.get("".join(tokens(text)) or text, ())
                exact = [each for each in topics if above in self._topics.all[each].iris]
                for topic in () if is_root(above) else exact or topics:
                    if not self._target.prefix or exact:
                        return RowClass(topic, iri)
        return RowClass(UNTOLD, iri)

    def _named(self, caption: Caption) -> dict[str, tuple[float, str]]:
        """The classes that a caption names in the vocabulary's own words: how surely, and why."""
        senses = caption.noun.senses if caption.noun else ()
        found = match_classes(caption.key, caption.phrase, senses, self._target, self._analyser)
        sure = (each for each in found if each.score > _NAMED_FROM and not is_root(each.iri))
        return {each.iri: (each.score, each.evidence) for each in sure}

    def _fit(self, rows: str | None, iri: str) -> int:
        domains = self._target.vocabulary.terms[iri].domains
        if not domains or rows is None:
            return _UNKNOWN
        if not self._allowed(rows).isdisjoint(domains) or any(map(is_root, domains)):
            return _FITS
        return _BELOW if rows in self._target.wider(iri) else _DIFFERS

    def _with_parts(self, rows: str) -> frozenset[str]:
        above = self._target.above(rows)
        parts = (part for each in above for part in _PARTS.get(each, ()))
        return frozenset(above).union(*map(self._target.above, parts))


@lru_cache(20_000)
def class_words(classes: Iterable[str]) -> frozenset[str]:
    """The words in the names of some classes."""
    return frozenset(word for iri in classes for word in tokens(split_iri(iri)[1]))
