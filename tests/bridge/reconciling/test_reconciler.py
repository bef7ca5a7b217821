import json

import pytest

from kakehashi import InputError, UsageError, enrich, reconcile, records
from kakehashi.reconciling.batch import read_values
from kakehashi.reconciling.model import Concept, Scheme
from kakehashi.reconciling.reconciler import Reconciler
from kakehashi.reconciling.scheme_files import read_scheme
from kakehashi.store import Store

PREFIXES = """@prefix : <https://example.org/s/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix schema: <https://schema.org/> .
"""
SUBJECTS = """:animals a skos:Concept ; skos:prefLabel "Animals"@en ; skos:narrower :cats .
:cats a skos:Concept ; skos:prefLabel "Cats"@en ; skos:altLabel "Felines"@en .
:travel a skos:Concept ; skos:prefLabel "Travel"@en ; skos:notation "029" .
:trips a skos:Concept ; skos:prefLabel "Trips"@en ; owl:deprecated true .
"""
TOWNS = """団体コード,都道府県名,市区町村名
13206,東京都,府中市
13201,東京都,八王子市
13202,東京都,立川市
34208,広島県,府中市
34202,広島県,呉市
"""
HEAD = "subject_label\tsubject_type\tpredicate_id\tpredicate_modifier\tobject_id\n"


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(PREFIXES * name.endswith(".ttl") + text, "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def subjects(written):
    return written("subjects.ttl", SUBJECTS)


def of_labels(names):
    return Reconciler(Scheme("", [Concept(each, [each]) for each in dict.fromkeys(names)]))


def labels(found):
    return [each.match and each.match.label for each in found]


def test_values_get_their_concepts_or_none(subjects):
    wanted = {"猫": "Cats", "FELINES": "Cats", "29": "Travel", "029 Travel": "Travel"}
    wanted |= {"tax law": None, "30": None, "": None, "---": None}
    found = reconcile(subjects, wanted)
    assert labels(found) == list(wanted.values())
    assert all(sum(c.score for c in each.concepts) <= 1.001 for each in found)
    assert all(each.match.evidence for each in found if each.match)


@pytest.mark.parametrize(
    ("allowed", "value"),
    [
        ("active|closed", "inactive"),
        ("active|closed", "open"),
        ("東京都|京都府|香川県", "神奈川県"),
        ("公開|限定公開", "非公開"),
        ("Grade 1|Grade 2", "Grade 3"),
        ("Mercury (planet)|Venus", "Mercury (metal)"),
    ],
)
def test_a_like_name_of_another_thing_is_not_asserted(allowed, value):
    assert of_labels(allowed.split("|")).reconcile(value).match is None


def test_a_misspelling_keeps_its_concept_beside_a_column_of_right_spellings():
    names = [
        "Alabama",
        "Colorado",
        "Delaware",
        "Georgia",
        "Illinois",
        "Kentucky",
        "Maryland",
        "Nebraska",
        "Oregon",
    ]
    assert labels(of_labels(names).reconcile_all([*names, "Kentuky"]))[-1] == "Kentucky"


def test_an_ontologys_individuals_are_concepts(written):
    text = ':Press a owl:Class . :iwanami a :Press ; schema:name "株式会社岩波書店" .'
    assert labels(reconcile(written("o.ttl", text), ["岩波書店", "Press"])) == [
        "株式会社岩波書店",
        None,
    ]


@pytest.mark.parametrize(
    "table",
    [
        "code,label\nA1,Maps\nB2,Novels\n",
        "Description;ID\nMaps;A1\nNovels;B2\n",
        "分類表\n\n記号,名称,English\nA1,地図,Maps\nB2,小説,Novels\n",
    ],
)
def test_a_table_of_codes_is_read_however_it_is_headed(written, table):
    found = reconcile(written("codes.csv", table), ["maps", "B2"], base="https://example.org/c")
    assert [each.match.iri[-4:] for each in found] == ["c#A1", "c#B2"]


def test_a_plain_list_keeps_its_first_line(written):
    found = reconcile(written("list.txt", "Maps\nNovels, short\nPoems\n"), ["maps", "short novels"])
    assert labels(found) == ["Maps", "Novels, short"]


def test_namesakes_get_none_until_something_places_them(written):
    towns = written("towns.csv", TOWNS)
    alone, placed = reconcile(towns, ["府中市", "広島県府中市"])
    assert alone.match is None and placed.match.iri.endswith("#34208")
    shops = written("shops.csv", "店名,都道府県,市\nあ屋,広島県,府中市\nい屋,東京都,府中市\n")
    graph = enrich(shops, values={"市": towns})
    query = "SELECT ?c { ?shop kh:concept ?c FILTER(REGEX(STR(?c), '#[0-9]')) } ORDER BY ?shop"
    assert [row.c[-5:] for row in graph.query(query)] == ["34208", "13206"]


def test_a_file_with_no_concepts_and_a_bad_batch_are_refused(written):
    with pytest.raises(InputError, match=r"empty\.ttl: has no SKOS concepts"):
        read_scheme(written("empty.ttl", ""))
    with pytest.raises(InputError, match=r'values\.jsonl:2: no "value"'):
        read_values(written("values.jsonl", '{"value": 1}\n{"label": "猫"}'))


def test_reviewed_rows_overrule_the_scores_and_survive_being_written(subjects, written, tmp_path):
    rows = (
        "紀行\trdfs literal\tskos:exactMatch\t\thttps://example.org/s/travel\n"
        "Felines\trdfs literal\tskos:exactMatch\t\tsssom:NoTermFound\n"
        "029\trdfs literal\tskos:exactMatch\tNot\thttps://example.org/s/travel\n"
    )
    values = ["紀行", "felines", "029", "猫"]
    found = reconcile(subjects, values, mappings=written("r.tsv", HEAD + rows))
    assert labels(found) == ["Travel", None, None, "Cats"]
    edited = written(
        "again.tsv", found.serialize("sssom").replace("example:cats", "example:animals")
    )
    assert labels(reconcile(subjects, values, mappings=edited)) == ["Travel", None, None, "Animals"]


def test_the_judge_sees_only_doubts_and_is_asked_once(subjects, tmp_path):
    prompts = []

    def judge(prompt):
        prompts.append(prompt)
        return json.dumps({"1": "Travel"})

    found = reconcile(subjects, ["Felines", "Baedekers"], judge=judge)
    found.write(kept := tmp_path / "judged.tsv")
    again = reconcile(subjects, ["Felines", "Baedekers"], judge=judge, mappings=kept)
    assert labels(found) == labels(again) == ["Cats", "Travel"]
    assert len(prompts) == 1 and '"value": "Felines"' not in prompts[0]


def test_a_column_keeps_its_text_and_is_found_under_a_broader_concept(subjects, written, tmp_path):
    books = written("books.csv", "書名,著者,件名\n吾輩は猫である,夏目漱石,猫；税金\n")
    values = {"dcterms:subject": subjects, "about": subjects}
    proof = enrich(books, values=values).explain(
        "#table-1-row-1", "dc:subject", "<https://example.org/s/animals>"
    )
    assert "row 2, column 3" in str(proof) and "skos:broader" in str(proof)
    [book] = records(books, values=values)
    assert (
        book["about"] == ["猫", "税金"] and book["about.sameAs"][0] == "https://example.org/s/cats"
    )
    with Store(tmp_path / "store") as store:
        store.index([books], values=values)
        assert [each["about.sameAs"] for each in records(store)] == [book["about.sameAs"]]


def test_a_csv_has_a_line_for_each_value_and_a_float_is_its_code(tmp_path):
    found = reconcile(b"code,label\n1,Novels\n3,Maps\n", [3.0, float("nan"), "=1+1"])
    found.write(tmp_path / "out.csv")
    lines = [line.split(",") for line in (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()]
    assert [(line[0], line[2]) for line in lines[1:]] == [("3", "Maps"), ("", ""), ("'=1+1", "")]
    with pytest.raises(UsageError, match="xlsx names none"):
        found.write(tmp_path / "out.xlsx")
