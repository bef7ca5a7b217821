"""The `jp:` ontology: Japanese words with their readings, WordNet senses and axioms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pyoxigraph import Literal

from ...extract.errors import UsageError
from ...extract.model import log
from ...extract.options import DEFAULTS, Options
from ...extract.rdf.names import label_iri, language, local_name
from ...extract.rdf.terms import (
    KH,
    LABEL,
    PREFIXES,
    PWN30,
    RDFS,
    SKOS,
    Triple,
)
from ...output.progress import progress
from ..labels.phrases import SenseGuess
from ..model import RELATE, Question, Reading
from ..ranking.stages import RankingStages
from .document import RELATION, SUB, Axioms
from .publication import Publication

if TYPE_CHECKING:
    from ...extract.sources.loading import Input

__all__ = ["KH", "build_ontology", "describe_words", "labels_of", "links_of", "prefixes"]

_UNNAMED = Publication()
_SOURCES = {
    "precedent": ("tableSense",),
    "gloss": ("edictSense",),
    "wnja": ("wnjaSense",),
    "both": ("edictSense", "wnjaSense"),
    "gloss head": ("broaderSense",),
    "compound head": ("headSense",),
    "reviewed": ("reviewedSense",),
}
_COMMENTS = {
    "tableSense": "The sense that the word has as a heading.",
    "edictSense": "A sense of one of the word's EDICT translations, chosen by Kakehashi.",
    "wnjaSense": "A sense that the Japanese WordNet lists for the word.",
    "broaderSense": "A sense of the last noun in an EDICT translation, so a broader one.",
    "headSense": "A sense of the compound's head, so a broader one.",
    "reviewedSense": "A sense that a mapping file accepts.",
    "reading": "How the word is read, in kana.",
    "head": "The part of a compound that says what kind of thing it is.",
}


def labels_of(source: Input, options: Options) -> list[str]:
    """A document's Japanese labels."""
    from ...extract.reader import read
    from ...extract.sources.loading import load

    labels = (field.label for field in read(load(source, options), options).fields)
    return [label.text for label in labels if label.iri.value.startswith(options.jp_namespace)]


def prefixes(options: Options, publication: Publication = _UNNAMED) -> dict[str, str]:
    return PREFIXES | {"jp": options.jp_namespace, "sense": publication.sense_namespace}


def build_ontology(
    words: Iterable[str],
    mapper: RankingStages,
    options: Options = DEFAULTS,
    *,
    everything: bool = False,
    publication: Publication = _UNNAMED,
) -> Iterator[Triple]:
    """The header, then the words in order, with every noun of the lexicon if `everything`."""
    chosen = sorted(set(words))
    if foreign := [word for word in chosen if language(word) != "ja" or not local_name(word)]:
        raise UsageError(f"{foreign[0]!r} has no kana or kanji, so it is no jp: term; try `map`")
    yield from publication.header(options.jp_namespace, mapper.lexicon)
    yield from publication.declared(_body(chosen, mapper, options, everything))


def _body(
    chosen: list[str], mapper: RankingStages, options: Options, everything: bool
) -> Iterator[Triple]:
    yield from _own_properties()
    writer = _Writer(mapper, options)
    for word in chosen:
        triples = list(writer.describe(word))
        if all(predicate != RELATION for _, predicate, _ in triples):
            log.warning("“%s” has no link to WordNet", word)
        yield from triples
    if everything:
        for word in progress(sorted(set(mapper.lexicon.headwords()) - {*chosen}), "words"):
            entry = mapper.analyser.japanese.entry(word)
            if entry and entry.is_noun and language(word) == "ja":
                yield from writer.describe(word, in_bulk=True)


def describe_words(
    words: Iterable[str], mapper: RankingStages, options: Options
) -> Iterator[Triple]:
    """What the ontology says of each word, without its header."""
    writer = _Writer(mapper, options)
    return (triple for word in words for triple in writer.describe(word))


def links_of(word: str, mapper: RankingStages) -> list[SenseGuess]:
    """A word's sense in tables, or else its likely ones and all that the Japanese WordNet lists."""
    japanese = mapper.analyser.japanese
    entry = japanese.entry(word)
    listed = japanese.senses(entry) if entry else ()
    if usual := mapper.chooser.finder.usual_sense(word):
        same = [sense for sense in listed if sense.synset == usual and sense.source != "gloss head"]
        return [*same, SenseGuess(usual, 1, "precedent")]
    if not listed:
        choice = mapper.chooser.unaided(mapper.analyser.analyse(word))
        likely = (sense for sense in choice.senses[:1] if sense.chance >= RELATE)
        return [each._replace(source="compound head") if choice.head else each for each in likely]
    return [
        sense
        for place, sense in enumerate(listed)
        if not place or sense.chance >= RELATE or sense.source in ("both", "wnja")
    ]


class _Writer:
    """Describes words one at a time, and writes each shared axiom once."""

    def __init__(self, mapper: RankingStages, options: Options) -> None:
        self._mapper = mapper
        self._options = options
        self._axioms = Axioms(mapper, options)

    def describe(self, word: str, *, in_bulk: bool = False) -> Iterator[Triple]:
        japanese = self._mapper.analyser.japanese
        term = label_iri(word, options=self._options)
        yield term, LABEL, Literal(word, language="ja")
        headword = word if in_bulk else japanese.headword(self._mapper.analyser.analyse(word).text)
        entry = japanese.entry(headword) if headword else None
        for variant in entry.variants if entry else ():
            yield term, SKOS("altLabel"), Literal(variant, language="ja")
        parts = japanese.constituents(word)
        for reading in entry.readings if entry else filter(None, [japanese.reading(parts)]):
            yield term, KH("reading"), Literal(reading, language="ja-hrkt")
        if len(parts) > 1:
            head = label_iri(parts[-1], options=self._options)
            yield term, KH("head"), head
            yield head, LABEL, Literal(parts[-1], language="ja")
        senses = self._reviewed(word, links_of(word, self._mapper))
        for sense in senses:
            yield from (
                (term, KH(name), PWN30(sense.synset)) for name in _SOURCES.get(sense.source, ())
            )
            reading_of = Reading(PWN30 + sense.synset, sense.synset, sense.chance)
            self._axioms.add_synset(term, reading_of, sense.glosses)
        if not in_bulk or self._may_be_heading(word, senses):
            mapping = self._mapper.map(Question(word), top=1)
            for each in mapping.terms:
                self._axioms.add_term(term, mapping, each)
        yield from self._axioms.drained()

    def _reviewed(self, word: str, senses: list[SenseGuess]) -> list[SenseGuess]:
        verdict = self._mapper.review.verdict(Question(word), "")
        if verdict.synsets:
            return [SenseGuess(each.id, 1, "reviewed") for each in verdict.synsets]
        return [sense for sense in senses if PWN30 + sense.synset not in verdict.rejected]

    def _may_be_heading(self, word: str, senses: list[SenseGuess]) -> bool:
        """Ranking terms for every word would take ten minutes, and most words have none."""
        mapper = self._mapper
        entry = mapper.analyser.japanese.entry(word)
        glosses = entry.senses[0].glosses[:3] if entry and entry.senses else ()
        above = mapper.anchors.above(senses[0].synset) if senses else None
        is_anchored = above and not above.distance and senses[0].source in ("both", "gloss", "wnja")
        return bool(is_anchored) or mapper.may_be_heading(word, glosses)


def _own_properties() -> Iterator[Triple]:
    for key, comment in _COMMENTS.items():
        yield KH(key), RDFS("comment"), Literal(comment, language="en")
        if key.endswith("Sense"):
            yield KH(key), SUB["property"], RELATION
