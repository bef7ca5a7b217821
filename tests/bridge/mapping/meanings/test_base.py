from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakehashi.data import knowledge
from kakehashi.mapping import Mapper
from kakehashi.mapping.meanings.base import WORDS, shipped_base, shipped_meanings, stems
from kakehashi.mapping.meanings.paraphrases import Paraphraser
from kakehashi.mapping.meanings.vectors import shipped_vectors
from kakehashi.mapping.meanings.words import WordSplitter


@pytest.fixture(scope="module")
def reader():
    return Paraphraser(WordSplitter(shipped_base(), shipped_vectors(), Mapper().analyser))


def test_each_meaning_has_a_known_kind_and_one_line_in_its_subject():
    meanings = list(shipped_meanings())
    assert {each.kind for each in meanings} <= {"", *WORDS["kinds"]}
    lines = Counter((each.subject, each.name) for each in meanings)
    assert [line for line, count in lines.items() if count > 1] == []


@pytest.mark.parametrize("file", ["values", "patterns"])
def test_typical_values_are_filed_under_meanings(file):
    names = {" ".join(stems(each.name)) for each in shipped_meanings()}
    assert knowledge(f"meanings/{file}").keys() - names == set()


@pytest.mark.parametrize(
    ("heading", "meaning"),
    [
        ("Date of Birth", "birth date"),
        ("BIRTH_DT", "birth date"),
        ("生年月日", "birth date"),
        ("ＺＩＰ　Ｃｏｄｅｓ", "postal code"),
        ("CUSTNBR", "customer id"),
        ("No. of employees", "employee count"),
        ("Longitdue", "longitude"),
        ("WAREHOU", "warehouse"),
        ("Gross weight (kg)", "gross weight"),
        ("Straße", "street"),
    ],
)
def test_a_meaning_is_found_however_it_is_typed(reader, heading, meaning):
    assert reader.read(heading).meanings[meaning] > 0.6


@pytest.mark.parametrize("word", ["carpet", "legend", "notable", "kingdom", "parking"])
def test_an_ordinary_word_is_not_taken_for_a_run_of_abbreviations(reader, word):
    assert reader.words.stems(word) == [word]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=40) | st.text("of the (no):.#_ 12の名称ーkg", max_size=20))
def test_any_text_has_a_phrase_with_words(reader, text):
    phrases = reader.read(text).phrases
    assert phrases
    assert all(each.words and 0 < each.weight <= 1 for each in phrases)
