import json

import pytest
from rdflib import DC, Literal, URIRef

from kakehashi import UsageError, enrich

BASE = "http://example.org/page"


@pytest.fixture(scope="module")
def result(example):
    return enrich(example, base=BASE, only="tables")


def test_a_proof_reaches_the_rule_the_evidence_and_the_cell(result):
    proof = str(result.explain("#table-1-row-2", "dc:creator", "Brander, Michael"))
    assert proof.splitlines()[0].endswith('dc:creator "Brander, Michael"  [prp-spo1]')
    assert "“Author” is read as " in proof
    assert "table 1, row 3, column 2, line 16" in proof


def test_a_value_restated_with_a_sense_still_points_to_its_cell(result):
    assert "row 2, column 1" in str(
        result.explain("#table-1-row-1", "dc:title", "The Original Scotch")
    )


@pytest.mark.parametrize(
    "asked",
    [
        (URIRef(BASE + "#table-1-row-1"), DC.date, Literal("1974")),
        (f"<{BASE}#table-1-row-1>", "http://purl.org/dc/elements/1.1/date", '"1974"'),
        ("jp:著者", "rdfs:subPropertyOf", "dc:creator"),
        ("#table-2-row-1", "dc:identifier", "ISBN:409387364X"),
    ],
)
def test_terms_can_be_named_in_any_usual_way(result, asked):
    assert result.explain(*asked).rule


def test_bare_text_finds_a_typed_literal(example):
    assert enrich(example, typed=True).explain("#table-1-row-1", "dc:date", "1974")


def test_what_does_not_hold_has_no_proof(result):
    assert result.explain("#table-1-row-1", "dc:date", "1975") is None
    with pytest.raises(UsageError, match="'creator' names nothing"):
        result.explain("#table-1-row-1", "creator", "x")


def test_the_command_answers_by_status_and_in_json(cli, example, tmp_path):
    asked = (f"{example.as_uri()}#c01", "a", "wn:Event")
    assert json.loads(cli("explain", *asked, example, "-f", "json").stdout)["rule"] == "cax-sco"
    assert cli("explain", "#c01", "a", "wn:Person", "--example").exit_code == 1
    cli("index", example, "--store", tmp_path / "store")
    assert (
        "“Concert” is read as concert"
        in cli("explain", *asked, "--store", tmp_path / "store").stdout
    )
