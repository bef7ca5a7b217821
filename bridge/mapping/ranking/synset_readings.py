"""From a label's ranked senses to its readings in WordNet."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...extract.rdf.terms import PWN30
from ...lexicon import Lexicon
from ..decided import Verdict, overruled
from ..labels.phrases import Analysis
from ..model import RELATE_SENSE, Reading
from .senses import SenseChooser, SenseRanking

_DENOTED, _DENOTED_FROM = 3, 0.6
"""The most synsets that values may be instances of, and their least share of the best score."""


class SynsetReadings(NamedTuple):
    """The fields of a `Mapping` that are about WordNet."""

    synsets: tuple[Reading, ...] = ()
    hypernyms: tuple[Reading, ...] = ()
    glosses: tuple[str, ...] = ()
    head: str = ""
    denotes: tuple[str, ...] = ()


class SynsetWriter:
    """Gives senses their links, their evidence and their definitions."""

    def __init__(self, lexicon: Lexicon, chooser: SenseChooser) -> None:
        self._lexicon = lexicon
        self._chooser = chooser
        self._hypernyms = lru_cache(10_000)(self._line_above)

    def readings(
        self, analysis: Analysis, choice: SenseRanking, verdict: Verdict, top: int
    ) -> SynsetReadings:
        define, decided = self._lexicon.definition, verdict.synsets
        decided = decided and tuple(replace(each, definition=define(each.id)) for each in decided)
        synsets = overruled(decided, self._guessed(choice, verdict.rejected, top))
        denotes = self._denotes(analysis, synsets)
        if not synsets:
            return SynsetReadings(denotes=denotes)
        first = synsets[0].id
        glosses = next((each.glosses for each in choice.senses if each.synset == first), ())
        glosses = glosses or tuple(self._lexicon.synset(first).lemmas[:1])
        return SynsetReadings(
            tuple(synsets[:top]), self._hypernyms(first), glosses, choice.head, denotes
        )

    def _guessed(self, choice: SenseRanking, rejected: frozenset[str], top: int) -> list[Reading]:
        senses = [sense for sense in choice.senses if PWN30 + sense.synset not in rejected]
        return [
            Reading(
                PWN30 + sense.synset,
                ", ".join(self._lexicon.synset(sense.synset).lemmas[:3]),
                round(sense.chance, 3),
                "relation" if place == 0 and sense.chance >= RELATE_SENSE else "none",
                self._chooser.evidence(choice, sense),
                definition=self._lexicon.definition(sense.synset),
            )
            for place, sense in enumerate(senses[:top])
        ]

    def _line_above(self, key: str) -> tuple[Reading, ...]:
        for parent in map(self._lexicon.synset, self._lexicon.synset(key).hypernyms[:1]):
            above = Reading(parent.iri, ", ".join(parent.lemmas[:3]), 1)
            return above, *self._hypernyms(above.id)
        return ()

    def _denotes(self, analysis: Analysis, synsets: Sequence[Reading]) -> tuple[str, ...]:
        if (named := self._chooser.named(analysis)) and not (synsets and synsets[0].reviewed):
            scored = [(sense.synset, sense.chance) for sense in named.senses[:_DENOTED]]
        else:
            scored = [(reading.id, reading.score) for reading in synsets[:_DENOTED]]
        return tuple(key for key, score in scored if score >= _DENOTED_FROM * scored[0][1])
