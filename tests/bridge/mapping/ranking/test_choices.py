from types import SimpleNamespace

import numpy as np
import pytest

from kakehashi.extract.rdf.terms import SCHEMA
from kakehashi.mapping.context.values import ValueProfile
from kakehashi.mapping.mapper import mapper_for
from kakehashi.mapping.ranking.choices import ColumnChoice, TableChoice
from kakehashi.mapping.ranking.precedent_votes import TermPath
from kakehashi.mapping.ranking.row_classes import RowClass
from kakehashi.settings import Settings


def ranked(chances):
    """The terms of a column whose candidates, such as "location/address", have these chances."""
    paths = [TermPath(*(SCHEMA + name for name in each.split("/")[::-1])) for each in chances]
    found = SimpleNamespace(paths=paths, column=SimpleNamespace(values=ValueProfile()))
    column = ColumnChoice(found, None, None, np.array([[*chances.values()]]))
    choice = TableChoice([RowClass()], np.ones(1), [column], [True])
    terms = choice.ranked(0, mapper_for(Settings(to="schema")).rankers[0].target)
    return {
        "/".join(filter(None, each.path[::-1])).replace(SCHEMA, ""): round(each.chance, 2)
        for each in terms
    }


@pytest.mark.parametrize(
    ("chances", "best", "chance"),
    [
        ({"streetAddress": 0.5, "address": 0.49}, "address", 0.99),
        ({"editor": 0.4, "translator": 0.4, "author": 0.1}, "contributor", 0.8),
        ({"gtin13": 0.4, "isbn": 0.2, "sku": 0.3}, "identifier", 0.9),
        ({"telephone": 0.3, "organizer/telephone": 0.4}, "organizer/telephone", 0.7),
        ({"location/address": 0.45, "location": 0.4}, "location", 0.85),
        ({"location/streetAddress": 0.4, "location/address": 0.3}, "location/address", 0.7),
        ({"streetAddress": 0.7, "address": 0.2}, "streetAddress", 0.7),
        ({"birthDate": 0.5, "deathDate": 0.4}, "birthDate", 0.5),
    ],
)
def test_a_split_chance_goes_to_what_the_terms_have_in_common(chances, best, chance):
    terms = ranked(chances)
    assert next(iter(terms.items())) == (best, chance)
    assert sum(terms.values()) == pytest.approx(sum(chances.values()))
