"""The evidence that a table's rows are of each topic, before any column's term is chosen."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..labels.forms import HeadingForm
from ..precedents.index import Array
from ..precedents.library import Precedents
from ..precedents.topics import STATISTICS, THING, UNTOLD, Kinship
from .captions import CaptionReader, Named
from .table import TableContext

_SHORTLIST = 40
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

    explained: Array
    """How well its precedents explain the headings, on average."""
    telling_explained: Array
    """The same, where a heading that few topics have counts for more."""
    telling_total: Array
    telling_own: Array
    behind_best_explained: Array
    likelihood: Array
    """How much likelier the headings are for this topic than for any table."""
    behind_best_likelihood: Array
    like_table_own: Array
    like_table_above: Array
    like_table_below: Array
    caption_own: Array
    caption_above: Array
    caption_below: Array
    caption_names_any: Array
    title_own: Array
    title_above: Array
    heading_names_own: Array
    heading_names_above: Array
    first_names_own: Array
    first_names_above: Array
    first_names_any: Array
    headings_mention_own: Array
    headings_mention_above: Array
    names_end_own: Array
    names_end_above: Array
    names_end_below: Array
    names_are_own: Array
    names_are_above: Array
    names_are_below: Array
    names_look_usual: Array
    first_repeats: Array
    tables: Array
    precedents: Array
    depth: Array
    has_subtopics: Array
    is_statistics: Array
    is_thing: Array
    numeric_share: Array
    has_names: Array
    columns: Array


class TopicEvidence:
    """Measures a table against every topic of the precedents."""

    def __init__(self, precedents: Precedents, captions: CaptionReader) -> None:
        self._precedents = precedents
        self._captions = captions
        kinship = precedents.topics.kinship
        self._above = kinship == Kinship.ABOVE
        self._inherited = np.array([_INHERITED.get(k, 0) for k in Kinship], np.float32)[kinship.T]
        self._names_look = lru_cache(None)(self._look_of_names)
        self._heading = lru_cache(5_000)(self._of_heading)

    def shortlist(self, table: TableContext) -> tuple[Array, TopicFeatures]:
        """The topics that are worth scoring, and their features."""
        features = self._features(table)
        rough = (
            2 * features.telling_explained
            + features.telling_own / (1 + features.telling_own.max())
            + features.caption_own + features.title_own + features.first_names_own
            + features.names_are_own + features.names_look_usual
            + features.names_end_own + features.like_table_own + 0.5 * features.heading_names_own
            + 0.1 * features.tables + 9 * (features.is_statistics + features.is_thing)
        )  # fmt: skip
        rough[UNTOLD] = -np.inf
        topics = np.argsort(-rough, kind="stable")[: min(_SHORTLIST, len(rough) - 1)]
        return topics, TopicFeatures(*(x[topics] if np.ndim(x) else x for x in features))

    def _features(self, table: TableContext) -> TopicFeatures:
        precedents, forms = self._precedents, list(dict.fromkeys(table.forms))
        asked = {column.form for column in table.columns}
        own, explained, likelihood = np.array(
            [self._heading(form, form in asked) for form in forms]
        ).swapaxes(0, 1)
        best = explained.max(axis=1)
        telling = best - explained @ self._commonness
        total = telling @ explained
        likelihood = likelihood.sum(axis=0) / np.sqrt(len(forms))
        like = np.zeros(len(precedents.topics))
        tables = precedents.like_tables([form.key for form in forms], ())
        np.maximum.at(like, precedents.group_topics, tables)
        caption = self._strongest(each.named for each in table.captions)
        title = self._strongest([table.title.named] if table.title else [])
        nameable = [c.form for c in table.columns if c.values.may_be_names] + [*table.siblings]
        named = self._strongest(map(self._captions.named_by, nameable))
        first = [] if table.first_names is None else [table.columns[table.first_names].form]
        first_names = self._strongest(map(self._captions.named_by, first))
        mentions = np.zeros(len(like))
        for form in forms:
            for topic, strength in self._captions.mentioned(form).items():
                mentions[topic] += strength
        mentions = np.log1p(mentions)
        endings = self._strongest([dict(table.endings)])
        instances = self._strongest([dict(table.instances)])
        wordy = [c.values for c in table.columns if c.values.kind and c.values.may_be_names]
        names = [each for each in wordy if not each.repeats]
        numeric = [c.values.sort in ("number", "date") for c in table.columns if c.values.kind]
        numbers = np.arange(len(like))
        return TopicFeatures(
            explained=explained.mean(axis=0),
            telling_explained=total / (telling @ best + 0.2),
            telling_total=np.log1p(total),
            telling_own=np.log1p(telling @ own),
            behind_best_explained=np.log1p(total.max() - total),
            likelihood=likelihood,
            behind_best_likelihood=np.log1p(likelihood.max() - likelihood),
            like_table_own=like,
            like_table_above=self._from_above(like),
            like_table_below=self._from_below(like),
            caption_own=caption,
            caption_above=self._from_above(caption),
            caption_below=self._from_below(caption),
            caption_names_any=caption.max(),
            title_own=title,
            title_above=self._from_above(title),
            heading_names_own=named,
            heading_names_above=self._from_above(named),
            first_names_own=first_names,
            first_names_above=self._from_above(first_names),
            first_names_any=first_names.max(),
            headings_mention_own=mentions,
            headings_mention_above=self._from_above(mentions),
            names_end_own=endings,
            names_end_above=self._from_above(endings),
            names_end_below=self._from_below(endings),
            names_are_own=instances,
            names_are_above=self._from_above(instances),
            names_are_below=self._from_below(instances),
            names_look_usual=self._names_look(names[0].kind if names else ""),
            first_repeats=np.asarray(float(any(each.repeats for each in wordy[:1]))),
            tables=np.log1p(precedents.topic_tables),
            precedents=np.log1p(precedents.topic_sizes) / 3,
            depth=self._above.sum(axis=1) / 2,
            has_subtopics=np.log1p(self._above.sum(axis=0)) / 2,
            is_statistics=(numbers == STATISTICS) * 1.0,
            is_thing=(numbers == THING) * 1.0,
            numeric_share=np.asarray(np.mean(numeric) if numeric else 0.4),
            has_names=np.asarray(float(bool(first) or not numeric)),
            columns=np.log(len(forms)) / 2,
        )

    def _of_heading(self, form: HeadingForm, is_asked: bool) -> Array:
        """For each topic: its nearest own precedent, its nearest of any, and the log odds."""
        near = self._precedents.neighbours(form, is_asked)
        closeness = near.near.likeness**4
        own = np.zeros(len(self._inherited), np.float32)
        np.maximum.at(own, near.topics, closeness)
        own[UNTOLD] = 0
        found = np.flatnonzero(own)
        explained = (own[found, None] * self._inherited[found]).max(axis=0, initial=0)
        counts = np.bincount(near.topics, closeness**2, len(own))[found]
        chances = counts @ self._inherited[found] ** 3 / self._inherited_sizes
        odds = np.log((chances + 2e-5) / (chances @ self._commonness + 2e-5)) / 2
        return np.array([own, explained, odds], np.float32)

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
        return np.asarray(tables / tables.sum())

    @cached_property
    def _inherited_sizes(self) -> Array:
        return np.asarray(self._precedents.topic_sizes @ self._inherited**3 + 50)

    def _strongest(self, texts: Iterable[Named]) -> Array:
        found = np.zeros(len(self._above))
        for named in texts:
            for topic, strength in named.items():
                found[topic] = max(found[topic], strength)
        return found

    def _from_above(self, strengths: Array) -> Array:
        return _best_among(self._above.T, strengths)

    def _from_below(self, strengths: Array) -> Array:
        return _best_among(self._above, strengths)


def _best_among(related: Array, strengths: Array) -> Array:
    found = np.flatnonzero(strengths)
    best: Array = (related[found] * strengths[found, None]).max(axis=0, initial=0)
    return best
