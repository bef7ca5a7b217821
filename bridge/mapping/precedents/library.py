"""The compiled precedents, and the nearest to any heading."""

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
from ..runs import Array, Batched, Runs, grouped
from .index import HeadingIndex, NearHeadings, numbered, unpacked
from .spellings import bare_spelling
from .topics import UNTOLD, HeadingRoles, Topics

COMPILED = FOLDER / "precedents.npz"

_ROWS = ("row_topics", "row_meanings", "row_kinds", "row_groups")
_NOTHING_NEAR = np.zeros((len(NearHeadings._fields), 0))
_SAME_CAPTION = 0.3
_WELL_KNOWN = 12
"""With so many precedents of its own that speak of schema.org, a heading needs no others."""
_NAMING_UNKNOWN = 0.3
"""How often a heading that no precedent has, nor ends as, names the rows."""
_NAMES_ROWS = 0.2
"""A word that names the rows so often, as "product" does, is a word for them."""


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The precedents that are nearest to some headings, with one entry of each array for each."""

    runs: Runs
    """Which are whose."""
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
        self._arrays = arrays = shipped() if hidden is None else _without(hidden, shipped())
        self._index = HeadingIndex(arrays, analyser, thesaurus)
        self._japanese = analyser.japanese
        self._by_heading = Runs(np.append(arrays["row_counts"], 0))
        """The last run is for a heading that no precedent has."""
        self.topics = Topics(arrays, lru_cache(5_000)(self._roles))
        self.kinds = numbered(arrays["kinds"])
        self.meanings = unpacked(arrays["meanings"])
        """The terms of each meaning, as in "schema:director dcterms:creator"."""
        self.usual = lru_cache(5_000)(self._usual)
        self._nearest = Batched(self._nearest_headings, 5_000)

    def heading(self, number: int) -> str:
        """A heading as it was written."""
        return self._texts[number]

    def has(self, key: str) -> bool:
        """Whether any precedent has exactly this key."""
        return key in self._index.keys and bool(self._by_heading.lengths[self._index.keys[key]])

    def is_well_known(self, key: str) -> bool:
        return bool(self._are_well_known[self._index.keys.get(key, -1)])

    def with_heading(self, key: str) -> tuple[Array, Array]:
        """The topic and the meaning of each precedent with exactly this key."""
        rows = self._rows(key)
        return self._arrays["row_topics"][rows], self._arrays["row_meanings"][rows]

    def neighbours(self, forms: Sequence[HeadingForm]) -> Neighbours:
        """The precedents that are nearest to each heading."""
        found = self._nearest([*map(self.usual, forms)])
        headings, *measures = np.concatenate([_NOTHING_NEAR, *found], axis=1)
        near = NearHeadings(headings.astype(np.intp), *measures)
        return self._neighbours(Runs([each.shape[1] for each in found]), near)

    def namesakes(self, keys: Sequence[str]) -> Neighbours:
        """The precedents that have exactly each key."""
        near = NearHeadings(self._numbers(keys), *np.ones((6, len(keys))))
        return self._neighbours(Runs([1] * len(keys)), near)

    def usual_kind(self, key: str) -> str:
        """The kind of value that most precedents with this heading have, or ""."""
        kinds = self._arrays["row_kinds"][self._rows(key)]
        counts = np.bincount(kinds[kinds >= 0], minlength=1)
        is_usual = counts.max() > max(1, counts.sum() / 2)
        return list(self.kinds)[int(counts.argmax())] if is_usual else ""

    @property
    def all(self) -> tuple[Array, Array, Array]:
        """Every precedent's topic, meaning, and kind of value or else -1."""
        return self._arrays["row_topics"], self._arrays["row_meanings"], self._arrays["row_kinds"]

    def like_tables(
        self, tables: Sequence[frozenset[str]], captions: Sequence[Sequence[str]] = ()
    ) -> Array:
        """`[table, group]`: how much each of the precedents' tables is like one with such keys."""
        sizes, keys = self._group_sizes, Runs([*map(len, tables)])
        uses, rows = self._by_heading.taken(self._numbers([key for t in tables for key in t]))
        groups = self._arrays["row_groups"][rows]
        once = grouped(uses.owners, groups)[0]
        once = once[self._arrays["group_is_table"][groups[once]]]
        pairs = np.sort(keys.owners[uses.owners[once]] * len(sizes) + groups[once])
        firsts, stretches = grouped(pairs)
        table, group = np.divmod(pairs[firsts], len(sizes))
        likeness = np.zeros((len(tables), len(sizes)), np.float32)
        shared = np.bincount(stretches) - 1
        likeness[table, group] = shared / np.sqrt(keys.lengths[table] * sizes[group] + 4)
        for row, own in zip(likeness, captions, strict=False):
            for same in filter(None, map(self._captioned.get, own)):
                row[same] += _SAME_CAPTION
        return likeness

    @property
    def group_topics(self) -> Array:
        return self._arrays["group_topics"]

    @cached_property
    def topic_sizes(self) -> Array:
        """How many precedents each topic has."""
        return np.bincount(self._arrays["row_topics"], minlength=len(self.topics))

    @cached_property
    def topic_tables(self) -> Array:
        """How many tables each topic has."""
        counted = self._arrays["group_is_table"] & (self._group_sizes > 0)
        return np.bincount(self.group_topics[counted], minlength=len(self.topics))

    @cached_property
    def name_kinds(self) -> Array:
        """`name_kinds[topic, kind]`: how many columns that name the rows have such values."""
        arrays = self._arrays
        rows = self._is_name[arrays["row_meanings"]] & (arrays["row_kinds"] >= 0)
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
    def _are_well_known(self) -> Array:
        speaks = np.array(["schema:" in each for each in self.meanings])
        return self._by_heading.sums(speaks[self._arrays["row_meanings"]]) >= _WELL_KNOWN

    @cached_property
    def _fuller_spellings(self) -> dict[str, str]:
        keys = unpacked(self._arrays["spellings"])
        return dict(zip(keys[::2], keys[1::2], strict=True))

    @cached_property
    def _texts(self) -> list[str]:
        return unpacked(self._arrays["texts"])

    @cached_property
    def _group_sizes(self) -> Array:
        return np.bincount(self._arrays["row_groups"], minlength=len(self.group_topics))

    @cached_property
    def _captioned(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for group, caption in enumerate(unpacked(self._arrays["group_captions"])):
            if caption and self.group_topics[group] == UNTOLD:
                found.setdefault(caption, []).append(group)
        return found

    def _numbers(self, keys: Sequence[str]) -> Array:
        return np.array([self._index.keys.get(key, -1) for key in keys], np.intp)

    def _rows(self, key: str) -> slice:
        heading = self._index.keys.get(key, -1)
        start = self._by_heading.starts[heading]
        return slice(start, start + self._by_heading.lengths[heading])

    def _roles(self, form: HeadingForm) -> HeadingRoles:
        """The share is by its own precedents, and one more like the longest known end of it."""
        ends = (end for _, end in form.splits() if self.has(end))
        share = _NAMING_UNKNOWN
        for key in (next(ends, ""), form.key):
            topics, meanings = self.with_heading(key)
            is_name = self._is_name[meanings]
            share = (int(np.count_nonzero(is_name)) + share) / (len(meanings) + 1)
        names, describes = (frozenset(topics[each].tolist()) for each in (is_name, ~is_name))
        return HeadingRoles(share, names, describes)

    def _usual(self, form: HeadingForm) -> HeadingForm:
        """A heading as some precedent has it, or else as it is."""
        if self.has(form.key):
            return form
        known = (key for key in self._rewordings(form) if self.has(key))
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

    def _nearest_headings(self, forms: Sequence[HeadingForm]) -> list[Array]:
        sought = [form for form in forms if not self.is_well_known(form.key)]
        found = dict(zip(sought, self._index.nearest(sought), strict=True))
        return [
            found[form] if form in found else np.array([[self._index.keys[form.key]], *[[1.0]] * 6])
            for form in forms
        ]

    def _neighbours(self, asked: Runs, near: NearHeadings) -> Neighbours:
        runs, rows = self._by_heading.taken(near.headings)
        topics, meanings, kinds, groups = (self._arrays[name][rows] for name in _ROWS)
        return Neighbours(
            Runs(asked.sums(runs.lengths)),
            NearHeadings(*map(runs.spread, near)),
            topics.astype(np.intp),
            meanings.astype(np.intp),
            kinds,
            groups.astype(np.intp),
            1 / np.sqrt(runs.spread(runs.lengths)),
        )


def _without(hidden: Array, arrays: dict[str, Array]) -> dict[str, Array]:
    counts = Runs(arrays["row_counts"]).sums(~hidden).astype(np.int32)
    return arrays | {name: arrays[name][~hidden] for name in _ROWS} | {"row_counts": counts}
