"""The compiled precedents, and the nearest to a heading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from ...data import FOLDER, word_list
from ..labels.affinity import Thesaurus
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm, form_of
from ..labels.qualifiers import plain_form
from .index import (
    Array,
    HeadingIndex,
    NearHeadings,
    numbered,
    spans,
    starts_of,
    unpacked,
)
from .spellings import bare_spelling
from .topics import UNTOLD, HeadingRoles, Topics

COMPILED = FOLDER / "precedents.npz"

_NO_ROWS = np.arange(0)
_SAME_CAPTION = 0.3
_WELL_KNOWN = 12
"""With so many precedents of its own that speak of schema.org, a heading needs no others."""
_NAMING_UNKNOWN = 0.3
"""How often a heading that no precedent has, nor ends as, names the rows."""
_NAMES_ROWS = 0.2
"""A word that names the rows so often, as "product" does, is a word for them."""


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The precedents that are nearest to a heading, with one entry of each array for each."""

    near: NearHeadings
    topics: Array
    meanings: Array
    kinds: Array
    groups: Array
    weights: Array
    """Less than 1 where a heading has many precedents, so that it does not drown the others."""


@cache
def shipped() -> dict[str, Array]:
    with np.load(COMPILED) as file:
        return dict(file)


class Precedents:
    """Each precedent is a row of some arrays: its heading, topic, meaning and kind of value."""

    def __init__(
        self,
        analyser: Analyser,
        thesaurus: Thesaurus,
        *,
        hidden: Array | None = None,
    ) -> None:
        """Fitting does without the `hidden` rows."""
        self._arrays = arrays = shipped()
        self._index = HeadingIndex(arrays, analyser, thesaurus)
        self._japanese = analyser.japanese
        self.topics = Topics(arrays, lru_cache(5_000)(self._roles))
        self.kinds = numbered(arrays["kinds"])
        self.meanings = unpacked(arrays["meanings"])
        """The terms of each meaning, as in "schema:director dcterms:creator"."""
        self._visible = np.ones(len(arrays["row_topics"]), bool) if hidden is None else ~hidden
        self.usual = lru_cache(5_000)(self._usual)
        self.is_well_known = lru_cache(5_000)(self._is_well_known)
        self.neighbours = lru_cache(5_000)(self._neighbours)
        self.like_tables = lru_cache(200)(self._like_tables)
        self._groups = lru_cache(20_000)(self._tables_with)
        self.exact = lru_cache(20_000)(self._exact)

    def heading(self, neighbours: Neighbours, place: int) -> str:
        """One neighbour's heading as it was written."""
        return self._texts[int(neighbours.near.headings[place])]

    def with_heading(self, key: str) -> tuple[Array, Array]:
        """The topic and the meaning of each precedent with exactly this key."""
        rows = self.exact(key)
        return self._arrays["row_topics"][rows], self._arrays["row_meanings"][rows]

    def usual_kind(self, key: str) -> str:
        """The kind of value that most precedents with this heading have, or ""."""
        kinds = self._arrays["row_kinds"][self.exact(key)]
        counts = np.bincount(kinds[kinds >= 0], minlength=1)
        is_usual = counts.max() > max(1, counts.sum() / 2)
        return list(self.kinds)[int(counts.argmax())] if is_usual else ""

    def usage(self, meanings: Sequence[int]) -> tuple[Array, Array]:
        """How many precedents of each topic, and of each kind of value, have these meanings."""
        order, starts = self._by_meaning
        rows = order[spans(starts, np.array(meanings, np.intp))]
        kinds = self._arrays["row_kinds"][rows]
        return (
            np.bincount(self._arrays["row_topics"][rows], minlength=len(self.topics)),
            np.bincount(kinds[kinds >= 0], minlength=len(self.kinds)),
        )

    def meanings_of_kind(self, kind: int) -> Array:
        """The meaning of each precedent whose values are of a kind."""
        found: Array = self._arrays["row_meanings"][
            self._visible & (self._arrays["row_kinds"] == kind)
        ]
        return found

    def _like_tables(self, keys: frozenset[str], captions: tuple[str, ...]) -> Array:
        """For each table among the precedents, how much it is like one with these headings."""
        groups = np.concatenate([self._groups(key) for key in keys])
        shared = np.bincount(groups, minlength=len(self._group_sizes))
        found = (shared > 1).nonzero()[0]
        likeness = np.zeros(len(shared))
        likeness[found] = (shared[found] - 1) / np.sqrt(len(keys) * self._group_sizes[found] + 4)
        for caption in captions:
            likeness[self._captioned.get(caption, [])] += _SAME_CAPTION
        return likeness

    def _tables_with(self, key: str) -> Array:
        groups = set(self._arrays["row_groups"][self.exact(key)].tolist())
        return np.array([each for each in groups if self._arrays["group_is_table"][each]], np.intp)

    @property
    def group_topics(self) -> Array:
        return self._arrays["group_topics"]

    @cached_property
    def topic_sizes(self) -> Array:
        """How many precedents each topic has."""
        return np.bincount(self._arrays["row_topics"][self._visible], minlength=len(self.topics))

    @cached_property
    def topic_tables(self) -> Array:
        """How many tables each topic has."""
        counted = self._arrays["group_is_table"] & (self._group_sizes > 0)
        return np.bincount(self.group_topics[counted], minlength=len(self.topics))

    @cached_property
    def name_kinds(self) -> Array:
        """`name_kinds[topic, kind]`: how many columns that name the rows have such values."""
        arrays = self._arrays
        rows = self._visible & self._is_name[arrays["row_meanings"]] & (arrays["row_kinds"] >= 0)
        counts = np.zeros((len(self.topics), len(self.kinds)))
        np.add.at(counts, (arrays["row_topics"][rows], arrays["row_kinds"][rows]), 1)
        return counts

    @cached_property
    def is_of_related(self) -> Array:
        """Whether each meaning is about a related thing."""
        return np.array(["/" in each for each in self.meanings])

    @cached_property
    def kind_shares(self) -> Array:
        """The share of all columns that have each kind of value."""
        kinds = self._arrays["row_kinds"]
        counts = np.bincount(kinds[kinds >= 0], minlength=len(self.kinds)) + 1
        return np.asarray(counts / counts.sum())

    @cached_property
    def _is_name(self) -> Array:
        return np.array([each.partition(" ")[0] == "schema:name" for each in self.meanings])

    @cached_property
    def _speaks_of_schema(self) -> Array:
        return np.array(["schema:" in each for each in self.meanings])

    @cached_property
    def _fuller_spellings(self) -> dict[str, str]:
        keys = unpacked(self._arrays["spellings"])
        return dict(zip(keys[::2], keys[1::2], strict=True))

    @cached_property
    def _texts(self) -> list[str]:
        return unpacked(self._arrays["texts"])

    @cached_property
    def _group_sizes(self) -> Array:
        groups = self._arrays["row_groups"][self._visible]
        return np.bincount(groups, minlength=len(self.group_topics))

    @cached_property
    def _captioned(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for group, caption in enumerate(unpacked(self._arrays["group_captions"])):
            if caption and self.group_topics[group] == UNTOLD:
                found.setdefault(caption, []).append(group)
        return found

    @cached_property
    def _by_meaning(self) -> tuple[Array, Array]:
        rows = np.flatnonzero(self._visible)
        meanings = self._arrays["row_meanings"][rows]
        counts = np.bincount(meanings, minlength=len(self.meanings))
        return rows[np.argsort(meanings, kind="stable")], starts_of(counts)

    def _exact(self, key: str) -> Array:
        if (heading := self._index.keys.get(key)) is None:
            return _NO_ROWS
        start, end = self._arrays["row_starts"][heading : heading + 2].tolist()
        return self._visible[start:end].nonzero()[0] + int(start)

    def _is_well_known(self, key: str) -> bool:
        meanings = self.with_heading(key)[1]
        return int(np.count_nonzero(self._speaks_of_schema[meanings])) >= _WELL_KNOWN

    def _roles(self, form: HeadingForm) -> HeadingRoles:
        """The share is by its own precedents, and one more like the longest known end of it."""
        ends = (end for _, end in form.splits() if len(self.exact(end)))
        share = _NAMING_UNKNOWN
        for key in (next(ends, ""), form.key):
            topics, meanings = self.with_heading(key)
            is_name = self._is_name[meanings]
            share = (int(np.count_nonzero(is_name)) + share) / (len(meanings) + 1)
        names, describes = (frozenset(topics[each].tolist()) for each in (is_name, ~is_name))
        return HeadingRoles(share, names, describes)

    def _usual(self, form: HeadingForm) -> HeadingForm:
        """A heading as some precedent has it, or else as it is."""
        if len(self.exact(form.key)):
            return form
        known = (key for key in self._rewordings(form) if len(self.exact(key)))
        key = next(known, None)
        return form if key is None else form_of(self._texts[self._index.keys[key]])

    def _rewordings(self, form: HeadingForm) -> Iterator[str]:
        key = (form := plain_form(form)).key
        yield key
        if not key.isascii():
            yield self._fuller_spellings.get(bare := bare_spelling(key), bare)
            yield (len(form.words) == 1 and self._japanese.headword(key)) or key
        for front, rest in form.splits():
            # "Product information" is not the product's name.
            if rest in word_list("neutral-endings"):
                is_of_rows = self.topics.roles(form_of(front)).naming_share >= _NAMES_ROWS
                yield key if is_of_rows else front

    def _neighbours(self, form: HeadingForm) -> Neighbours:
        form = self.usual(form)
        if self.is_well_known(form.key):
            near = NearHeadings(np.array([self._index.keys[form.key]]), *np.ones((6, 1)))
        else:
            near = self._index.nearest(form)
        starts, arrays = self._arrays["row_starts"], self._arrays
        rows = spans(starts, near.headings)
        places = np.arange(len(near.headings)).repeat(
            starts[near.headings + 1] - starts[near.headings]
        )
        visible = self._visible[rows]
        rows, places = rows[visible], places[visible]
        return Neighbours(
            NearHeadings(*(each[places] for each in near)),
            arrays["row_topics"][rows],
            arrays["row_meanings"][rows],
            arrays["row_kinds"][rows],
            arrays["row_groups"][rows],
            1 / np.sqrt(np.bincount(places)[places]),
        )
