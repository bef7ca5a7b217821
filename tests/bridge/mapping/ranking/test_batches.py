"""Tables are ranked many at once, and no table may feel the others in its batch."""

import random

import pytest

from kakehashi.extract.rdf.terms import SCHEMA
from kakehashi.mapping import Mapper, Question
from kakehashi.mapping.model import TableQuestion
from kakehashi.mapping.precedents.corpus import read_corpus

ODD = ("", "245", "2019", "※", "ぬるぽげら", "zzqx", "名称_英語", "Name", "name", "Area / km2")


def some_tables(count):
    """Parts of the precedents' tables, with odd headings, and headings that nobody has used."""
    chance = random.Random(count)
    for table in chance.sample([each for each in read_corpus() if each.is_table], count):
        kept = chance.sample(table.precedents, min(len(table.precedents), chance.choice((1, 3, 8))))
        caption = chance.choice((table.caption, ""))
        columns = [Question(c.heading + chance.choice(("", "", "x")), caption) for c in kept]
        columns += [Question(chance.choice(ODD), caption, values=kept[0].values)] * (len(kept) > 1)
        yield TableQuestion(columns, rows=chance.choice(((), (), (), (SCHEMA + "Book",))))


def assert_alike(ours, theirs):
    assert len(ours) == len(theirs)
    for one, other in zip(ours, theirs, strict=True):
        said = [[(t.iri, t.link) for t in each.terms if t.score > 0.1] for each in (one, other)]
        assert said[0] == said[1]
        scores = [[term.score for term in each.terms] for each in (one, other)]
        assert scores[0] == pytest.approx(scores[1], abs=0.002)


def test_tables_are_read_together_as_each_is_alone():
    tables, alone = list(some_tables(40)), Mapper()
    together = list(Mapper().map_tables(tables))
    assert any(each.rows.terms for each in together)
    for table, found in zip(tables, together, strict=True):
        expected = alone.map_table(table)
        assert_alike([*found.columns, found.rows], [*expected.columns, expected.rows])


def test_labels_are_read_together_as_each_is_alone():
    asked = [Question(label) for label in ODD] + [Question("本", role="class")]
    for table in some_tables(30):
        siblings = [each.label for each in table.columns]
        asked.append(Question(table.columns[0].label, table.columns[0].context, siblings))
    assert_alike(Mapper().map_each(asked), list(map(Mapper().map, asked)))
