import json
from urllib.parse import unquote

import pytest

from fitting import own_fields
from kakehashi import Question, map_labels
from kakehashi.mapping import Mapper
from kakehashi.mapping.model import ASSERT, TableQuestion
from kakehashi.mapping.ranking.own_fields import FIELD_WEIGHTS
from kakehashi.mapping.vocabulary_files import read_vocabulary
from kakehashi.settings import Settings

PREFIXES = """
@prefix : <http://example.org/t#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture
def target(tmp_path):
    def write(names, more=""):
        path = tmp_path / "target.ttl"
        declared = "".join(f":{name} a rdf:Property .\n" for name in names.split())
        path.write_text(PREFIXES + declared + more, "utf-8")
        return path

    return write


def readings(vocab, columns):
    asked = [Question(heading, values=values) for heading, values in columns.items()]
    table = Mapper(Settings(vocab=vocab)).map_table(TableQuestion(asked))
    return {each.label: each.terms for each in table.columns}


def fields(vocab, columns):
    return {
        heading: next((unquote(t.iri.partition("#")[2]) for t in terms if t.asserted), None)
        for heading, terms in readings(vocab, columns).items()
    }


def test_headings_meet_fields_at_a_meaning_in_either_language(target):
    vocab = target("street postcode 想定収容人数 団体名 outflow inflow")
    wanted = {
        "RDNAME": "street",
        "ZIPCODE": "postcode",
        "capacity": "想定収容人数",
        "法人名": "団体名",
        "Debit": "outflow",
        "お預入れ": "inflow",
        "Favourite colour": None,
    }
    assert fields(vocab, dict.fromkeys(wanted, ())) == wanted


def test_a_heading_that_is_spelt_as_a_field_gets_it_whatever_its_values(target):
    vocab = target("status vital_status address_1 address_2", ":age rdfs:range xsd:integer .")
    columns = {"Vital.Status": (), "ADDRESS 2": (), "Age": ("young", "old")}
    assert list(fields(vocab, columns).values()) == ["vital_status", "address_2", "age"]


def test_of_fields_that_are_spelt_alike_the_very_name_wins(target):
    names = ["fee", "fees", "a1_1", "a11", "data.total"]
    assert list(fields(target(" ".join(names)), dict.fromkeys(names, ())).values()) == names


def test_a_field_is_left_to_the_column_with_the_better_claim(target):
    vocab = target("phone name")
    mobile = {"Mobile": ("090-1234-5678", "080-2345-6789")}
    assert fields(vocab, mobile) == {"Mobile": "phone"}
    both = mobile | {"Phone": ("03-1234-5678", "06-2345-6789")}
    assert fields(vocab, both) == {"Mobile": None, "Phone": "phone"}


def test_the_values_choose_between_a_code_and_a_name(target):
    vocab = target("supplier_id supplier_name supplier_type invoice_date total")
    rest = {"Invoice date": ("2023-04-01", "2023-04-15"), "Total": ("25.00", "1080.00")}
    for values, field in ((("S-201", "S-230"), "id"), (("Acme Ltd", "Northwind Inc."), "name")):
        assert fields(vocab, {"Vendor": values} | rest)["Vendor"] == f"supplier_{field}"


def test_the_shape_of_the_values_chooses_between_two_names(target):
    vocab = target("scientificName vernacularName eventDate individualCount")
    columns = {"Species": ("Turdus merula", "Sitta europaea"), "Count": ("2", "14")}
    assert fields(vocab, columns)["Species"] == "scientificName"


def test_another_partys_details_are_not_the_rows_own(target):
    vocab = target("permit_number issue_date site_city site_zip builder_city builder_phone")
    columns = {
        "Permit No": ("B-101", "B-102"),
        "Issued": ("2022-02-01", "2022-03-09"),
        "City": ("Dayton", "Leeds"),
        "Owner phone": ("937-555-0101", "312-555-0144"),
    }
    assert list(fields(vocab, columns).values())[2:] == ["site_city", None]


def test_the_names_of_a_table_on_another_subject_get_no_field(target):
    vocab = target("stop_id stop_name stop_lat stop_lon route_id fare_zone platform_code")
    recipes = {
        "Name": ("Lemon tart", "Onion soup"),
        "Ingredients": ("flour, lemons, butter", "onions, stock"),
        "Cooking time": ("45 min", "30 min"),
        "Servings": ("6", "4"),
        "Calories": ("320", "180"),
    }
    stops = {"Name": ("Market Square", "Pier Road"), "Lat": ("51.5072",), "Zone": ("1", "2")}
    assert fields(vocab, recipes)["Name"] is None
    assert fields(vocab, stops)["Name"] == "stop_name"


def test_an_opposite_is_not_asserted(target):
    vocab = target("start_date max_temperature title")
    assert set(fields(vocab, {"End date": (), "Min temperature": ()}).values()) == {None}


def test_a_definition_finds_a_field_whose_name_says_nothing(target):
    vocab = target("", ':f1 a rdf:Property ; rdfs:comment "The weight of the parcel." .'
                   ':f2 a rdf:Property ; rdfs:comment "The colour of the label." .')  # fmt: skip
    assert map_labels("Parcel weight", vocab=vocab)[0].terms[0].iri.endswith("#f1")


def test_allowed_values_choose_between_fields_and_are_not_quoted(target):
    vocab = target(
        "",
        ':hull_type rdfs:range [ owl:oneOf ("steel" "wood") ] .'
        ':rig_type a rdf:Property . [] sh:path :rig_type ; sh:in ("sloop" "ketch") .',
    )
    for values, field in ((("Sloop", "Ketch"), "#rig_type"), (("Wood", "Steel"), "#hull_type")):
        best = readings(vocab, {"Type": values})["Type"][0]
        assert best.iri.endswith(field)
        assert values[0].lower() not in " ".join(best.evidence).lower()


def test_a_definition_its_examples_and_a_class_of_listed_things_are_read(target):
    vocab = target(
        "",
        ':rig rdfs:range :Rig ; rdfs:comment "How it sails."@en, "Takelung"@de .'
        ':rig skos:example "yawl" .'
        ':Rig owl:equivalentClass [ owl:oneOf (:r1 :ketch) ] . :r1 rdfs:label "sloop" .',
    )
    term = read_vocabulary(vocab).terms["http://example.org/t#rig"]
    assert (term.comment, term.examples) == ("How it sails.", ["yawl"])
    assert term.allowed == ["sloop", "ketch"]


@pytest.mark.parametrize(
    "heading", ["%", "---", "2020", "の", "x" * 500, "a b " * 60, "🙂", "(kg)"]
)
def test_an_odd_heading_gets_chances_and_no_field(target, heading):
    terms = readings(target("title author"), {heading: ("", "?")})[heading]
    assert 0 <= sum(each.score for each in terms) < ASSERT


def test_the_shipped_weights_still_suit_the_features():
    tables = own_fields.compared_tables([0.3], every=16)
    weights = json.loads(FIELD_WEIGHTS.read_text("utf-8"))
    score, right, wanted = own_fields.first_choices(list(tables), weights).T
    assert right[score >= ASSERT].mean() > 0.85
    assert right[score >= ASSERT].sum() / wanted.sum() > 0.6
    assert abs(score.mean() - right.mean()) < 0.05


def test_a_layout_may_have_a_built_in_term_without_those_that_lead_to_it(tmp_path):
    layout = tmp_path / "layout.json"
    layout.write_text('{"fields": [{"name": "tel", "rdfType": "https://schema.org/telephone"}]}')
    best = readings(layout, {"tel": (), "Organizer phone": ()})["tel"][0]
    assert (best.iri, best.via, best.asserted) == ("https://schema.org/telephone", None, True)


def test_a_column_about_a_related_thing_is_not_said_of_the_row(target):
    vocab = target(
        "title",
        """:Book a owl:Class . :Person a owl:Class .
        :author rdfs:domain :Book ; rdfs:range :Person .
        :birthDate rdfs:domain :Person ; rdfs:range xsd:date .""",
    )
    columns = {"Title": ("Emma",), "Author": ("Jane Austen",), "Author birth date": ("1775-12-16",)}
    best = readings(vocab, columns)["Author birth date"][0]
    assert (best.iri, best.via) == ("http://example.org/t#birthDate", "http://example.org/t#author")
