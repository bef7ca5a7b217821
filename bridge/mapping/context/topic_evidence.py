"""The evidence that a table's rows are of each topic, before any column's term is chosen."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..labels.forms import HeadingForm
from ..precedents.library import Neighbours, Precedents
from ..precedents.topics import STATISTICS, THING, UNTOLD, Kinship
from ..runs import Array, Runs, grouped, in_order, maxima, sums
from .captions import CaptionReader, Named
from .table import TableContext

_SHORTLIST = 32
_text = attrgetter("text")
_SIGN_WEIGHTS = np.array([1, 1, 1, 0.5, 1, 0.3, 1, 1], np.float32)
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
    """`[table, topic]` in each field. "Own" leaves out the topics above and below."""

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


class _Relatives:
    """For each topic, the topics to which it passes some of what speaks for it."""

    def __init__(self, shares: Array) -> None:
        self._runs, self._topics = Runs(np.count_nonzero(shares, axis=1)), shares.nonzero()[1]
        self._shares = shares[shares.nonzero()].astype(np.float32)

    def passed(self, rows: Array, topics: Array, strengths: Array, shape: tuple[int, int]) -> Array:
        """`[row, topic]`: the most that each gets from the strengths of some topics in that row."""
        reached, places = self._runs.taken(topics)
        passed = np.zeros(shape, np.float32)
        cells = reached.spread(rows * shape[1]) + self._topics[places]
        np.maximum.at(passed.ravel(), cells, reached.spread(strengths) * self._shares[places])
        return passed


class Shortlists(NamedTuple):
    """The topics that are worth scoring for each of some tables, as `[table, place]`."""

    topics: Array
    are_allowed: Array
    features: TopicFeatures


class TopicEvidence:
    """Measures tables against every topic of the precedents."""

    def __init__(self, precedents: Precedents, captions: CaptionReader) -> None:
        self._precedents = precedents
        self._captions = captions
        kinship = precedents.topics.kinship
        self._above = kinship == Kinship.ABOVE
        self._depths, self._subtopics = self._above.sum(axis=1), self._above.sum(axis=0)
        self._inherited = np.array([_INHERITED.get(k, 0) for k in Kinship], np.float32)[kinship.T]
        self._heirs = _Relatives(self._inherited)
        self._downwards, self._upwards = _Relatives(self._above.T), _Relatives(self._above)
        self._names_look = lru_cache(None)(self._look_of_names)

    def shortlists(self, tables: Sequence[TableContext]) -> Shortlists:
        precedents, tables = self._precedents, [table.without_twins for table in tables]
        forms = [list({f.key: f for f in sorted(t.forms, key=_text)}.values()) for t in tables]
        explained, total, own, likelihood, possible = self._by_headings(tables, forms)
        counts, numeric_share, first_repeats, has_names, one_label = np.array(
            [*map(_outline, tables, forms)], np.float32
        ).T[..., None]
        likelihood /= np.sqrt(counts)
        kinds = ("" if t.names is None else t.columns[t.names].values.kind for t in tables)
        look = np.array([*map(self._names_look, kinds)], np.float32)
        signs = self._signs(tables)
        telling = total / (possible[:, :1] + 0.2)
        rough = (
            2 * telling
            + own / (1 + _highest(own))
            + look.clip(min=0)
            + np.tensordot(_SIGN_WEIGHTS, signs, 1)
            + self._standing
        )
        topics = np.sort(np.argpartition(-rough, _SHORTLIST)[:, :_SHORTLIST])
        listed = np.arange(len(tables))[:, None], topics
        marked, shape = np.flatnonzero(signs > 0), (len(signs) * len(tables), len(self._above))
        said = *np.divmod(marked, shape[1]), signs.ravel()[marked]
        passed = (each.passed(*said, shape) for each in (self._downwards, self._upwards))
        direct, above, below = (
            _Signs(*x.reshape(signs.shape)[:, *listed]) for x in (signs, *passed)
        )
        best = _Signs(*_highest(signs))
        are_allowed = np.ones(topics.shape, bool)
        for place in (place for place, each in enumerate(forms) if len(each) == 1):
            are_allowed[place] = self._allowed(topics[place], tables[place])
        features = TopicFeatures(
            explained=explained[listed] / counts,
            telling_explained=telling[listed],
            telling_total=np.log1p(total[listed]),
            telling_own=np.log1p(own[listed]),
            behind_best_explained=np.log1p(_highest(total) - total[listed]),
            likelihood=likelihood[listed],
            behind_best_likelihood=np.log1p(_highest(likelihood) - likelihood[listed]),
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
            names_look_usual=look[listed],
            first_repeats=first_repeats,
            tables=np.log1p(precedents.topic_tables[topics]),
            precedents=np.log1p(precedents.topic_sizes[topics]) / 3,
            depth=self._depths[topics] / 2,
            has_subtopics=np.log1p(self._subtopics[topics]) / 2,
            is_statistics=topics == STATISTICS,
            is_thing=topics == THING,
            numeric_share=numeric_share,
            has_names=has_names,
            columns=np.log(counts) / 2,
            one_label=one_label,
        )
        return Shortlists(topics, are_allowed, features)

    def _allowed(self, topics: Array, table: TableContext) -> Array:
        """One heading cannot outweigh a caption that is no more than a word for the rows."""
        known = self._precedents.topics
        named = [topic for each in table.captions for topic in known.called.get(each.key, ())]
        is_kin = np.asarray((known.kinship[named][:, topics] < Kinship.UNRELATED).any(axis=0))
        return is_kin if is_kin.any() else ~is_kin

    def _signs(self, tables: Sequence[TableContext]) -> Array:
        """`[sign, table, topic]`: how plainly each of `_Signs` names each topic."""
        signs = np.zeros((len(_Signs._fields), len(tables), len(self._above)), np.float32)
        like = self._precedents.like_tables([table.keys for table in tables])
        found = np.flatnonzero(like > 0)
        places, groups = np.divmod(found, like.shape[1])
        pairs = places * len(self._above) + self._precedents.group_topics[groups]
        np.maximum.at(signs[0].ravel(), pairs, like.ravel()[found])
        said = [
            ((sign * len(tables) + place) * len(self._above) + topic, strength)
            for place, table in enumerate(tables)
            for sign, source in enumerate(self._named(table), 1)
            for named in source
            if named
            for topic, strength in named.items()
        ]
        cells, strengths = np.array(said).reshape(-1, 2).T
        np.maximum.at(signs.ravel(), cells.astype(np.intp), strengths.astype(np.float32))
        return signs

    def _named(self, table: TableContext) -> Iterator[Iterable[Named]]:
        """What each of `_Signs` but the first names."""
        named_by = self._captions.named_by
        yield (each.named for each in table.captions)
        yield [table.title.named] if table.title else []
        nameable = [column.form for column in table.columns if column.values.may_be_names]
        yield map(named_by, (*nameable, *table.siblings))
        yield [] if table.names is None else [named_by(table.columns[table.names].form)]
        mentions: dict[int, float] = defaultdict(float)
        for column in table.columns:
            for topic, strength in self._captions.mentioned(column.form).items():
                mentions[topic] += strength
        yield [{topic: math.log1p(strength) for topic, strength in mentions.items()}]
        yield [dict(table.endings)]
        yield [dict(table.instances)]

    def _by_headings(
        self, tables: Sequence[TableContext], forms: Sequence[Sequence[HeadingForm]]
    ) -> Array:
        """`[sum, table, topic]`. A mere sibling is only looked up, and a column is searched for."""
        columns: dict[tuple[HeadingForm, str], int] = {}
        siblings: dict[str, int] = {}
        chosen = []
        for table, own in zip(tables, forms, strict=True):
            kinds = {column.form: column.values.kind for column in table.columns}
            asked = [columns.setdefault((f, kinds[f]), len(columns)) for f in own if f in kinds]
            others = [~siblings.setdefault(f.key, len(siblings)) for f in own if f not in kinds]
            chosen.append(asked + others)
        near = self._precedents.neighbours([form for form, _ in columns])
        kind = near.runs.spread(np.array([self._precedents.kinds.get(k, -1) for _, k in columns]))
        unlike = np.where(near.kinds < 0, _VALUES_UNTOLD, _OTHER_VALUES)
        closeness = near.near.likeness**4 * np.where((kind < 0) | (near.kinds == kind), 1, unlike)
        added = np.zeros((len(columns) + len(siblings), 5, len(self._above)), np.float32)
        self._add(near, closeness, added)
        if siblings:  # Their numbers count back from the end.
            same = self._precedents.namesakes(list(siblings))
            self._add(same, same.near.likeness, added[::-1])
        return np.array([added[each].sum(axis=0) for each in chosen]).transpose(1, 0, 2)

    def _add(self, near: Neighbours, closeness: Array, added: Array) -> None:
        """Fill in `added[heading, sum, topic]`, which is what each heading adds to each sum."""
        closeness = closeness * np.where(
            self._precedents.is_of_related[near.meanings], _OF_RELATED, 1
        )
        told = (near.topics != UNTOLD).nonzero()[0]
        told = told[in_order(near.runs.owners[told] * len(self._above) + near.topics[told])]
        firsts, stretches = grouped(near.runs.owners[told], near.topics[told])
        owners, topics = near.runs.owners[told[firsts]], near.topics[told[firsts]]
        strengths = maxima(stretches, closeness[told], len(firsts)).astype(np.float32)
        counts = sums(stretches, closeness[told] ** 2, len(firsts))
        firsts, stretches = grouped(owners)
        headings, best = owners[firsts], maxima(stretches, strengths, len(firsts))
        shape = len(headings), len(self._above)
        explained = self._heirs.passed(stretches, topics, strengths, shape)
        telling = (best - explained @ self._commonness).astype(np.float32)
        drawn = np.zeros_like(explained)
        drawn[stretches, topics] = counts
        chances = drawn @ self._shares
        anywhere = chances @ self._commonness + _UNHEARD_OF
        added[headings, 0] = explained
        added[headings, 1] = telling[:, None] * explained
        added[owners, 2, topics] = telling[stretches] * strengths
        added[headings, 3] = np.log((chances + _UNHEARD_OF) / anywhere[:, None]) / 2
        added[headings, 4, 0] = telling * best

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


def _outline(table: TableContext, forms: Sequence[HeadingForm]) -> tuple[float, ...]:
    """The features that are the same for every topic."""
    numeric = [c.values.sort in ("number", "date") for c in table.columns if c.values.kind]
    return (
        len(forms),
        sum(numeric) / len(numeric) if numeric else 0.4,
        table.names is None and any(column.values.repeats for column in table.columns),
        table.names is not None or not numeric,
        len(table.columns) == 1,
    )


def _highest(values: Array) -> Array:
    found: Array = values.max(axis=-1, keepdims=True)
    return found
