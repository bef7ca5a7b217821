"""What `records` and `link` make of their inputs, and the status that they end with."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import kakehashi

BOOKS = "title,author\nEmma,Jane Austen\nKim,Rudyard Kipling\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.csv").write_text(BOOKS)


@pytest.mark.parametrize("command", ["records", "link", "enrich"])
def test_a_template_and_a_code_list_in_a_folder_are_no_inputs(cli, command):
    Path("in/template.csv").write_text("title,author\nEmma,Jane Austen\n")
    Path("in/people.csv").write_text("code,label\n1,Jane Austen\n2,Rudyard Kipling\n3,Qx Unused\n")
    options = "--vocab", "in/template.csv", "--values", "author=in/people.csv", "-q"
    whole, alone = cli(command, "in", *options), cli(command, "in/a.csv", *options)
    assert (whole.exit_code, whole.stdout) == (0, alone.stdout)


def test_such_a_file_is_read_if_it_is_named():
    Path("in/template.csv").write_text("title,author\nUlysses,James Joyce\n")
    assert len(kakehashi.records(["in"], vocab="in/template.csv")) == 2
    assert (
        len(kakehashi.records(["in/a.csv", Path("in/template.csv")], vocab="in/template.csv")) == 3
    )


@pytest.mark.parametrize("command", ["records", "link"])
def test_a_source_with_no_record_gives_status_1(cli, command):
    Path("in/b.html").write_text("<p>Closed for the winter.")
    run = cli(command, "in", "-q")
    assert (run.exit_code, "error: in/b.html: no records" in run.stderr) == (1, True)
    assert "Emma" in run.stdout or command == "link"


def test_a_stores_page_with_no_record_does_not(cli):
    Path("in/b.html").write_text("<p>Closed for the winter.")
    cli("index", "in", "--store", "kept")
    assert cli("records", "--store", "kept").exit_code == 0


def test_people_are_shown_no_empty_column_of_types(cli):
    Path("ours.ttl").write_text(
        "<urn:x:title> a <http://www.w3.org/2002/07/owl#DatatypeProperty> ."
    )
    assert cli("records", "in", "--vocab", "ours.ttl").stdout.startswith("@source")
    assert cli("records", "in").stdout.startswith("@type")


def test_warnings_on_markup_follow_the_whole_document(cli):
    Path("in/a.csv").write_text("Name,Address,Latitude,Longitude\nCity Gym,1 High St,134.1,34.2\n")
    command = sys.executable, "-m", "kakehashi", "records", "in", "-f", "jsonld", "-q"
    both = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True)
    after = both.stdout.decode().partition('{"@context"')[2]
    document, end, rest = after.partition("\n]}\n")
    assert (bool(end), "warning" in document, "warning" in rest) == (True, False, True)


def test_merging_asks_the_judge_once_and_keeps_its_answers(cli, monkeypatch):
    Path("in/a.csv").write_text("title,author\nThe Jungle Book,Kipling\nEmma,Austen\n")
    Path("in/b.csv").write_text("title,author\nJungle Tales,Kipling\nUlysses,Joyce\n")
    prompts = []

    def complete(_, prompt, *rest):
        prompts.append(prompt)
        items = (json.loads(line) for line in prompt.split("\n") if line.startswith('{"id"'))
        return json.dumps({each["id"]: each.get("options", [None])[0] for each in items})

    monkeypatch.setattr("kakehashi.review.chat.ChatModel.complete", complete)
    merging, judge = ("records", "in", "--merge", "-f", "jsonl"), ("--judge", "http://localhost/v1")
    assert "@merged" not in cli(*merging).stdout
    first = cli(*merging, *judge, "--sssom", "kept.tsv")
    assert '"name": ["The Jungle Book", "Jungle Tales"]' in first.stdout
    kept, asked = Path("kept.tsv").read_text(), len(prompts)
    again = cli(*merging, *judge, "--mappings", "kept.tsv", "--sssom", "kept.tsv")
    assert (again.stdout, len(prompts)) == (first.stdout, asked)
    assert Path("kept.tsv").read_text() == kept


def test_a_page_with_only_a_title_is_a_record_with_a_warning():
    Path("in/b.html").write_text("<title>404 Not Found</title><h1>Not Found</h1>")
    found = kakehashi.records("in")
    assert (len(found), found.warnings[-1]) == (
        3,
        "in/b.html: its only record is the page's own title",
    )


def test_records_that_break_a_layout_are_still_linked():
    Path("in/b.csv").write_text(BOOKS)
    fields = [
        {"name": "title"},
        {"name": "author"},
        {"name": "x", "constraints": {"required": True}},
    ]
    Path("layout.json").write_text(json.dumps({"fields": fields}))
    assert len(kakehashi.link("in", vocab="layout.json")) == 2
