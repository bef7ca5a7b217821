import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.worksheet.datavalidation import DataValidation

import kakehashi
from kakehashi.extract.errors import InputError
from kakehashi.layouts import types
from kakehashi.layouts.json_schema import read_json_schema
from kakehashi.layouts.table_schema import read_table_schema
from kakehashi.mapping.vocabulary_files import read_vocabulary

XSD = "http://www.w3.org/2001/XMLSchema#"


@pytest.fixture
def layout(tmp_path):
    def read(content, name="agency.json"):
        data = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_vocabulary(tmp_path / name)

    return read


def names(layout):
    return [field.name for field in layout.fields]


def one(**field):
    return {"fields": [{"name": "f", **field}]}


def test_a_field_is_a_term_with_all_that_its_schema_says(layout):
    field = {"type": "integer", "title": "Grade", "description": "How safe.", "example": 2}
    [term] = layout(one(**field, constraints={"enum": [1, "2"]})).terms.values()
    assert term.iri == "https://layout.kakehashi.invalid/agency#f"
    assert (term.labels, term.comment, term.ranges) == (["Grade"], "How safe.", [XSD + "integer"])
    assert (term.allowed, term.examples) == (["1", "2"], ["2"])


def test_an_rdf_type_is_the_iri_unless_two_fields_share_it(layout):
    kinds = {"a": "name", "b": "telephone", "c/d e": "telephone"}
    fields = [{"name": k, "rdfType": f"http://schema.org/{v}"} for k, v in kinds.items()]
    found = layout({"fields": fields})
    assert [field.iri.rpartition("/")[2] for field in found.fields] == [
        "name",
        "agency#b",
        "agency#c%2Fd%20e",
    ]
    assert found.terms[found.fields[1].iri].parents == ["https://schema.org/telephone"]


def test_a_layout_maps_as_the_same_vocabulary_in_turtle_does(layout, tmp_path):
    texts = {"postcode": "The postal code", "street": "The road's name", "city": "The town"}
    layout({"fields": [{"name": k, "description": v} for k, v in texts.items()]})
    (tmp_path / "agency.ttl").write_text(
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
        + "".join(
            f"<http://x.example/#{k}> a <http://www.w3.org/1999/02/22-rdf-syntax-ns#Property> ;"
            f' rdfs:comment "{v}" .\n'
            for k, v in texts.items()
        )
    )
    first, second = (
        [
            [(term.iri.partition("#")[2], term.score) for term in each.terms]
            for each in kakehashi.map_labels(["ZIP", "市区町村", "Street"], vocab=tmp_path / name)
        ]
        for name in ("agency.json", "agency.ttl")
    )
    assert first == second
    assert first[2][0][0] == "street"


def test_a_package_and_yaml_hold_a_table_schema_too(layout):
    assert names(layout({"resources": [{"schema": one()}]})) == ["f"]
    text = "fields:\n- name: day\n  type: date\n  constraints: {minimum: 2020-01-01}\n"
    assert layout(text, "a.yaml").fields[0].bounds[0].value == "2020-01-01"


def test_json_ld_is_still_a_vocabulary(layout):
    term = {"@id": "http://x.example/p", "@type": "http://www.w3.org/2002/07/owl#DatatypeProperty"}
    assert list(layout([term]).terms) == ["http://x.example/p"]


def test_a_json_schema_is_followed_through_references_and_nesting(layout):
    place = {"properties": {"city": {"type": "string"}}, "required": ["city"]}
    record = {
        "allOf": [{"properties": {"id": {"type": "integer"}}, "required": ["id", "at", "note"]}],
        "properties": {
            "at": {"$ref": "#/$defs/place"},
            "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
            "kind": {"oneOf": [{"const": 1, "title": "School"}, {"const": 2, "title": "Park"}]},
        },
    }
    found = layout({"type": "array", "items": record, "$defs": {"place": place}})
    required = {field.name: field.is_required for field in found.fields}
    assert required == {"at.city": True, "note": False, "kind": False, "id": True}
    assert found.fields[2].allowed == {1: "School", 2: "Park"}
    assert not found.unchecked


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("名称,コード,洪水,日付\nA校,001,○,2020/04/01\n", "utf-8-sig"),
        ("避難所一覧,,,\n\n名称,コード,洪水,日付\nA校,001,○,2020/04/01\n※注,,,\n", "cp932"),
        ("名称;コード;洪水;日付\r\nA校;001;○;2020/04/01\r\n", "utf-16"),
    ],
)
def test_a_templates_examples_show_its_spellings(layout, text, encoding):
    found = layout(text.encode(encoding), "t.csv")
    assert names(found) == ["名称", "コード", "洪水", "日付"]
    assert [field.type for field in found.fields[1:]] == [
        types.TextType(),
        types.BooleanType(("○",), ("×",)),
        types.DateType("%Y/%m/%d"),
    ]
    assert found.terms[found.fields[0].iri].examples == ["A校"]


def test_a_workbooks_widest_table_is_its_layout(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    book.create_sheet("Form").append(["name", "size", "kind"])
    for row in (["name", "size", "kind"], ["Hall", 12, "a"]):
        (book["Example"] if "Example" in book else book.create_sheet("Example")).append(row)
    book.save(tmp_path / "t.xlsx")
    found = read_vocabulary(tmp_path / "t.xlsx")
    assert names(found) == ["name", "size", "kind"]
    assert found.fields[1].type == types.NumberType()


def test_a_drop_down_list_gives_allowed_values_and_other_validations_are_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["kind", "ward", "size"])
    book.create_sheet("Ward list").append(["North", "South"])
    for cells, kind, formula in (
        ("A2:A99", "list", '"park,school"'),
        ("B2:B99", "list", "'Ward list'!$A$1:$B$1"),
        ("C2:C99", "whole", "0"),
    ):
        book.active.add_data_validation(DataValidation(kind, formula, sqref=cells))
    book.save(tmp_path / "t.xlsx")
    found = read_vocabulary(tmp_path / "t.xlsx")
    assert [list(f.allowed) for f in found.fields] == [["park", "school"], ["North", "South"], []]
    assert found.unchecked == ["field 'size': its data validation"]


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (one(type="intger"), "field 'f': there is no type 'intger'; did you mean integer?"),
        (one(constraints={"pattern": "(a"}), "field 'f': pattern (a is no regular expression"),
        (one(type="number", constraints={"minimum": "x"}), "field 'f': minimum has \"x\""),
        (one(type="year", constraints={"minimum": 2, "maximum": 1}), "field 'f': its minimum is"),
        (one(constraints={"required": "yes"}), "field 'f': required must be true or false"),
        (one(type="date", format="YYYY/MM/DD"), "field 'f': format 'YYYY/MM/DD' is no pattern"),
        (one(type="boolean", trueValues=["0"]), "field 'f': '0' is both true and false"),
        (one() | {"primaryKey": "id"}, "field 'id': a key names it, and there is none"),
        ({"fields": [{"name": "a"}, {"name": "a"}]}, "field 'a': two fields have this name"),
        ({"fields": [{"type": "string"}]}, "field 1: it has no name"),
        ({"fields": []}, "a layout has 1 to 16,384 fields, not 0"),
        ({"properties": {"f": {"$ref": "b.json"}}}, "field 'f': $ref b.json is in another file"),
        ({"properties": {"f": {"$ref": "#/properties/f"}}}, "field 'f': $ref leads round"),
        ({"properties": {"f": {"$ref": "#"}}}, "the object holds itself"),
        ({"properties": {"f": {"type": "text"}}}, "field 'f': there is no type \"text\""),
        ({"name": "x"}, "no layout"),
        ('{"fields": [}', "agency.json:1:13: not valid JSON"),
    ],
)
def test_a_broken_schema_gets_one_line_with_the_field_and_the_cause(layout, schema, message):
    with pytest.raises(InputError) as raised:
        layout(schema)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("schema", "named"),
    [
        (one(constraints={"jsonSchema": {}}), "field 'f': jsonSchema"),
        (one(constraints={"minimum": "a"}), "field 'f': minimum"),
        (one(constraints={"pattern": r"\p{L}+"}), r"field 'f': pattern \p{L}+"),
        (one(type="array", constraints={"enum": [[1]]}), "field 'f': enum"),
        (one(format="wkt"), "field 'f': format wkt"),
        (one(required=True), "field 'f': required"),
        (one() | {"foreignKeys": [{"fields": "f"}]}, 'foreignKeys on "f"'),
        ({"properties": {"f": {"not": {"const": 1}}}}, "field 'f': not"),
        ({"properties": {"f": {"type": "string", "format": "ipv4"}}}, "field 'f': format ipv4"),
        ({"properties": {"f": {}}, "dependentRequired": {}}, "dependentRequired"),
    ],
)
def test_a_constraint_that_is_not_checked_is_named(layout, schema, named):
    [unchecked] = layout(schema).unchecked
    assert unchecked.startswith(named)


KEYWORDS = """name type format constraints enum minimum maximum pattern required items properties
$ref anyOf allOf const categories missingValues trueValues multipleOf date number string array list
boolean geopoint # %Y"""
WORDS = st.sampled_from(KEYWORDS.split())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(WORDS, JSON, max_size=3))
def test_any_field_is_read_or_refused_in_one_line(field):
    for read, schema in (
        (read_table_schema, {"fields": [field | {"name": "f"}]}),
        (read_json_schema, {"properties": {"f": field}}),
    ):
        try:
            assert all(name.startswith("f") for name in names(read("a.json", schema)))
        except InputError as error:
            assert "field 'f" in str(error) or "fields, not 0" in str(error)
