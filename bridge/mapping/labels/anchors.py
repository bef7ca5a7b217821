"""The table of anchors in `data/anchors.toml`, which explains its fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...data import knowledge
from ...extract.rdf.terms import expand
from .analyser import Analyser


@dataclass(frozen=True, eq=False)
class Anchor:
    """An everyday meaning, with its terms and its synsets."""

    key: str
    terms: tuple[str, ...]
    synsets: tuple[str, ...]
    kind: str


class Anchorage(NamedTuple):
    """An anchor that lies above a synset, and how far above."""

    anchor: Anchor
    synset: str
    distance: int


class Anchors:
    """All the anchors, by synset."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self.all = [self._anchor(key, row) for key, row in knowledge("anchors").items()]

    @cached_property
    def _by_synset(self) -> dict[str, Anchor]:
        return {synset: anchor for anchor in self.all for synset in anchor.synsets}

    def above(self, synset: str) -> Anchorage | None:
        """The nearest anchor at or above a synset."""
        for above, distance in self._analyser.lexicon.ancestors(synset).items():
            if above in self._by_synset:
                return Anchorage(self._by_synset[above], above, distance)
        return None

    def _anchor(self, key: str, row: Mapping[str, str]) -> Anchor:
        terms = tuple(map(expand, row.get("terms", "").split()))
        synsets = tuple(self._analyser.lexicon.ids(row.get("synsets", "")))
        return Anchor(key, terms, synsets, row.get("kind", ""))
