import pytest

from kakehashi.lexicon import Lexicon
from kakehashi.mapping.context.values import ValueReader
from kakehashi.mapping.labels.analyser import Analyser


@pytest.fixture(scope="module")
def profile():
    return ValueReader(Analyser(Lexicon.open())).profile


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["4-00-310111-1"], "isbn"),
        (["4003101111"], "isbn"),
        (["ISBN 978-4-00-310111-7"], "isbn"),
        (["03-1234-5678"], "telephone"),
        (["1299.99", "2450.00"], "decimal"),
        (["Senior Engineer", "Professor"], "occupation"),
        (["部長", "教授"], "occupation"),
        (["Ann Baker", "John Smith"], "person"),
        (["London", "Paris"], "city"),
        (["高松市", "三木町"], "city"),
        (["", "NA"], ""),
    ],
)
def test_a_column_has_the_kind_of_most_of_its_values(profile, values, kind):
    assert profile(values).kind == kind


def test_ten_digits_are_not_always_an_isbn(profile):
    assert profile(["0312345679"]).kind != "isbn"


def test_a_few_values_that_fill_a_column_repeat(profile):
    assert profile(["Drama", "Comedy"] * 5).repeats
    assert not profile(["Drama", "Comedy"]).repeats
