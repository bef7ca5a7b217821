"""The evidence that a table's rows are of each topic, before any column's term is chosen."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..labels.forms import HeadingForm
from ..precedents.index import Array
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS, THING, UNTOLD, Kinship
from .captions import CaptionReader, Named
from .table import TableContext

_SHORTLIST = 32
_text = attrgetter("text")
_SIGN_WEIGHTS = np.array([1, 1, 1, 0.5, 1, 0.3, 1, 1])
_UNHEARD_OF = 2e-5
"""The chance of a heading that no precedent of a topic has."""
_VALUES_UNTOLD, _OTHER_VALUES, _OF_RELATED = 0.85, 0.7, 0.6
"""What a precedent counts for with no values, with unlike ones, and about a related thing."""
_INHERITED = {
    Kinship.SAME: 1,
    Kinship.ABOVE: 0.92,
    Kinship.GENERAL: 0.92,
    Kinship.BELOW: 0.4,
    Kinship.COUSIN: 0.25,
}
"""How well a precedent explains a column, by how its rows are related to the table's."""


class TopicFeatures(NamedTuple):
    """One number for each topic in each field. "Own" leaves out the topics above and below."""

    explained: Array | float
    """How well its precedents explain the headings, on average."""
    telling_explained: Array | float
    """The same, where a heading that few topics have counts for more."""
    telling_total: Array | float
    telling_own: Array | float
    behind_best_explained: Array | float
    likelihood: Array | float
    """How much likelier the headings are for this topic than for any table."""
    behind_best_likelihood: Array | float
    like_table_own: Array | float
    like_table_above: Array | float
    like_table_below: Array | float
    caption_own: Array | float
    caption_above: Array | float
    caption_below: Array | float
    caption_names_any: Array | float
    title_own: Array | float
    title_above: Array | float
    heading_names_own: Array | float
    heading_names_above: Array | float
    first_names_own: Array | float
    first_names_above: Array | float
    first_names_any: Array | float
    headings_mention_own: Array | float
    headings_mention_above: Array | float
    names_end_own: Array | float
    names_end_above: Array | float
    names_end_below: Array | float
    names_are_own: Array | float
    names_are_above: Array | float
    names_are_below: Array | float
    names_look_usual: Array | float
    first_repeats: Array | float
    tables: Array | float
    precedents: Array | float
    depth: Array | float
    has_subtopics: Array | float
    is_statistics: Array | float
    is_thing: Array | float
    numeric_share: Array | float
    has_names: Array | float
    columns: Array | float
    one_label: Array | float


class _Signs(NamedTuple):
    """The things that can name a topic outright."""

    like_table: Array
    caption: Array
    title: Array
    heading_names: Array
    first_names: Array
    mentions: Array
    names_end: Array
    names_are: Array


class TopicEvidence:
    """Measures a table against every topic of the precedents."""

    def __init__(self, precedents: Precedents, captions: CaptionReader) -> None:
        self._precedents = precedents
        self._captions = captions
        kinship = precedents.topics.kinship
        self._above = kinship == Kinship.ABOVE
        self._below = self._above.T.copy()
        self._depths, self._subtopics = self._above.sum(axis=1), self._above.sum(axis=0)
        self._inherited = np.array([_INHERITED.get(k, 0) for k in Kinship], np.float32)[kinship.T]
        self._names_look = lru_cache(None)(self._look_of_names)
        self._heading = lru_cache(5_000)(self._of_heading)

    def shortlist(self, table: TableContext) -> tuple[Array, TopicFeatures]:
        """The topics that are worth scoring, and their features."""
        precedents, table = self._precedents, table.without_twins
        forms = list({form.key: form for form in sorted(table.forms, key=_text)}.values())
        asked = {column.form: column.values.kind for column in table.columns}
        names = None if table.names is None else table.columns[table.names].values
        known = [
            each for form in forms if (each := self._heading(form, asked.get(form))) is not None
        ]
        sums = np.sum(known, axis=0) if known else np.zeros((5, len(precedents.topics)))
        explained, total, own, likelihood, possible = sums
        likelihood = likelihood / math.sqrt(len(forms))
        tables = precedents.like_tables(table.keys, ())
        found = tables.nonzero()[0]
        look = self._names_look(names.kind if names else "")
        signs = self._signs(table, forms)
        np.maximum.at(signs[0], precedents.group_topics[found], tables[found])
        telling = total / (possible[0] + 0.2)
        rough = (
            2 * telling
            + own / (1 + own.max())
            + look.clip(min=0)
            + _SIGN_WEIGHTS @ signs
            + self._standing
        )
        topics = np.sort(np.argpartition(-rough, _SHORTLIST)[:_SHORTLIST])
        topics = self._allowed(topics, table) if len(forms) == 1 else topics
        marked = np.flatnonzero(signs.any(axis=0))
        above, below = (
            _Signs(*(signs[:, marked, None] * related[marked][:, topics]).max(axis=1, initial=0))
            for related in (self._below, self._above)
        )
        direct, best = _Signs(*signs[:, topics]), _Signs(*signs.max(axis=1))
        numeric = [c.values.sort in ("number", "date") for c in table.columns if c.values.kind]
        return topics, TopicFeatures(
            explained=explained[topics] / len(forms),
            telling_explained=telling[topics],
            telling_total=np.log1p(total[topics]),
            telling_own=np.log1p(own[topics]),
            behind_best_explained=np.log1p(total.max() - total[topics]),
            likelihood=likelihood[topics],
            behind_best_likelihood=np.log1p(likelihood.max() - likelihood[topics]),
            like_table_own=direct.like_table,
            like_table_above=above.like_table,
            like_table_below=below.like_table,
            caption_own=direct.caption,
            caption_above=above.caption,
            caption_below=below.caption,
            caption_names_any=best.caption,
            title_own=direct.title,
            title_above=above.title,
            heading_names_own=direct.heading_names,
            heading_names_above=above.heading_names,
            first_names_own=direct.first_names,
            first_names_above=above.first_names,
            first_names_any=best.first_names,
            headings_mention_own=direct.mentions,
            headings_mention_above=above.mentions,
            names_end_own=direct.names_end,
            names_end_above=above.names_end,
            names_end_below=below.names_end,
            names_are_own=direct.names_are,
            names_are_above=above.names_are,
            names_are_below=below.names_are,
            names_look_usual=look[topics],
            first_repeats=not names and any(column.values.repeats for column in table.columns),
            tables=np.log1p(precedents.topic_tables[topics]),
            precedents=np.log1p(precedents.topic_sizes[topics]) / 3,
            depth=self._depths[topics] / 2,
            has_subtopics=np.log1p(self._subtopics[topics]) / 2,
            is_statistics=topics == STATISTICS,
            is_thing=topics == THING,
            numeric_share=sum(numeric) / len(numeric) if numeric else 0.4,
            has_names=names is not None or not numeric,
            columns=math.log(len(forms)) / 2,
            one_label=len(table.columns) == 1,
        )

    def _allowed(self, topics: Array, table: TableContext) -> Array:
        """One heading cannot outweigh a caption that is no more than a word for the rows."""
        known = self._precedents.topics
        named = [topic for each in table.captions for topic in known.called.get(each.key, ())]
        is_kin = (known.kinship[named][:, topics] < Kinship.UNRELATED).any(axis=0)
        return topics[is_kin] if is_kin.any() else topics

    def _signs(self, table: TableContext, forms: Sequence[HeadingForm]) -> Array:
        """How plainly each of `_Signs` names each topic. The first is left to the caller."""
        named_by, first = self._captions.named_by, table.names
        nameable = [c.form for c in table.columns if c.values.may_be_names] + [*table.siblings]
        mentions: dict[int, float] = defaultdict(float)
        for column in table.columns:
            for topic, strength in self._captions.mentioned(column.form).items():
                mentions[topic] += strength
        sources: list[Iterable[Named]] = [
            (each.named for each in table.captions),
            [table.title.named] if table.title else [],
            map(named_by, nameable),
            [] if first is None else [named_by(table.columns[first].form)],
            [{topic: math.log1p(strength) for topic, strength in mentions.items()}],
            [dict(table.endings)],
            [dict(table.instances)],
        ]
        signs = np.zeros((len(_Signs._fields), len(self._above)), np.float32)
        for row, source in zip(signs[1:], sources, strict=True):
            for topic, strength in (pair for named in source for pair in named.items()):
                row[topic] = max(row[topic], strength)
        return signs

    def _of_heading(self, form: HeadingForm, kind: str | None) -> Array | None:
        """What a heading adds to each sum of `shortlist`.

        `kind` is that of its values. A mere sibling has None, and is only looked up.
        """
        precedents = self._precedents
        if kind is None:
            topics, meanings = precedents.with_heading(form.key)
            closeness = np.ones(len(topics))
        else:
            near = precedents.neighbours(form)
            topics, meanings, closeness = near.topics, near.meanings, near.near.likeness**4
            if kind in precedents.kinds:
                unlike = np.where(near.kinds < 0, _VALUES_UNTOLD, _OTHER_VALUES)
                closeness = closeness * np.where(near.kinds == precedents.kinds[kind], 1, unlike)
        closeness = closeness * np.where(precedents.is_of_related[meanings], _OF_RELATED, 1)
        nearest: dict[int, float] = {}
        counts: dict[int, float] = defaultdict(float)
        for topic, each in zip(topics.tolist(), closeness.tolist(), strict=True):
            if topic != UNTOLD:
                nearest[topic] = max(each, nearest.get(topic, 0))
                counts[topic] += each**2
        if not nearest:
            return None
        found, strengths = list(nearest), np.array(list(nearest.values()), np.float32)
        sums = np.zeros((5, len(self._above)), np.float32)
        sums[0] = (strengths[:, None] * self._inherited[found]).max(axis=0)
        best = max(nearest.values())
        telling = best - sums[0] @ self._commonness
        sums[1] = telling * sums[0]
        sums[2, found] = telling * strengths
        chances = np.array(list(counts.values()), np.float32) @ self._shares[found]
        sums[3] = np.log((chances + _UNHEARD_OF) / (chances @ self._commonness + _UNHEARD_OF)) / 2
        sums[4] = telling * best
        return sums

    def _look_of_names(self, kind: str) -> Array:
        """For each topic, the log odds that its things' names are of this kind."""
        if kind not in self._precedents.kinds:
            return np.zeros(len(self._above))
        counts = self._precedents.name_kinds
        weighted = self._inherited.T**2 @ counts
        place = self._precedents.kinds[kind]
        usual = (counts[:, place].sum() + 1) / (counts.sum() + 10)
        return np.asarray(
            np.log((weighted[:, place] + usual) / (weighted.sum(axis=1) + 1) / usual) / 2
        )

    @cached_property
    def _commonness(self) -> Array:
        tables = self._precedents.topic_tables + 0.3
        tables[UNTOLD] = 0
        return np.asarray(tables / tables.sum(), np.float32)

    @cached_property
    def _shares(self) -> Array:
        """`_shares[precedent's topic, rows' topic]`: the chance of drawing one such precedent."""
        weights = self._inherited**3
        return np.asarray(weights / (self._precedents.topic_sizes @ weights + 50), np.float32)

    @cached_property
    def _standing(self) -> Array:
        """How near the shortlist each topic is, whatever the table."""
        standing = 0.1 * np.log1p(self._precedents.topic_tables)
        standing[[STATISTICS, THING, UNTOLD]] = np.inf, np.inf, -np.inf
        return np.asarray(standing)
