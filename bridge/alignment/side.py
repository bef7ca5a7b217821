"""One vocabulary, made ready to compare: its terms' words, and who neighbours whom."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..mapping.labels.phrases import Slot, importance
from ..names.folding import letters
from ..names.parsing import ParsedName, parse_name
from ..names.rarity import Rarity
from .model import READ, Terminology
from .wordings import WordReader, without_asides

Places = Sequence[Sequence[int]]
"""For each term, the places of some others."""

_ANGLES = str.maketrans("<>〈〉《》＜＞", "()" * 4)
"""Some thesauri put their qualifiers in these."""
_MOST_ANCESTORS = 60


class Side:
    """A terminology with its wordings, its words' weights, and its structure by place."""

    def __init__(self, terminology: Terminology, reader: WordReader) -> None:
        self.terminology = terminology
        self.entities = entities = terminology.entities
        self.wordings = reader.wordings(entities)
        self.words = [
            list(dict.fromkeys(w for x in each for w in x.words)) for each in self.wordings
        ]
        rarity = Rarity([word.text for word in words] for words in self.words)
        self.weights: dict[Slot, float] = {
            word: importance(word.word) * rarity[word.text]
            for words in self.words
            for word in words
        }
        """How much a word says: the fewer terms have it, the more."""
        self.foreign = [
            {
                (name.language, without_asides(name.text))
                for name in entity.names
                if name.language not in READ
            }
            for entity in entities
        ]
        self.parents = self._placed(entity.parents for entity in entities)
        self.domains = self._placed(entity.domains for entity in entities)
        self.ranges = self._placed(entity.ranges for entity in entities)
        self.related = self._placed(entity.related for entity in entities)
        self.children = _turned(self.parents)
        self.properties = _turned(self.domains)
        self.uses = _turned(self.ranges)
        self.relating = _turned(self.related)

    def __len__(self) -> int:
        return len(self.entities)

    @cached_property
    def labels(self) -> list[list[ParsedName]]:
        """Each term's labels in English and Japanese."""
        return [
            [
                parse_name(n.text.translate(_ANGLES))
                for n in entity.names
                if n.weight == 1 and n.language in READ
            ]
            for entity in self.entities
        ]

    @cached_property
    def ancestors(self) -> Places:
        """All that lies above each term, nearest first."""
        found = []
        for place, parents in enumerate(self.parents):
            above = list(parents)
            for each in above:
                if len(above) < _MOST_ANCESTORS:
                    above += [p for p in self.parents[each] if p != place and p not in above]
            found.append(above)
        return found

    @cached_property
    def twins(self) -> Places:
        """For each term, those that nothing tells from it. A thesaurus that was merged from
        others may hold one concept several times."""
        groups: dict[object, list[int]] = defaultdict(list)
        found = []
        for place, entity in enumerate(self.entities):
            key = letters(entity.label), *entity.parents, *entity.definitions
            found.append(groups[key] if entity.kind == "concept" else [])
            found[-1].append(place)
        return found

    @cached_property
    def senses(self) -> list[set[str]]:
        """The synsets that each term's names may mean as a whole."""
        return [
            {sense.synset for x in each if len(x.words) == 1 for sense in x.words[0].senses[:4]}
            for each in self.wordings
        ]

    @cached_property
    def surroundings(self) -> list[set[Slot]]:
        """The words of the terms around each term, which its own name may take for granted."""
        return [
            {word for other in (*above[:3], *domains, *ranges) for word in self.words[other]}
            for above, domains, ranges in zip(
                self.ancestors, self.domains, self.ranges, strict=True
            )
        ]

    def _placed(self, iris: Iterable[Sequence[str]]) -> Places:
        places = self.terminology.places
        return [[places[iri] for iri in each if iri in places] for each in iris]


def _turned(relation: Places) -> Places:
    found: dict[int, list[int]] = defaultdict(list)
    for place, others in enumerate(relation):
        for other in others:
            found[other].append(place)
    return [found.get(place, []) for place in range(len(relation))]
