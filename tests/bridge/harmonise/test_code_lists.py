"""`--values` under a layout."""

import json
from pathlib import Path

import pytest

import kakehashi

COUNTRIES = "code,iso3,label\nJP,JPN,Japan\nNA,NAM,Namibia\nFR,FRA,France\n"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("countries.csv").write_text(COUNTRIES.replace("iso3", "alpha 3"))


def delivered(table, *fields, **arguments):
    Path("in.csv").write_text(table, "utf-8")
    Path("layout.json").write_text(json.dumps({"fields": [{"name": "name"}, *fields]}))
    return kakehashi.records("in.csv", vocab="layout.json", **arguments)


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ({}, ["Japan", "Namibia"]),
        ({"name": "country_code"}, ["JP", "NA"]),
        ({"example": "FRA"}, ["JPN", "NAM"]),
        ({"constraints": {"pattern": "[A-Z]{3}"}}, ["JPN", "NAM"]),
        ({"constraints": {"enum": ["FR", "JP", "NA"]}}, ["JP", "NA"]),
    ],
)
def test_a_field_gets_the_label_or_the_code_that_it_asks_for(field, expected):
    field = {"name": "country", **field}
    name = field["name"]
    found = delivered(
        f"name,{name}\nAnn,JAPAN\nBob,namibia\n", field, values=f"{name}=countries.csv"
    )
    assert ([each[name] for each in found], found.faults) == (expected, [])


def test_a_value_that_is_not_in_the_list_is_rejected_but_a_missing_one_is_not():
    table = "name,country\nAnn,France\nBob,Qqzx\nCy,-\nDi,\n"
    found = delivered(table, {"name": "country"}, values="country=countries.csv")
    assert [each["country"] for each in found] == ["France", None, None]
    assert [each["@reason"] for each in found.rejects] == [
        "country: 'Qqzx' is not in the list of --values"
    ]


def test_one_column_fills_both_the_name_and_the_code():
    Path("cities.csv").write_text("コード,名称\n012025,函館市\n292010,奈良市\n", "utf-8")
    [record] = delivered(
        "name,市区町村名\n公民館,函館市\n",
        {"name": "市区町村名"},
        {"name": "市区町村コード"},
        values="市区町村名=cities.csv",
        set="市区町村コード={市区町村名}",
    )
    assert record == {"name": "公民館", "市区町村名": "函館市", "市区町村コード": "012025"}


def test_a_code_is_made_from_another_field_whatever_a_source_calls_that(caplog):
    found = delivered(
        "name,Nation\nAnn,France\nBob,Qqzx\n",
        {"name": "country"},
        {"name": "iso_code"},
        values="iso_code=countries.csv",
        set="iso_code={country}",
    )
    assert list(found) == [{"name": "Ann", "country": "France", "iso_code": "FR"}]
    assert (len(found.rejects), "none has that heading" in caplog.text) == (1, False)


def test_a_constant_is_held_to_the_list_too():
    found = delivered(
        "name\nAnn\n", {"name": "code"}, values="code=countries.csv", set="code=XQ", header_rows="1"
    )
    assert [each["@reason"] for each in found.rejects] == [
        "code: 'XQ' is not in the list of --values"
    ]


def test_without_a_layout_a_local_concept_names_no_folder():
    Path("in.csv").write_text("name,nationality\nAnn Reed,France\nBob Hale,Japan\n")
    found = kakehashi.records("in.csv", values="nationality=countries.csv")
    assert next(iter(found))["nationality.sameAs"] == "countries.csv#FR"
