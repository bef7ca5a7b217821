import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi import Question, UsageError, map_labels
from kakehashi.data import knowledge
from kakehashi.extract.rdf.terms import expand
from kakehashi.mapping import Mapper


def read(label, *arguments, **settings):
    return map_labels([Question(label, *arguments)], **settings)[0]


def asserted(label, *arguments, **settings):
    return {term.name for term in read(label, *arguments, **settings).terms if term.asserted}


@pytest.mark.parametrize(
    ("label", "term"),
    [
        ("Writer", "dcterms:creator"),
        ("Director(s)", "schema:director"),
        ("birthDate", "schema:birthDate"),
        ("DATE OF BIRTH", "schema:birthDate"),
        ("dateofbirth", "schema:birthDate"),
        ("Born", "schema:birthDate"),
        ("Published", "dcterms:issued"),
        ("No. of pages", "schema:numberOfPages"),
        ("Height (cm)", "schema:height"),
        ("weight_kg", "schema:weight"),
        ("Author2", "dcterms:creator"),
        ("E-mail", "schema:email"),
        ("お問い合わせ先メールアドレス", "schema:email"),
        ("Novelist", "dcterms:creator"),
        ("著者", "dcterms:creator"),
        ("著　者：", "dcterms:creator"),
        ("著\u200b者\x00", "dcterms:creator"),
        ("ちょしゃ", "dcterms:creator"),
        ("著者名", "dcterms:creator"),
        ("ﾀｲﾄﾙ", "dcterms:title"),
        ("發行者", "dcterms:publisher"),
        ("出版年", "dcterms:issued"),
        ("書籍コード", "dcterms:identifier"),
        ("価格（税込）", "schema:price"),
        ("パブリッシャ", "dcterms:publisher"),
    ],
)
def test_a_label_is_read_however_it_is_typed(label, term):
    assert term in asserted(label)


@pytest.mark.parametrize(
    "label",
    [
        "血液型",
        "Horsepower",
        "著者数",
        "没月",
        "画像説明",
        "Publisher address",
        "Author ID",
        "旅客数",
    ],
)
def test_a_label_with_no_such_meaning_gets_no_dublin_core_axiom(label):
    assert asserted(label, to="dc") == set()


@pytest.mark.parametrize("label", ["状態", "首長", "年齢", "Season", "Right"])
def test_a_word_that_matches_in_another_sense_is_not_asserted(label):
    assert asserted(label) == set()


def test_a_part_of_a_date_is_ranked_but_only_related():
    best = read("没月", to="schema").terms[0]
    assert (best.name, best.link) == ("schema:deathDate", "relation")
    assert "schema:deathDate" in asserted("没日", "人物")
    assert asserted("没日", "人物", ["没年", "没月"], to="schema") == set()


def test_a_passive_ending_turns_the_term_round():
    active, passive = (read(label, to="dc").terms[0].name for label in ("引用する", "引用される"))
    assert (active, passive) == ("dcterms:references", "dcterms:isReferencedBy")


def test_a_broader_word_is_not_put_under_a_narrower_term():
    assert asserted("日付") == {"dcterms:date"}


@pytest.mark.parametrize(
    ("surroundings", "terms"),
    [
        (("Books",), {"dcterms:title", "schema:name"}),
        (("", ["Author", "Name"]), {"dcterms:title", "schema:name"}),
        (("Staff",), {"schema:jobTitle"}),
        (("", [], ["Senior Engineer", "Professor"]), {"schema:jobTitle"}),
        (("", ["Name"], ["CTO", "VP"]), {"schema:jobTitle"}),
    ],
)
def test_the_caption_the_siblings_and_the_values_choose_a_sense(surroundings, terms):
    assert asserted("Title", *surroundings) == terms


def test_a_persons_title_is_likeliest_a_job_and_never_that_of_a_work():
    assert read("Title", "", ["Date of birth"], to="schema").terms[0].name == "schema:jobTitle"
    assert asserted("Title", "", ["Date of birth"]) <= {"schema:jobTitle"}


def test_values_that_cannot_be_dates_stop_a_date_axiom():
    assert "schema:birthDate" in asserted("Born", "", [], ["1 April 1902"])
    assert "schema:birthDate" not in asserted("Born", "", [], ["London"])


def test_x_name_names_the_row_only_when_the_row_is_an_x():
    assert "schema:name" in asserted("会社名", "会社概要")
    assert "schema:name" not in asserted("会社名", "", ["氏名", "生年月日"])
    assert "schema:name" not in asserted("代表者名", "", ["住所"])


def test_a_heading_that_repeats_the_caption_names_the_row():
    assert "schema:name" in asserted("Film", "List of films", ["Year"])
    assert "schema:name" not in asserted("Film", "List of films", ["Title", "Year"])
    assert "schema:name" not in asserted("Film", "List of films", [], ["12", "31"])


def test_the_name_of_a_series_is_not_the_title_of_its_member():
    assert asserted("Series name", "Books", ["Author"], to="dc") == {"dcterms:isPartOf"}


def test_a_deed_over_names_stands_for_who_did_it():
    assert "schema:translator" in asserted("翻訳", "図書", [], ["見本太郎"])
    assert "schema:founder" in asserted("創立", "会社", [], ["見本太郎"])
    assert asserted("創立", "会社", [], ["1950年4月"], to="schema") == {"schema:foundingDate"}
    assert asserted("査読", "論文", [], ["あり"]) == set()


@pytest.mark.parametrize(
    ("label", "caption", "term"),
    [
        ("Directions", "Recipes", "schema:recipeInstructions"),
        ("Label", "Albums", "schema:recordLabel"),
        ("Stock", "Products", "schema:inventoryLevel"),
        ("巻", "論文", "schema:volumeNumber"),
    ],
)
def test_a_word_has_its_special_meaning_only_in_its_own_domain(label, caption, term):
    assert term in asserted(label, caption)
    assert term not in asserted(label, "Museums")


def test_a_count_is_not_the_thing_counted_nor_a_year_the_event():
    assert "schema:bed" not in asserted("Number of beds", "Hospitals")
    assert "schema:award" not in asserted("Year awarded", "Theses")


def test_a_telephone_number_is_no_identifier():
    assert asserted("電話番号", "", [], ["03-1234-5678"]) == {"schema:telephone"}


@pytest.mark.parametrize("label", ["Status", "Programs", "Encoded"])
def test_a_plain_word_does_not_get_a_specialists_term(label):
    assert asserted(label, "Settings", ["Name"], ["Base"]) == set()


def test_a_thing_is_not_its_maker():
    assert asserted("Produce name", "Books", ["Title"], to="dc") == set()


def test_a_single_letter_has_no_sense():
    assert read("p12").synsets == ()


def test_the_term_settles_the_synset():
    assert read("監督", "映画").synsets[0].name.startswith("film director")
    assert read("Title", "Books").synsets[0].id == "06343520-n"


def test_a_compound_has_its_heads_senses_and_x_name_denotes_an_x():
    assert (read("絵本作家").head, read("絵本作家").synsets[0].id) == ("作家", "10794014-n")
    assert read("著者名").denotes == ("10794014-n",)


@pytest.mark.parametrize(
    ("label", "term"), [("書籍", "schema:Book"), ("Novelist", "schema:Person")]
)
def test_a_class_name_finds_its_class(label, term):
    assert asserted(label, "", (), (), "class") == {term}


def test_without_the_japanese_wordnet_nothing_cites_it():
    cited = [" ".join(s.evidence) for s in read("著者").synsets]
    assert "Japanese WordNet" in cited[0]
    uncited = [" ".join(s.evidence) for s in read("著者", without="wnja").synsets]
    assert "EDICT" in uncited[0]
    assert not any("Japanese WordNet" in line for line in uncited)


@given(
    st.text(max_size=30) | st.text("著者名日のをするーアヴ（）1 _aB", max_size=12),
    st.text(max_size=8),
)
def test_any_text_gets_ordered_scores_that_are_chances(label, other):
    mapping = read(label, other, [other], [other], to="schema")
    for readings in (mapping.terms, mapping.synsets):
        scores = [reading.score for reading in readings]
        assert scores == sorted(scores, reverse=True)
        assert 0 <= sum(scores) <= 1.01
    json.dumps(mapping.as_json())


def test_every_anchor_and_bridge_names_a_real_term():
    mapper = Mapper()
    bridged = [
        expand(name)
        for table in knowledge("bridges").values()
        for pair in table.items()
        for name in pair
    ]
    anchored = [term for anchor in mapper.anchors.all for term in anchor.terms]
    assert [iri for iri in bridged + anchored if not mapper.hierarchy.definition(iri)] == []


def test_every_class_in_the_table_of_domains_exists():
    table, mapper = knowledge("classes"), Mapper()
    names = [*table["parts"], *" ".join(table["parts"].values()).split()]
    assert [name for name in names if not mapper.hierarchy.definition(expand(name))] == []


def test_every_synset_in_the_tables_of_knowledge_exists():
    headings = knowledge("headings")
    rows = [
        *knowledge("anchors").values(),
        *headings["kinds"].values(),
    ]
    names = " ".join(row.get("synsets", "") for row in rows)
    assert len(Mapper().lexicon.ids(names)) == len(names.split()) > 90


def test_an_unknown_target_is_refused():
    with pytest.raises(UsageError, match="dc or schema, not 'foaf'"):
        map_labels("著者", to="foaf")


def test_mappings_convert_to_pandas():
    pytest.importorskip("pandas")
    frame = map_labels(["著者", "zzzq"], to="dc", top=1).to_pandas()
    assert list(frame["label"]) == ["著者", "著者", "zzzq"]
    assert frame["name"][0] == "dcterms:creator"
