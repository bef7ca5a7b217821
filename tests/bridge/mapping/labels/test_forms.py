import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.mapping.labels.forms import form_of


@pytest.mark.parametrize(
    "typed",
    [
        (
            "Release date",
            "RELEASE_DATE",
            "releaseDate2",
            "Release dates",
            "Ｒｅｌｅａｓｅ　Ｄａｔｅ",
        ),
        ("Height", "Height (cm)", "height_m", "Details / Height", "properties.height"),
        ("書名", "書　名：", "基本情報 / 書名", "書名1"),
        ("価格", "価格（円）", "価格(税込)", "価格※1"),
        ("Date", "Date (if known)", "date (YYYY-MM-DD)"),
        ("2019", "2020", "2020-04-01"),
    ],
)
def test_ways_to_type_one_heading_share_a_key(typed):
    assert len({form_of(text).key for text in typed}) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("名称", "名称（カナ）"),
        ("Name", "Publisher / Name"),
        ("A1", "A2"),
        ("Status", "Statu"),
        ("245", "650"),
        ("245", "2019"),
        ("gtin13", "gtin14"),
        ("開催日（自）", "開催日（至）"),
    ],
)
def test_what_changes_the_meaning_changes_the_key(pair):
    assert form_of(pair[0]).key != form_of(pair[1]).key


@given(st.text(max_size=40))
def test_any_text_has_a_form_whose_splits_are_shorter(text):
    form = form_of(text)
    assert all(front and back for front, back in form.splits())
    assert "\n" not in form.key
