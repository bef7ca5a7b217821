"""The diagram of a `jp:` ontology: each class under what it is a kind of, with its properties."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..extract.rdf.terms import DC, KH, PWN30, RDFS, SCHEMA, SKOS, term_name
from ..lexicon.vocabulary import split_iri
from .rendering import render

CARD_WIDTH = 460
LINE = 20
_HEAD = 132
"""The height of a card's superclasses, arrows and title."""
_GAP = 20
_ACROSS = 2
_DOMAIN = SCHEMA + "domainIncludes"

_Facts = dict[str, dict[str, list[str]]]


class PropertyLine(NamedTuple):
    """One heading of a class."""

    label: str
    term: str
    sense: str
    definition: str


@dataclass(frozen=True)
class ClassCard:
    """One class. `x` and `y` are its top left corner."""

    label: str
    reading: str
    definition: str
    above: Sequence[tuple[str, bool]]
    """The name of each superclass, and whether it is a synset."""
    lines: Sequence[PropertyLine]
    x: int
    y: int

    @property
    def bottom(self) -> int:
        return self.y + _HEAD + LINE * len(self.lines) + LINE // 2


class Diagram:
    """A picture of an ontology's classes. A notebook shows it, and `svg` is its text.

    Args:
        triples: The ontology, such as the graph that `kakehashi.ontology(sources=...)` returns.
    """

    def __init__(self, triples: Iterable[Sequence[Any]]) -> None:
        self._facts: _Facts = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in (map(_text, triple) for triple in triples):
            self._facts[subject][predicate].append(value)
        self.cards = list(self._cards())

    @property
    def svg(self) -> str:
        width = max((card.x for card in self.cards), default=0) + CARD_WIDTH + 1
        height = max((card.bottom for card in self.cards), default=LINE) + 1
        sizes = {"width": width, "height": height, "card_width": CARD_WIDTH, "line": LINE}
        return render(__package__, "diagram.svg", cards=self.cards, head=_HEAD, **sizes)

    def _repr_html_(self) -> str:
        return f'<div style="overflow-x: auto">{self.svg}</div>'

    def _cards(self) -> Iterator[ClassCard]:
        members: dict[str, list[str]] = defaultdict(list)
        for subject, said in sorted(self._facts.items()):
            for kind in said[_DOMAIN]:
                members[kind].append(subject)
        tops = [1] * _ACROSS
        for kind, properties in sorted(members.items(), key=lambda pair: (-len(pair[1]), pair[0])):
            column, parents = tops.index(min(tops)), sorted(self._facts[kind][RDFS + "subClassOf"])
            card = ClassCard(
                self._label(kind),
                self._first(kind, KH + "reading"),
                self._definition(kind),
                [(self._name(each), each.startswith(PWN30)) for each in parents[:2]],
                list(self._lines(properties)),
                1 + column * (CARD_WIDTH + _GAP),
                tops[column],
            )
            tops[column] = card.bottom + _GAP
            yield card

    def _lines(self, properties: Sequence[str]) -> Iterator[PropertyLine]:
        """A line for each word. The properties for its readings only lend it their terms."""
        parents = {each: self._facts[each][RDFS + "subPropertyOf"] for each in properties}
        for word in (each for each in properties if parents.keys().isdisjoint(parents[each])):
            readings = [word, *(each for each in properties if word in parents[each])]
            terms = {term for each in readings for term in parents[each]} - {word}
            # schema.org's term is the narrower where there is also one of Dublin Core.
            best = min(terms, key=lambda iri: (not iri.startswith(SCHEMA), iri), default="")
            senses = (each for each in self._facts[word][DC + "relation"] if each.startswith(PWN30))
            yield PropertyLine(
                self._label(word),
                self._name(best),
                self._name(min(senses, default="")),
                self._definition(word),
            )

    def _name(self, iri: str) -> str:
        if iri.startswith(PWN30):
            return self._label(iri).partition(", ")[0]
        return split_iri(iri)[1] if term_name(iri) == iri else term_name(iri)

    def _label(self, iri: str) -> str:
        return self._first(iri, RDFS + "label") or split_iri(iri)[1]

    def _definition(self, iri: str) -> str:
        return self._first(iri, SKOS + "definition")

    def _first(self, subject: str, predicate: str) -> str:
        return min(self._facts[subject][predicate], default="")


def _text(term: Any) -> str:
    """rdflib's terms are strings, and pyoxigraph's have a value."""
    return str(term if isinstance(term, str) else term.value)
