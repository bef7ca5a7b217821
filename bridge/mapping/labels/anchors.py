"""The table of anchors in `data/anchors.toml`, which explains its fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...data import knowledge
from ...extract.rdf.terms import expand
from .analyser import Analyser
from .english import tokens

Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Anchor:
    """An everyday meaning, with its terms, its other names and its synsets."""

    key: str
    terms: tuple[str, ...]
    names: tuple[Words, ...]
    narrower: tuple[Words, ...]
    near: tuple[Words, ...]
    synsets: tuple[str, ...]
    rows: tuple[str, ...]
    kind: str
    open: bool
    special: bool


class Anchorage(NamedTuple):
    """An anchor that lies above a synset, and how far above."""

    anchor: Anchor
    synset: str
    distance: int


class Anchors:
    """All the anchors, by name and by synset."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self.all = [self._anchor(key, row) for key, row in knowledge("anchors").items()]

    @cached_property
    def by_name(self) -> dict[Words, list[Anchor]]:
        """The anchors that have each name, or have it as a narrower one."""
        found: dict[Words, list[Anchor]] = {}
        for anchor in self.all:
            for name in anchor.names + (() if anchor.special else anchor.narrower):
                found.setdefault(name, []).append(anchor)
        return found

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
        def names(field: str) -> tuple[Words, ...]:
            given = filter(None, row.get(field, "").split(","))
            return tuple(self._analyser.english.name(tokens(name)) for name in given)

        return Anchor(
            key,
            tuple(map(expand, row.get("terms", "").split())),
            names("names"),
            names("narrower"),
            names("near"),
            tuple(self._analyser.lexicon.ids(row.get("synsets", ""))),
            tuple(row.get("rows", "").split()),
            row.get("kind", ""),
            bool(row.get("open")),
            bool(row.get("special")),
        )
