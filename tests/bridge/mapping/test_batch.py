import json

import pytest
from rdflib import Graph


def test_a_batch_gives_one_line_for_each_in_order(cli):
    rows = [{"label": "Title", "context": "Staff"}, {"label": ""}, {"label": 2024, "values": [1]}]
    text = "\r\n\r\n".join(map(json.dumps, rows))
    result = cli("map", "--batch", "-", "--to", "schema", "--top", "1", "-f", "jsonl", stdin=text)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [answer["label"] for answer in answers] == ["Title", "", "2024"]
    [term] = answers[0]["terms"]
    assert (term["iri"], term["link"]) == ("https://schema.org/jobTitle", "subPropertyOf")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("著者", "not JSON"),
        ('{"name": "a"}', 'no "label"'),
        ('{"label": "a", "siblings": "b"}', "a list"),
    ],
)
def test_a_bad_line_is_named(cli, tmp_path, line, cause):
    (tmp_path / "labels.jsonl").write_text('{"label": "a"}\n' + line, "utf-8")
    result = cli("map", "--batch", tmp_path / "labels.jsonl")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "labels.jsonl:2: " in result.stderr
    assert cause in result.stderr


def test_the_table_gives_the_evidence_in_words(cli):
    shown = cli("map", "著者", "Horsepower", "--to", "dc").stdout
    assert "“著者” translates as “author”" in shown
    assert "No term is likely enough" in shown


def test_the_output_file_chooses_the_format(cli, tmp_path):
    cli("map", "著者", "-o", tmp_path / "a.ttl")
    assert (
        Graph()
        .parse(tmp_path / "a.ttl")
        .query("ASK { jp:著者 rdfs:subPropertyOf dcterms:creator }")
    )


def test_a_label_that_the_locale_could_not_decode_is_refused(cli):
    result = cli("map", "著者".encode().decode("ascii", "surrogateescape"))
    assert result.exit_code == 2
    assert "PYTHONUTF8=1" in result.stderr
