"""What the judge is shown of a table, and what comes of its answers."""

import json

import pytest

from kakehashi import enrich, map_labels, records
from kakehashi.mapping.mapper import Mapper
from kakehashi.mapping.review.export import write_sssom
from kakehashi.mapping.review.uses import label_uses
from kakehashi.review.judge import Judge
from kakehashi.settings import Settings

S = "https://example.org/s#"
VOCABULARY = f"""@prefix : <{S}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
:name a rdf:Property . :owner a rdf:Property .
:depth a rdf:Property ; rdfs:comment "How far down the water is." ."""
HEAD = "subject_label\tpredicate_id\tobject_id\tpredicate_modifier\n"


class Sage:
    def __init__(self, **fields):
        self.fields, self.prompts = {"name": "name", **fields}, []

    def __call__(self, prompt):
        self.prompts.append(prompt)
        items = (json.loads(line) for line in prompt.split("\n") if line.startswith('{"id"'))
        return json.dumps({each["id"]: self.fields.get(each["heading"]) for each in items})


@pytest.fixture
def wells(tmp_path):
    """Enrich a table, and bring `kept.tsv` up to date."""
    (vocab := tmp_path / "ours.ttl").write_text(VOCABULARY)
    (table := tmp_path / "wells.csv").write_text("name,QZX,WVK\nNorth,12,ab\nSouth,30,cd\n")
    (kept := tmp_path / "kept.tsv").write_text(HEAD)

    def run(judge=None, *more):
        settings = {"vocab": vocab, "mappings": [kept, *more]}
        result = enrich(table, judge=judge, judge_model=judge and "sage-1", **settings)
        write_sssom(label_uses(result.document), Mapper(Settings(**settings)).review, kept)
        return result

    run.kept, run.table, run.vocab = kept, table, vocab
    return run


def terms(mappings):
    return {m.label: r.iri.removeprefix(S) for m in mappings for r in m.terms if r.asserted}


@pytest.mark.parametrize("after_a_plain_run", [False, True])
def test_answers_are_kept_and_a_rerun_asks_nothing(wells, after_a_plain_run):
    if after_a_plain_run:
        wells()
    first = wells(sage := Sage(QZX="depth"))
    assert terms(first.mappings) == {"name": "name", "QZX": "depth"}
    text = wells.kept.read_text()
    for label in ("QZX", "WVK"):
        [row] = [
            line.split("\t")
            for line in text.split("\n")
            if f"\t{label}\t" in line and "subProp" in line
        ]
        assert {"semapv:LLMBasedMatching", "sage-1"} <= {*row}
    assert set(wells(sage).graph) == set(first.graph)
    assert (len(sage.prompts), wells.kept.read_text()) == (1, text)
    assert "How far down the water is." in sage.prompts[0]


def test_a_column_that_is_sure_or_decided_is_not_sent(tmp_path):
    (file := tmp_path / "m.tsv").write_text(f"{HEAD}WVK\tskos:exactMatch\tschema:genre\n")
    table = "書名,著者,QZX,WVK\nこころ,夏目漱石,310,secret".encode()
    sage = Sage(QZX="numberOfPages")
    [book] = records(table, input_format="csv", mappings=file, judge=sage)
    assert book["numberOfPages"] == 310
    assert not any(each in sage.prompts[0] for each in ("著者", "夏目漱石", "WVK", "secret"))


def test_a_field_that_the_target_lacks_changes_nothing(wells, caplog):
    before = enrich(wells.table, vocab=wells.vocab)
    assert set(wells(lambda _: '{"1": "schema:email", "2": "x"}').graph) == set(before.graph)
    assert "the judge left" in caplog.text
    assert "LLM" not in wells.kept.read_text()


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (f"QZX\tskos:exactMatch\t{S}owner", {"QZX": "owner"}),
        (f"QZX\tskos:exactMatch\t{S}depth\tNot", {}),
        (f"WVK\tskos:exactMatch\t{S}depth", {"WVK": "depth"}),
    ],
)
def test_a_persons_row_overrules_the_judges_though_its_scope_is_wider(
    wells, tmp_path, row, expected
):
    wells(Sage(QZX="depth"))
    (ours := tmp_path / "ours.tsv").write_text(HEAD + row)
    assert terms(wells(None, ours).mappings) == {"name": "name"} | expected


def test_a_judges_row_that_is_edited_becomes_a_persons(wells):
    wells(Sage(QZX="depth"))
    wells.kept.write_text(wells.kept.read_text().replace(":depth", ":owner"))
    assert terms(wells().mappings)["QZX"] == "owner"
    [row] = [
        line
        for line in wells.kept.read_text().split("\n")
        if "\tQZX\t" in line and "subProp" in line
    ]
    assert ("ManualMappingCuration" in row, "sage-1" in row) == (True, False)


def test_the_labels_of_one_call_are_one_question(wells):
    sage = Sage(QZX="depth", WVK="owner")
    found = map_labels(["QZX", "WVK"], vocab=wells.vocab, judge=sage)
    assert (terms(found), len(sage.prompts)) == ({"QZX": "depth", "WVK": "owner"}, 1)
    assert "LLMBasedMatching" in found.to_sssom()


def test_where_room_is_short_the_definitions_go_before_the_names(wells, monkeypatch):
    monkeypatch.setattr(Judge, "room", 60)
    wells(sage := Sage())
    assert ('{"name": "depth"}' in sage.prompts[0], "water" in sage.prompts[0]) == (True, False)
