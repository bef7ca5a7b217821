import json
import re

import pytest
import rdflib

import kakehashi
from kakehashi.data import knowledge
from kakehashi.lexicon import Lexicon

SCHEMA = "https://schema.org/"
LEXICAL = {
    "Date": r"\d{4}(-\d\d){0,2}",
    "DateTime": r"\d{4}(-\d\d){0,2}(T[\d:.Z+-]+)?",
    "Time": r"([01]\d|2[0-3]):\d\d(:\d\d)?",
    "Duration": r"P[\d.TYMWDHS]+",
    "URL": r"\S+[./]\S+",
    "Text": r"(?s).+",
    **dict.fromkeys(("Distance", "Mass", "Energy"), r"-?[\d.]+ \S.*"),
}


def faults(node):
    """What breaks schema.org's definitions: unknown terms, wrong domains and wrong ranges."""
    vocabulary = Lexicon.open().vocabulary("schema")

    def listed(value):
        return value if isinstance(value, list) else [value]

    def classes(each):
        return {iri for name in listed(each["@type"]) for iri in vocabulary.above(SCHEMA + name)}

    def is_in(value, iri):
        name = iri.removeprefix(SCHEMA)
        value = value.get("@value", value) if isinstance(value, dict) else value
        if isinstance(value, dict):
            return iri in classes(value)
        if not isinstance(value, str):
            numbers = {bool: "Boolean", int: "Integer Number Float", float: "Number Float"}
            return name in numbers[type(value)].split()
        if SCHEMA + "Enumeration" in vocabulary.above(iri):
            return value.removeprefix(SCHEMA) in knowledge("enumerations").get(name, "").split()
        return bool(re.fullmatch(LEXICAL.get(name, "(?!)"), value))

    yield from (
        f"no class {iri}" for iri in classes(node) - vocabulary.terms.keys() if SCHEMA in iri
    )
    if not node.keys() - {"@id", "@type"}:
        yield f"an empty {node['@type']}"
    for key in node.keys() - {"@id", "@type"}:
        term = vocabulary.terms.get(SCHEMA + key)
        if term is None or classes(node).isdisjoint(term.domains):
            yield f"no {key} on {node['@type']}"
            continue
        for value in listed(node[key]):
            if not any(is_in(value, iri) for iri in term.ranges):
                yield f"{key} cannot be {value}"
            if isinstance(value, dict) and "@value" not in value:
                yield from faults(value)


def test_the_check_finds_each_kind_of_fault():
    node = {"@type": "Book", "latitude": 1, "author": "Ann", "datePublished": "明治6年", "x": 1}
    assert len(list(faults(node))) == 4


@pytest.fixture
def node(harmonised):
    """The valid markup of one record, from its class and its values under their terms."""

    def run(rows, **values):
        headings = {f"h{chr(97 + n)}": term.replace("_", "/") for n, term in enumerate(values)}
        cells = ",".join(f'"{value}"' for value in values.values())
        found = harmonised(f"{','.join(headings)}\n{cells}", headings, rows)
        [markup] = found.to_jsonld()["@graph"]
        assert not list(faults(markup))
        run.warnings = found.warnings
        return markup

    return run


def test_a_place_nests_its_address_coordinates_and_hours(node):
    assert node(
        "Library",
        name="中央図書館",
        address="高松市昭和町1-2-20",
        postalCode="〒7600014",
        latitude="34.34",
        longitude="134.03",
        dayOfWeek="土日",
        opens="9:30",
        closes="25:00",
    ) == {
        "@type": "Library",
        "name": "中央図書館",
        "address": {
            "@type": "PostalAddress",
            "streetAddress": "高松市昭和町1-2-20",
            "postalCode": "760-0014",
        },
        "geo": {"@type": "GeoCoordinates", "latitude": 34.34, "longitude": 134.03},
        "openingHoursSpecification": {
            "@type": "OpeningHoursSpecification",
            "dayOfWeek": [SCHEMA + "Saturday", SCHEMA + "Sunday"],
            "opens": "09:30",
            "closes": "01:00",
        },
    }


def test_opening_hours_become_a_specification_for_each_period(node):
    hours = node("Park", name="A", openingHours="平日 9:00-17:00、土 10:00-12:00")
    assert [
        (len(each["dayOfWeek"]) == 5, each["opens"]) for each in hours["openingHoursSpecification"]
    ] == [
        (True, "09:00"),
        (False, "10:00"),
    ]


def test_a_product_nests_its_offer_and_its_quantities(node):
    found = node(
        "Product", name="Kettle", price="980円(税込)", availability="在庫あり", weight="1.2kg"
    )
    assert found["offers"] == {
        "@type": "Offer",
        "price": 980,
        "priceCurrency": "JPY",
        "availability": SCHEMA + "InStock",
        "priceSpecification": {"@type": "PriceSpecification", "valueAddedTaxIncluded": True},
    }
    assert found["weight"] == {"@type": "QuantitativeValue", "value": 1.2, "unitText": "kg"}


def test_each_value_keeps_its_own_unit(node):
    found = node("Product", height="2 m||6.6 ft", price="980円||€6")
    assert [(each["value"], each["unitText"]) for each in found["height"]] == [
        (2, "m"),
        (6.6, "ft"),
    ]
    offers = [(each["price"], each["priceCurrency"]) for each in found["offers"]]
    assert offers == [(980, "JPY"), (6, "EUR")]


def test_what_is_said_of_an_author_is_on_the_author(node):
    found = node(
        "Book", name="こころ", author="夏目漱石", author_birthDate="慶応3年", publisher="岩波書店"
    )
    assert found["author"] == {"@type": "Person", "name": "夏目漱石", "birthDate": "1867"}
    assert found["publisher"] == {"@type": "Organization", "name": "岩波書店"}


def test_one_date_of_birth_is_given_to_neither_of_two_authors(node):
    found = node("Book", name="A", author="Ann Reed; Bo Ek", author_birthDate="1950")
    assert found["author"] == [{"@type": "Person", "name": name} for name in ("Ann Reed", "Bo Ek")]
    assert "author.birthDate" in node.warnings[0]


def test_an_event_has_its_times_in_its_dates_and_its_coordinates_at_its_place(node):
    found = node(
        "Event",
        name="夏祭り",
        startDate="2020/8/5",
        startTime="18:00",
        endTime="21:00",
        location="中央公園",
        latitude="34.34",
    )
    assert (found["startDate"], found["endDate"]) == ("2020-08-05T18:00:00", "2020-08-05T21:00:00")
    geo = {"@type": "GeoCoordinates", "latitude": 34.34}
    assert found["location"] == {"@type": "Place", "name": "中央公園", "geo": geo}


@pytest.mark.parametrize("end", ["02:00", "26:00", "2am"])
def test_an_event_that_runs_past_midnight_ends_the_next_day(node, end):
    found = node("Event", name="A", startDate="2025-12-31", startTime="22:00", endTime=end)
    assert found["endDate"] == "2026-01-01T02:00:00"


@pytest.mark.parametrize(
    ("rows", "values", "lost", "cause"),
    [
        ("Event", {"startDate": "2025-11-13", "endDate": "2025-11-12"}, "endDate", "before"),
        ("Park", {"latitude": "134.05", "longitude": "34.3"}, "geo", "no latitudes"),
        ("Product", {"price": "$5"}, "priceCurrency", "ISO 4217"),
        ("Product", {"price": "ask", "priceCurrency": "JPY"}, "offers", "no numbers"),
        ("Movie", {"ratingValue": "8.7"}, "aggregateRating", "bestRating"),
        ("Book", {"bookFormat": "Scroll"}, "bookFormat", "not in its range"),
    ],
)
def test_what_would_be_invalid_is_left_out_with_a_warning(node, rows, values, lost, cause):
    assert lost not in json.dumps(node(rows, name="A", **values))
    assert any("JSON-LD leaves out" in each and cause in each for each in node.warnings)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("日本語", "ja"),
        ("ger", "de"),
        ("en_us", "en-US"),
        ("Elvish", {"@type": "Language", "name": "Elvish"}),
    ],
)
def test_a_language_is_a_tag_of_bcp_47(node, text, language):
    assert node("Book", name="A", inLanguage=text)["inLanguage"] == language


def test_any_member_of_an_enumeration_is_known_by_its_name(node):
    offer = node("Product", name="A", price="€5", availability="back order")["offers"]
    assert offer["availability"] == SCHEMA + "BackOrder"


def test_a_rating_has_the_top_of_its_scale(node):
    rating = node("Movie", name="A", ratingValue="8.7/10")["aggregateRating"]
    assert rating == {"@type": "AggregateRating", "ratingValue": 8.7, "bestRating": 10}


def test_a_record_with_nothing_to_say_is_no_node(harmonised):
    found = harmonised("Title,By\nA,B\n,C", {"Title": "name"}, "Book")
    assert found.to_jsonld()["@graph"] == [{"@type": "Book", "name": "A"}]
    assert "1 empty record" in found.warnings[-1]


def test_as_typed_keeps_the_dates_that_are_valid_as_they_are(harmonised):
    terms = {"T": "name", "D": "datePublished"}
    found = harmonised("T,D\nA,2002-12-25\nB,2002-02-30", terms, "Book", as_typed=True)
    assert [each.get("datePublished") for each in found.to_jsonld()["@graph"]] == [
        "2002-12-25",
        None,
    ]


def test_an_event_with_times_and_no_date_has_a_schedule(node):
    schedule = node("Event", name="朝市", startTime="6:00")["eventSchedule"]
    assert schedule == {"@type": "Schedule", "startTime": "06:00"}


def test_rows_with_no_class_get_the_one_that_has_their_terms(node):
    assert node(None, name="A", isbn="4101010137")["@type"] == "Book"
    assert node(None, name="A", latitude="34.3", telephone="03-1234-5678")["@type"] == "Place"
    assert node(None, name="A", description="B")["@type"] == "Thing"


def test_what_has_no_room_is_an_additional_property_or_gets_a_warning(node):
    park = node("Park", name="A", email="a@example.org")
    assert park["additionalProperty"]["value"] == "a@example.org"
    assert node("Book", name="A", datePublished="c.1850") == {"@type": "Book", "name": "A"}
    assert "leaves out 1 value(s) of datePublished" in node.warnings[-1]


@pytest.mark.parametrize("rows", [None, "Book", "Event", "Person", "Product", "Restaurant"])
@pytest.mark.parametrize("text", ["x y", "12", "1.5 kg", "2020-08-05", "http://example.org/a"])
def test_any_term_with_any_value_gives_valid_markup(harmonised, rows, text):
    vocabulary = Lexicon.open().vocabulary("schema").terms.values()
    names = [term.name for term in vocabulary if term.role == "property"][len(text) :: 23]
    terms = {f"heading {name}": name for name in names}
    found = harmonised(f"{','.join(terms)}\n{','.join([text] * len(terms))}", terms, rows)
    assert not [fault for each in found.to_jsonld()["@graph"] for fault in faults(each)]


def test_real_tables_give_valid_markup_with_none_of_our_namespaces(shared):
    markup = kakehashi.records(shared / "tables" / "ja-schema", unmapped=True).to_jsonld()
    assert len(markup["@graph"]) > 500
    assert not {fault for each in markup["@graph"] for fault in faults(each)}
    assert not re.search("kakehashi|wordnet|file:", json.dumps(markup))


def test_only_a_public_iri_is_published(harmonised):
    found = harmonised("Title,By\nA,B", {"Title": "name"}, base="https://example.org/books")
    assert found.to_jsonld()["@graph"][0]["@id"] == "https://example.org/books#table-1-row-1"


def test_no_value_can_end_a_script_element(harmonised, tmp_path):
    found = harmonised("Title,By\n</script><b>,B", {"Title": "name"})
    found.write(tmp_path / "out.jsonld")
    text = (tmp_path / "out.jsonld").read_text()
    assert "<" not in text and json.loads(text) == found.to_jsonld()


def test_another_vocabulary_brings_its_own_context():
    found = kakehashi.records("書名,著者\nこころ,夏目漱石".encode(), input_format="csv", to="dc")
    graph = rdflib.Graph().parse(data=json.dumps(found.to_jsonld()), format="json-ld")
    assert list(map(str, graph.objects(None, rdflib.DCTERMS.creator))) == ["夏目漱石"]
