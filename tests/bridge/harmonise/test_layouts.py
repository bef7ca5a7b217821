import csv
import io
import json
import random
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import openpyxl
import pytest
from click.testing import CliRunner

import kakehashi
from kakehashi.cli import main
from kakehashi.extract.errors import InputError, LimitError, UsageError


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, rows):
    Path(name).parent.mkdir(exist_ok=True)
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def load(name):
    return list(csv.reader(io.StringIO(Path(name).read_text("utf-8-sig"))))


def schema(*fields, **more):
    fields = [{"name": each} if isinstance(each, str) else each for each in fields]
    Path("layout.json").write_text(json.dumps({"fields": fields, **more}))
    return "layout.json"


def mapping(fields, scope=""):
    """A mapping file that gives each heading its field."""
    lines = ["subject_label\tsubject_category\tpredicate_id\tobject_id"]
    for heading, field in fields.items():
        iri = f"https://layout.kakehashi.invalid/layout#{field.replace(' ', quote(' '))}"
        lines.append(f"{heading}\t{scope}\trdfs:subPropertyOf\t{iri}")
    Path("map.tsv").write_text("\n".join(lines), "utf-8")
    return "map.tsv"


def records(rows, layout, fields=None, **options):
    fields = fields or {heading: heading for heading in rows[0]}
    source = save("in.csv", rows)
    options = {"header_rows": "1", "tables": "all=records"} | options
    return kakehashi.records(source, vocab=layout, mappings=mapping(fields), **options)


def written(field, *texts, heading="Given", **options):
    """What the CSV has for each text, or None where its record is rejected."""
    rows = [["key", heading], *([f"k{n}", text] for n, text in enumerate(texts))]
    field = {"name": "f", **field}
    found = records(rows, schema("key", field), {"key": "key", heading: field["name"]}, **options)
    found.write("out.csv")
    return [dict(load("out.csv")).get(f"k{n}") for n in range(len(texts))]


def run(*arguments):
    return CliRunner().invoke(main, ["records", *arguments], catch_exceptions=False)


def test_records_have_exactly_the_layouts_columns_in_its_order():
    layout = schema("note", {"name": "the year", "type": "integer"}, "name")
    found = records([["N", "Y", "Z"], ["a", "2020年", "z"]], layout, {"N": "name", "Y": "the year"})
    found.write("out.csv")
    assert load("out.csv") == [["note", "the year", "name"], ["", "2020", "a"]]
    assert list(found) == [{"note": None, "the year": 2020, "name": "a"}]
    assert not found.faults


FLAG = {"type": "boolean", "trueValues": ["有"], "falseValues": ["無"]}
CODE = {"constraints": {"pattern": "[0-9]{6}"}}
KINDS = {"type": "integer", "categories": [{"value": 1, "label": "School"}, {"value": 2}]}


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (
            FLAG,
            {"○": "有", "1": "有", "1.0": "有", "Yes": "有", "なし": "無", "0.0": "無", "△": None},
        ),
        ({"constraints": {"enum": ["○", "×"]}}, {"有": "○", "1.0": "○", "no": "×", "△": None}),
        (
            {"constraints": {"enum": ["Open", "不明"]}},
            {"ＯＰＥＮ": "Open", "不明": "不明", "x": None},
        ),
        ({"constraints": {"enum": ["0", "1", "2"]}}, {"1": "1", "yes": None}),
        ({"constraints": {"enum": ["male", "female"]}}, {"女性": "female", "tax": None}),
        ({"constraints": {"enum": ["小学校", "公園"]}}, {"小學校": "小学校", "中学校": None}),
        ({"constraints": {"enum": ["active", "closed"]}}, {"inactive": None, "open": None}),
        (KINDS, {"school": "1", "2": "2", "3": None}),
        (
            {"type": "integer"},
            {"2,054人": "2054", "12.0": "12", "1.5": None, "約30": None, "-": ""},
        ),
        ({"type": "number", "decimalChar": ","}, {"1.5": "1,5", "-2": "-2"}),
        ({"type": "year"}, {"令和2年": "2020", "2020-04-01": "2020", "2020-21": None}),
        ({"type": "date", "format": "%Y/%m/%d"}, {"R2.4.1": "2020/04/01", "2020年4月": None}),
        ({"type": "yearmonth"}, {"2020年4月": "2020-04", "2020": None}),
        ({"type": "datetime"}, {"2020/4/1 9:30": "2020-04-01T09:30:00", "2020/4/1": None}),
        ({"type": "time"}, {"午後3時半": "15:30:00", "late": None}),
        ({"type": "geopoint"}, {"34.3, 134.05": "134.05,34.3", "x": None}),
        ({"type": "list", "delimiter": ";"}, {"a、b": "a;b", "c": "c"}),
        ({"type": "array"}, {"a、b": '["a", "b"]', '[1, {"a": 2}]': '[1, {"a": 2}]'}),
        ({"format": "email"}, {"ａ@example.org": "a@example.org", "none@": None}),
        ({"missingValues": ["-"]}, {"": "-", "a": "a"}),
        (CODE, {"012025": "012025", "３７２０１３": "372013", "372013.0": "372013", "12025": None}),
        ({}, {"007": "007", "1,200円": "1,200円", "a||b": "a||b", "=1+1": "'=1+1"}),
        ({"name": "price"}, {"1,200円": "1,200円"}),
        ({"name": "電話番号"}, {"(087)839-2011": "087-839-2011"}),
        ({"name": "tel", "constraints": {"pattern": r"\d+"}}, {"087-839-2011": "0878392011"}),
        ({"constraints": {"pattern": r"\+[\d-]+"}}, {"+1-555-0100": "+1-555-0100"}),
        ({"name": "lat", "type": "number"}, {"34°30′N": "34.5"}),
        ({"name": "flat", "type": "number"}, {"340": "340"}),
        ({"name": "height (m)", "type": "number"}, {"3メートル": "3", "4": "4", "9 ft": None}),
        ({"type": "number"}, {"1.5 kg": "1.5", "500 g": None}),
    ],
)
def test_a_value_is_cleaned_by_its_fields_type_format_and_meaning(field, expected):
    assert dict(zip(expected, written(field, *expected), strict=True)) == expected


def test_a_reconciled_field_gets_the_concepts_label_or_iri():
    Path("kinds.ttl").write_text(
        "@prefix : <http://www.w3.org/2004/02/skos/core#> .\n"
        '<http://x.example/1> a :Concept ; :prefLabel "Gym" ; :altLabel "Sports hall" .'
    )
    assert written({}, "Sports hall", "Qq", values="f=kinds.ttl") == ["Gym", None]
    assert written({"format": "uri"}, "Gym", "Qq", values="f=kinds.ttl") == [
        "http://x.example/1",
        None,
    ]


def test_a_headings_unit_and_scale_count():
    assert written({"name": "w (kg)", "type": "number"}, "500", heading="Weight (g)") == [None]
    assert written({"name": "人口(千人)", "type": "number"}, "1500", heading="人口") == ["1.5"]


def test_a_currency_goes_to_the_field_for_it():
    layout = schema("name", {"name": "fee", "type": "number"}, "currency")
    found = records([["name", "fee"], ["a", "300円"], ["b", "€2"]], layout)
    assert [(each["fee"], each["currency"]) for each in found] == [(300, "JPY"), (2, "EUR")]


def test_a_year_of_ones_own_vocabulary_has_no_unit():
    Path("v.ttl").write_text(
        "<https://layout.kakehashi.invalid/layout#year> a"
        " <http://www.w3.org/1999/02/22-rdf-syntax-ns#Property> ."
    )
    found = records([["year"], ["2020年"], ["2021年"]], "v.ttl")
    assert (found.columns[3:], [each["year"] for each in found]) == (["year"], [2020, 2021])


def test_a_template_guides_cleaning_and_rejects_only_what_is_not_on_earth():
    save("layout.csv", [["名称", "緯度", "洪水", "定員"], ["A校", "", "1", "100"]])
    rows = [
        ["名称", "緯度", "洪水", "定員"],
        ["B", "34.5", "○", "約30人"],
        ["C", "137.7", "", "5人"],
    ]
    found = records(rows, "layout.csv")
    assert list(found) == [{"名称": "B", "緯度": 34.5, "洪水": 1, "定員": "約30人"}]
    assert [each["@reason"] for each in found.rejects] == ["緯度: 137.7 is above 90"]


def test_of_two_columns_for_one_field_the_second_fills_the_gaps():
    rows = [["name", "A", "B"], ["x", "a", "b"], ["y", "", "c"]]
    found = records(rows, schema("name", "f"), {"name": "name", "A": "f", "B": "f"})
    assert [each["f"] for each in found] == ["a", "c"]
    assert "f is taken from A, and from B where that is empty: in 1 record" in found.warnings[0]


class TestSet:
    ROWS = (("name", "Y", "M", "D"), ("a", "2020", "4", "1"), ("b", "", "", ""))

    def run(self, *requests):
        layout = schema("name", "code", {"name": "day", "type": "date"})
        sources = [save(name, self.ROWS) for name in ("x/one.csv", "x/two.csv")]
        given = {"vocab": layout, "mappings": mapping({"name": "name"}), "header_rows": "1"}
        return kakehashi.records(sources, set=requests, **given)

    def test_a_join_is_cleaned_and_is_empty_where_its_cells_are(self):
        assert [each["day"] for each in self.run("day={Y}-{M}-{D}")] == ["2020-04-01", None] * 2

    @pytest.mark.parametrize("source", ["x/two.csv", "./x/two.csv", "two.csv", "two"])
    def test_one_sources_constant_comes_before_that_of_all(self, source):
        found = self.run(f"{source}:code=007", "code=a:b={{c}}")
        assert [each["code"] for each in found] == ["a:b={c}", "a:b={c}", "007", "007"]

    def test_a_source_without_the_heading_is_at_fault(self):
        assert self.run("two:code={Z}").faults == [
            "x/two.csv: has no column 'Z', for --set two:code={Z}"
        ]

    @pytest.mark.parametrize(
        ("given", "message"),
        [
            ("code", "takes"),
            ("cod=1", "no field 'cod'; did you mean code"),
            ("three:code=1", "no source 'three'"),
            ("code={Z}", "no source has the heading 'Z'"),
            ("code={Y", "braces"),
        ],
    )
    def test_a_mistake_is_refused(self, given, message):
        with pytest.raises(UsageError, match=message):
            self.run(given)


class TestMonthlyRun:
    ARGUMENTS = ("in", "--vocab", "layout.json", "--mappings", "map.tsv", "-o", "out.csv", "-q")

    @pytest.fixture(autouse=True)
    def _a_good_month(self, _in_a_folder_of_its_own):
        lat = {"name": "lat", "type": "number", "constraints": {"maximum": 46}}
        schema("name", lat, primaryKey="name")
        save("in/a.csv", [["Name", "Lat"], ["Hall", "34.1"], ["Park", "34.2"]])
        save("in/b.csv", [["Name", "Lat"], ["Gym", "35.1"], ["Dome", "35.2"]])
        mapping({"Name": "name", "Lat": "lat"}, scope="a|b")

    def test_a_good_month_is_silent_and_empties_the_rejects(self):
        Path("bad.csv").write_text("last month's")
        done = run(*self.ARGUMENTS, "--rejects", "bad.csv")
        assert (done.exit_code, done.stderr, len(load("out.csv"))) == (0, "", 5)
        assert load("bad.csv") == [["@source", "@table", "@row", "@reason", "name", "lat"]]

    def test_a_record_that_fails_is_set_aside_with_its_source_row_and_reason(self):
        save("in/b.csv", [["List"], [], ["Name", "Lat"], ["Gym", "137.7"], ["Hall", "35.2"]])
        done = run(*self.ARGUMENTS, "--rejects", "bad.csv")
        assert done.exit_code == 1
        assert "in/b.csv: 2 records break the layout" in done.stderr
        assert [row[0] for row in load("out.csv")] == ["name", "Hall", "Park"]
        assert [(row[0], *row[2:5]) for row in load("bad.csv")[1:]] == [
            ("in/b.csv", "4", "lat: 137.7 is above 46", "Gym"),
            ("in/b.csv", "5", "name: 'Hall' is not unique: in/a.csv, row 2 has it", "Hall"),
        ]

    def test_a_renamed_heading_is_a_fault(self):
        save("in/b.csv", [["Name", "Qq"], ["Gym", "35.1"]])
        done = run(*self.ARGUMENTS)
        assert done.exit_code == 1
        assert "in/b.csv: has lost the column 'Lat', which map.tsv:3 maps to lat" in done.stderr

    def test_an_exported_mapping_file_knows_each_sources_columns(self):
        export = ["enrich", "in", "--vocab", "layout.json", "--sssom", "map.tsv", "-q"]
        assert CliRunner().invoke(main, export).exit_code == 0
        assert run(*self.ARGUMENTS).exit_code == 0
        Path("in/b.csv").unlink()
        save("in/b2026-04.csv", [["Name", "Qq"], ["Gym", "35.1"]])
        done = run(*self.ARGUMENTS)
        assert done.exit_code == 1
        assert "in/b2026-04.csv: has lost the column 'Lat'" in done.stderr

    def test_a_row_for_the_new_heading_or_a_new_export_accepts_the_change(self):
        Path("map.tsv").unlink()
        run(*self.ARGUMENTS[:3], "--sssom", "map.tsv")
        save("in/b.csv", [["Name", "Qq"], ["Gym", "35.1"]])
        Path("new.tsv").write_text(
            "subject_label\tpredicate_id\tobject_id\nQq\trdfs:subPropertyOf\tlayout:lat"
        )
        assert run(*self.ARGUMENTS, "--mappings", "new.tsv").exit_code == 0
        assert run(*self.ARGUMENTS, "--sssom", "map.tsv").exit_code == 1
        assert run(*self.ARGUMENTS).exit_code == 0

    def test_the_layout_may_lie_among_the_sources(self):
        assert run(".", *self.ARGUMENTS[1:]).exit_code == 0
        assert len(kakehashi.records(".", vocab="layout.json", mappings="map.tsv")) == 4

    def test_an_empty_column_is_not_lost(self):
        save("in/b.csv", [["Name", "Lat"], ["Gym", ""], ["Dome", ""]])
        assert run(*self.ARGUMENTS).exit_code == 0

    @pytest.mark.parametrize("name", ["in/b.csv", "in/b.html"])
    def test_a_saved_error_page_is_a_fault(self, name):
        Path("in/b.csv").unlink()
        Path(name).write_text(
            "<!DOCTYPE html>\n<html><head><title>404 Not Found</title></head>\n"
            "<body><h1>Not Found</h1>\n<p>Sorry, it has moved.</p></body></html>"
        )
        done = run(*self.ARGUMENTS, "--set", "b:lat=1", "--set", "b:name=x")
        assert (done.exit_code, len(load("out.csv"))) == (1, 3)
        assert f"error: {name}" in done.stderr

    def test_constants_make_no_records_of_a_table_that_has_no_field(self):
        save("in/c.csv", [["Qq"], ["zz"], ["yy"]])
        done = run(*self.ARGUMENTS, "--set", "c:name=x", "--only-reviewed")
        assert (done.exit_code, len(load("out.csv"))) == (1, 5)
        assert "in/c.csv: left out 2 row(s) with no column for a field: Qq" in done.stderr

    def test_a_mapping_file_outlasts_the_layouts_name_but_not_its_field(self):
        Path("layout.json").rename("new.json")
        assert len(kakehashi.records("in", vocab="new.json", mappings="map.tsv")) == 4
        with pytest.raises(InputError, match="no field 'lats'; did you mean lat"):
            kakehashi.records("in", vocab="new.json", mappings=mapping({"Lat": "lats"}))


def test_json_lines_keep_to_a_json_schema():
    jsonschema = pytest.importorskip("jsonschema")
    properties = {
        "name": {"type": "string", "minLength": 2},
        "size": {"type": "number", "multipleOf": 0.5, "exclusiveMinimum": 0},
        "tags": {"type": "array", "items": {"enum": ["a", "b"]}},
        "at": {"type": "object", "properties": {"city": {"type": "string"}}},
    }
    layout = {"properties": properties, "required": ["name"], "additionalProperties": False}
    Path("layout.json").write_text(json.dumps(layout))
    rows = [["name", "size", "tags", "at.city"], ["ok", "1.5", "A", "Nara"], ["also", "", "", ""]]
    rows += [["x", "1", "", ""], ["odd", "1.2", "", ""], ["nil", "0", "", ""], ["tag", "", "c", ""]]
    found = list(records(rows, "layout.json"))
    assert found == [
        {"name": "ok", "size": 1.5, "tags": ["a"], "at": {"city": "Nara"}},
        {"name": "also"},
    ]
    jsonschema.validate(found, {"items": layout})


CHECKED = {
    "id": ({"type": "integer"}, [*map(str, range(400)), "", "x"]),
    "name": ({"constraints": {"required": True, "maxLength": 5}}, ["Hall", "", "Gymnasium"]),
    "code": ({"constraints": {"pattern": r"\d{3}", "unique": True}}, ["", "007", "12", "123"]),
    "lat": (
        {"type": "number", "constraints": {"minimum": 20, "maximum": 46}},
        ["20", "137.7", "x"],
    ),
    "kind": ({"constraints": {"enum": ["park", "school"]}}, ["park", "", "zoo"]),
    "open": (FLAG, ["有", "無", "△"]),
    "day": (
        {"type": "date", "format": "%Y/%m/%d", "constraints": {"minimum": "2000/01/01"}},
        ["2020/04/01", "1999/12/31", "2020/02/30"],
    ),
    "at": ({"type": "geopoint"}, ["-73.9,-40.7", "200,100"]),
    "mail": ({"format": "email"}, ["a@example.org", "a@b", ""]),
    "year": ({"type": "year"}, ["2020", "soon"]),
}


@pytest.mark.parametrize("as_typed", [False, True])
def test_frictionless_fails_the_same_records_and_passes_what_is_written(as_typed):
    frictionless = pytest.importorskip("frictionless")

    def errors(path):
        table = frictionless.Resource(path, schema=layout, encoding="utf-8-sig")
        return table.validate().flatten(["rowNumber", "message"])

    chance = random.Random(1)
    layout = schema(*({"name": k, **v} for k, (v, _) in CHECKED.items()), primaryKey="id")
    rows = [
        [
            chance.choice(t) if k == "id" or chance.random() < 0.1 else t[0]
            for k, (_, t) in CHECKED.items()
        ]
        for _ in range(200)
    ]
    found = records([list(CHECKED), *rows], layout, as_typed=as_typed)
    assert 50 < len(found) < 150
    assert {each["@row"] for each in found.rejects} == {row for row, _ in errors("in.csv")}
    for name in ("out.csv", "out.xlsx"):
        found.write(name)
        assert errors(name) == []
    assert frictionless.Resource(list(found), schema=layout).validate().valid


def test_in_a_workbook_codes_and_text_stay_text():
    texts = ["007", "=1+1", "http://example.org/", "<r>x</r>", "1E5", "1-2"]
    layout = schema("code", {"name": "n", "type": "number"}, {"name": "day", "type": "date"})
    rows = [[each, "1.5", "2020-04-01"] for each in texts] + [
        ["x", "12345678901234567", "1868-01-03"]
    ]
    records([["code", "n", "day"], *rows], layout).write("out.xlsx")
    _, *cells = openpyxl.load_workbook("out.xlsx").active.rows
    assert [(row[0].value, row[0].data_type) for row in cells[:-1]] == [(t, "s") for t in texts]
    assert [cell.value for cell in cells[0]] == ["007", 1.5, datetime(2020, 4, 1)]
    assert [cell.value for cell in cells[-1]] == rows[-1]


def test_a_text_too_long_for_a_workbook_is_refused_and_not_cut():
    with pytest.raises(LimitError, match="f of record 1 is too long"):
        records([["f", "g"], ["x" * 40_000, "y"]], schema("f", "g")).write("out.xlsx")
    assert not Path("out.xlsx").exists()


def test_geojson_has_the_longitude_first_and_a_null_for_no_place(harmonised):
    terms = {"N": "name", "Y": "latitude", "X": "longitude"}
    found = harmonised("N,Y,X\na,34.5,134.25\nb,,\nc,137.7,34", terms, columns=["name"])
    found.write("out.geojson")
    point = {"type": "Point", "coordinates": [134.25, 34.5]}
    assert json.loads(Path("out.geojson").read_text()) == {
        "type": "FeatureCollection",
        "features": [
            {"type": "Feature", "geometry": geometry, "properties": {"name": name}}
            for name, geometry in (("a", point), ("b", None), ("c", None))
        ],
    }
    assert "2 record(s) have no place" in found.warnings[-1]


def test_geojson_needs_columns_that_give_a_place(harmonised):
    with pytest.raises(UsageError, match="needs a latitude and a longitude"):
        harmonised("N,M\na,b", {"N": "name"}).write("out.geojson")


def test_every_row_that_is_left_out_is_counted_and_named():
    rows = [["Shelters"], [], ["Name", "Capacity"], ["Hall", "10"], ["Gym", "20"], ["Park", "5"]]
    titled = run(save("a.csv", rows)).stderr
    assert "a.csv: table 1: left out 1 row: row 1 (title 'Shelters')" in titled
    assert "warning" not in titled
    totalled = run(save("a.csv", [*rows, ["Total", "35"]]), "-q").stderr
    assert "left out 2 rows: row 1 (title 'Shelters'), row 7 (total 'Total')" in totalled


def test_a_templates_examples_give_the_spelling_of_yes_and_no():
    template = save("layout.csv", [["名称", "洪水"], ["例小学校", "○"]])
    rows = [["名称", "洪水"], ["北", "有"], ["南", "無"], ["東", "1"], ["西", "2階以上"]]
    records(rows, template).write("out.csv")
    assert [flag for _, flag in load("out.csv")[1:]] == ["○", "×", "○", "2階以上"]
