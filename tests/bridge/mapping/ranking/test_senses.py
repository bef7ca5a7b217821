import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitting import sense_examples
from kakehashi import Question, map_labels
from kakehashi.data import FOLDER
from kakehashi.lexicon import Lexicon

LEXICON = Lexicon.open()
SENSES = (FOLDER / "senses.txt").read_text("utf-8")


def linked(label, context="", values=()):
    [mapping] = map_labels([Question(label, context, values=values)])
    return [each.id for each in mapping.synsets if each.link != "none"]


@pytest.mark.parametrize(
    ("heading", "sense"),
    [
        ("author_gender", "gender.n.02"),
        ("Link", "link.n.06"),
        ("住所", "address.n.02"),
        ("市区町村コード", "code.n.02"),
        ("想定収容人数", "capacity.n.03"),
        ("名称_カナ", "name.n.01"),
        ("name_en", "name.n.01"),
        ("population_max", "population.n.04"),
        ("Goals scored", "goal.n.04"),
        ("num_pages", "number.n.01"),
        ("Cost of repairs per vehicle in service", "cost.n.01"),
        ("燃やすごみ", "waste.n.01"),
        ("Order total", "sum.n.02"),
        ("Visits per day", "visit.n.01"),
        ("Price/Night", "price.n.02"),
        ("利用者数/日", "number.n.01"),
        ("TimeUtc", "time.n.07"),
        ("Publisher/Year", "year.n.01"),
        ("dose_mg", "dose.n.01"),
        ("Area (sq mi)", "area.n.06"),
        ("volume_ml", "volume.n.01"),
        ("co2_ppm", "carbon_dioxide.n.01"),
        ("PM2.5", "particulate.n.01"),
        ("No2", "number.n.08"),
        ("dog", "dog.n.01"),
        ("演奏会", "concert.n.01"),
        ("紹介URL", "url.n.01"),
        ("レコード", "record.n.01"),
        ("invoiceid", "identifier.n.01"),
        ("lprice", "price.n.02"),
        ("payment_made", "payment.n.01"),
        ("tenure_months", "tenure.n.01"),
        ("release_year", "year.n.01"),
        ("rear_fire_escape", "fire_escape.n.01"),
        ("Permit number", "number.n.08"),
        ("案件名", "name.n.01"),
        ("点灯時間", "duration.n.01"),
        ("搭乗開始時間", "time.n.07"),
    ],
)
def test_a_heading_has_the_sense_that_its_head_has_in_tables(heading, sense):
    assert linked(heading) == LEXICON.ids(sense)


@pytest.mark.parametrize(
    ("heading", "context", "values", "sense"),
    [
        ("Title", "Books", [], "title.n.02"),
        ("Title", "Employees", ["Librarian", "Clerk"], "title.n.06"),
        ("Area", "", ["Downtown", "Riverside"], "area.n.01"),
        ("Area", "", ["31.5", "702.25"], "area.n.06"),
        ("連絡先", "", ["03-1234-5678"], "phone_number.n.01"),
    ],
)
def test_the_table_and_the_values_choose_between_senses(heading, context, values, sense):
    assert linked(heading, context, values) == LEXICON.ids(sense)


def test_a_heading_beside_it_chooses_between_senses():
    alone, beside = map_labels([Question("Credit"), Question("Credit", siblings=["Date", "Debit"])])
    assert beside.synsets[0].id == LEXICON.named("credit.n.03").id != alone.synsets[0].id


@pytest.mark.parametrize(
    ("short", "full"), [("denomina", "denomination"), ("birth_qrtr", "quarter"), ("hlth", "health")]
)
def test_an_unlisted_abbreviation_has_the_sense_of_its_word(short, full):
    assert linked(short) == linked(full) != []


def test_an_abbreviation_of_several_words_has_no_sense():
    assert linked("inte") == []


def test_a_word_is_not_cut_where_a_longer_head_ends_it():
    assert linked("lincome") == linked("income")
    assert linked("sprice") == linked("price")


@pytest.mark.parametrize(
    "word", ["ぬるぽげら", "ヌルポゲラ", "Xqzzy", "TC", "col3", "abcd", "基準を満たしている"]
)
def test_an_unknown_word_has_no_sense(word):
    assert linked(word) == []


def test_a_sense_that_is_more_likely_wrong_than_right_is_shown_but_not_linked():
    [mapping] = map_labels("cut")
    assert mapping.synsets[0].score < 0.5
    assert {each.link for each in mapping.synsets} == {"none"}


def test_a_kanji_that_only_happens_to_end_a_compound_lends_it_no_sense():
    assert linked("性") == LEXICON.ids("sex.n.04") != linked("耐震性")


def test_a_publisher_is_a_firm_and_the_name_of_an_author_is_a_writers():
    publisher, author = map_labels(["出版社", "著者名"])
    assert list(publisher.denotes) == LEXICON.ids("publisher.n.01")
    assert list(author.denotes) == LEXICON.ids("writer.n.01")


def test_every_sense_of_the_precedents_exists_and_a_word_has_one_usual_sense():
    lines = re.findall(r"(?m)^(\S+\.n\.\d+)( if .*)? = (.*)", SENSES)
    assert [name for name, _, _ in lines if not LEXICON.ids(name)] == []
    usual = Counter(word for _, cues, words in lines if not cues for word in words.split(" | "))
    assert len(usual) > 3_000
    assert [word for word, count in usual.items() if count > 1] == []


def test_most_of_the_labelled_headings_get_a_right_sense():
    sample = list(sense_examples.examples(sense_examples.FOLDER / "tables-1.txt"))[::3]
    found = [(linked(q.label, q.context, q.values), names) for q, names, *_ in sample]
    right = [ids[0] in LEXICON.ids(names) for ids, names in found if ids]
    assert sum(right) > 0.8 * len(right) > 0.6 * len(sample)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                "名",
                "の",
                "カナ",
                "コード",
                "ら",
                "計",
                "ID",
                "of",
                "by",
                "min",
                "é",
                "_",
                "2",
                "(円)",
                "name",
            ]
        ),
        max_size=5,
    )
)
def test_the_chances_of_any_heading_add_up_to_at_most_one(words):
    [mapping] = map_labels(" ".join(words), to="dc", top=50)
    assert sum(each.score for each in mapping.synsets) <= 1.01
