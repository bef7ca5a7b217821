import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.mapping.labels.forms import form_of
from kakehashi.mapping.labels.qualifiers import translation_of


@pytest.mark.parametrize(
    ("heading", "plain", "language"),
    [
        ("タイトル（英語）", "タイトル", "en"),
        ("著者1(日本語)", "著者", "ja"),
        ("住所_英語表記", "住所", "en"),
        ("説明英語2", "説明", "en"),
        ("題名(英)", "題名", "en"),
        ("英文抄録", "抄録", "en"),
        ("English title", "title", "en"),
        ("Title in French", "title", "fr"),
        ("description_zh", "description", "zh"),
        ("nameEn", "name", "en"),
    ],
)
def test_a_language_is_taken_off_a_heading(heading, plain, language):
    found = translation_of(form_of(heading))
    assert (found.plain.key, found.language) == (plain, language)


@pytest.mark.parametrize(
    "heading",
    ["英語", "英語対応", "English teacher", "Women", "Code", "AGEN", "Agency", "昭和", "中文"],
)
def test_a_heading_that_only_mentions_a_language_keeps_it(heading):
    assert translation_of(form_of(heading)) is None


@given(st.text("aEn_ (英語文)名1/", max_size=12))
def test_any_heading_is_either_a_translation_of_some_words_or_none(text):
    found = translation_of(form_of(text))
    assert found is None or found.plain.words
