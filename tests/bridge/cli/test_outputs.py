import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kakehashi.cli.inputs import Batch

BOOKS = "Title,Author\nKokoro,Natsume Soseki\n"
KAKEHASHI = f"'{sys.executable}' -m kakehashi"


@pytest.fixture(autouse=True)
def books(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/b.csv").write_text(BOOKS)
    return Path("in/b.csv")


def shell(line):
    return subprocess.run(line, shell=True, capture_output=True, text=True)


@pytest.mark.parametrize(
    "line",
    [
        "enrich in/b.csv -o in/b.csv",
        "enrich in/b.csv --report in/../in/b.csv",
        "enrich in/b.csv --sssom link.csv",
        "enrich link.csv -o hard.csv",
        "enrich in -o in/b.csv",
        "enrich --example --vocab in/b.csv -o in/b.csv",
        "enrich --example --mappings in/b.csv -o in/b.csv",
        "extract in/b.csv -o in/b.csv",
        "records in/b.csv -o in/b.csv",
        "query ASK{} in/b.csv -o in/b.csv",
        "reason in/b.csv -o in/b.csv",
        "ontology --from in/b.csv -o in/b.csv",
        "map --batch in/b.csv -o in/b.csv",
    ],
)
def test_an_output_that_is_an_input_is_refused(cli, books, line):
    Path("link.csv").symlink_to(books)
    Path("hard.csv").hardlink_to(books)
    result = cli(*line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "would replace an input" in result.stderr
    assert books.read_text() == BOOKS


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        ("-o out --report ./out", "two outputs"),
        ("-o out --sssom absent/m.tsv", "there is no folder absent"),
        ("-o out --report in", "it is a folder"),
        ("-o out --report in/b.csv/r.html", "cannot write"),
    ],
)
def test_a_bad_output_is_refused_before_any_is_written(cli, books, outputs, cause):
    result = cli("enrich", books, *outputs.split())
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2
    assert cause in line
    assert not Path("out").exists()


def test_a_mapping_file_may_be_brought_up_to_date(cli, books):
    assert cli("enrich", books, "--sssom", "m.tsv").exit_code == 0
    assert cli("enrich", books, "--mappings", "m.tsv", "--sssom", "m.tsv").exit_code == 0


@pytest.mark.parametrize("name", ["out.ttl", "out.jsonld", "deeper/out.nt"])
def test_a_folders_earlier_outputs_are_not_read_back(cli, name):
    Path("in/deeper").mkdir()
    clean = cli("enrich", "in").stdout
    for _ in range(2):
        assert cli("enrich", "in", "-o", f"in/{name}", "--report", "in/r.html").exit_code == 0
    assert cli("records", "in", "-o", "in/records.csv").exit_code == 0
    assert cli("enrich", "in").stdout == clean


def test_reports_and_mapping_files_are_never_a_folders_inputs(cli, books):
    clean = cli("enrich", books, "--report", "in/r.html", "--sssom", "in/m.tsv").stdout
    assert cli("enrich", "in").stdout == clean


def test_an_output_that_was_edited_is_the_users_own_file(cli):
    cli("extract", "in", "-o", "in/out.nt")
    Path("in/out.nt").write_text("<urn:my> <urn:own> <urn:triple> .\n")
    assert cli("extract", "in", "-o", "in/out.nt").exit_code == 2
    assert "<urn:own>" in cli("extract", "in").stdout


def test_a_folder_that_only_receives_outputs_can_be_read_later(cli, books):
    Path("graphs").mkdir()
    cli("extract", books, "-o", "graphs/b.ttl")
    assert os.listdir("graphs") == ["b.ttl"]  # noqa: PTH208
    assert "Kokoro" in cli("reason", "graphs").stdout


@pytest.mark.parametrize(("name", "redirect"), [("/dev/stdout", ">>"), ("/dev/fd/3", "3>>")])
def test_a_redirected_stream_is_added_to(books, name, redirect):
    Path("log").write_text("before\n")
    shell(f"{KAKEHASHI} extract {books} -o {name} {redirect} log")
    assert Path("log").read_text().startswith("before\n@prefix")


def test_the_shells_redirections_do_not_hide_an_input(books):
    assert shell(f"{KAKEHASHI} extract - -o {books} < {books}").returncode == 2
    assert shell(f"{KAKEHASHI} extract {books} >> {books}").returncode == 2
    assert books.read_text() == BOOKS
    assert shell(f"{KAKEHASHI} extract in > in/out.ttl").returncode == 0


def test_sigterm_leaves_the_old_file_and_no_draft(books):
    Path("out.nt").write_text("old")
    os.mkfifo("slow.csv")
    command = [sys.executable, "-m", "kakehashi", "extract", books, "slow.csv", "-o", "out.nt"]
    with subprocess.Popen(command) as process, Path("slow.csv").open("w"):
        [draft] = Path().glob(".*.part")
        assert "Kokoro" in draft.read_text(), "the first input is written before the next is read"
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert Path("out.nt").read_text() == "old"
    assert not draft.exists()


def test_running_out_of_memory_gives_one_line(cli, books, monkeypatch):
    monkeypatch.setattr(Batch, "__iter__", lambda _: bytes(2**60))
    result = cli("enrich", books, "-o", "out.ttl")
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2
    assert line.startswith("error: out of memory")
