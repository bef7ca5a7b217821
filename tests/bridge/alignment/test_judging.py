import json

import pytest

from kakehashi import align

OURS = ':a a owl:Class ; rdfs:label "Library" . :b a owl:Class ; rdfs:label "Qzx" .'
OURS += ':c a owl:Class ; rdfs:label "Wvk" .'
THEIRS = ':x a owl:Class ; rdfs:label "Library" . :y a owl:Class ; rdfs:label "Atlas" .'
THEIRS += ':z a owl:Class ; rdfs:label "Score" .'


def sage(prompt):
    items = [json.loads(line) for line in prompt.split("\n") if line.startswith('{"id"')]
    return json.dumps({each["id"]: {"Qzx": "Atlas"}.get(each["term"]) for each in items})


def never(prompt):
    pytest.fail(f"the judge was asked: {prompt}")


@pytest.fixture
def judged(written, tmp_path):
    files = written(OURS, THEIRS)
    align(*files, judge=sage).write(file := tmp_path / "judged.tsv")
    return files, file


def test_the_judges_links_are_kept_and_a_rerun_asks_nothing(judged, said):
    files, file = judged
    [row] = [line for line in file.read_text().split("\n") if "Atlas" in line]
    assert {"semapv:LLMBasedMatching", "sage"} <= {*row.split("\t")}
    again = align(*files, mappings=file, judge=never)
    assert said(again) == {"Library = Library", "Qzx = Atlas"}
    assert not any(link.reviewed for link in again)
    assert again.serialize("sssom").count("LLMBasedMatching") == 2


def test_a_persons_row_overrules_the_judges_in_either_order(judged, tmp_path, said):
    files, file = judged
    (ours := tmp_path / "ours.tsv").write_text(
        "subject_id\tpredicate_id\tobject_id\nurn:a:b\tskos:exactMatch\turn:b:z\n"
    )
    for order in ([file, ours], [ours, file]):
        assert said(align(*files, mappings=order)) == {"Library = Library", "Qzx = Score"}


def test_nonsense_changes_no_link(libraries, library_links, said):
    assert said(align(*libraries, judge=lambda prompt: '{"1": "Moon"}')) == said(library_links)
