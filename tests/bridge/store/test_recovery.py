"""After a kill or a full disk the store has whole pages, and the same command finishes the job."""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from pyoxigraph import RdfFormat, parse

from kakehashi.store import Store

# Runs the command, with a copy to Oxigraph after every page, and a mishap at the given call.
SCRIPT = """
import os, sys
from kakehashi.cli import main
from kakehashi.store import catalogue, indexing, ledger, replica

indexing._SECONDS_A_COPY = -1
mishap, name, count = sys.argv.pop(1), sys.argv.pop(1), int(sys.argv.pop(1))
owners = replica, replica.Replica, catalogue.Catalogue, ledger.Ledger
owner = next(each for each in owners if hasattr(each, name))
step, calls = getattr(owner, name), []

def unlucky(*arguments, **options):
    calls.append(name)
    if len(calls) == count:
        exec(mishap)
    return step(*arguments, **options)

setattr(owner, name, unlucky)
main()
"""
KILL = "os._exit(9)"
NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"


def pages_of(quads):
    pages = defaultdict(set)
    for quad in quads:
        if quad.graph_name.value.startswith("file:"):
            pages[quad.graph_name.value.partition("#")[0]].add(quad)
    return {frozenset(page) for page in pages.values()}


@pytest.fixture(scope="module")
def job(tmp_path_factory, table, exported):
    """A store, a folder that has changed since, each version of each page, and the right end."""
    root = tmp_path_factory.mktemp("job")
    (folder := root / "pages").mkdir()
    versions = set()
    for version in ("old", "new"):
        for name in "abc":
            rows = [[f"{name}{row}", f"{version} {row}"] for row in range(40)]
            (folder / f"{name}.html").write_text(table(["Title", "Author"], *rows))
        (folder / "o.nt").write_text(
            "<http://xmlns.com/wordnet/1.6/author> "
            f"<http://www.w3.org/2000/01/rdf-schema#subPropertyOf> <urn:{version}> ."
        )
        with Store(root / version) as store:
            store.index(folder)
            versions |= pages_of(store.oxigraph)
            finished = exported(store)
    return root / "old", folder, versions, finished


@pytest.fixture
def interrupt(job, tmp_path, exported, cli):
    def run(*arguments):
        old, folder, versions, finished = job
        path = shutil.copytree(old, tmp_path / "store")
        command = ["index", folder, "--store", path]
        stopped = subprocess.run(
            [sys.executable, "-c", SCRIPT, *map(str, [*arguments, *command])],
            capture_output=True,
            encoding="utf-8",
        )
        written = parse(cli("export", "--store", path).stdout, RdfFormat.N_QUADS)
        assert pages_of(written) <= versions
        with Store(path, read_only=True) as store:
            assert pages_of(store.oxigraph) <= versions
            assert len(store) == 4
        assert cli(*command).exit_code == 0
        with Store(path, read_only=True) as store:
            assert exported(store) == finished
        return stopped

    return run


@pytest.mark.parametrize(
    ("step", "count"),
    [("commit", 3), ("_drop", 2), ("_load", 2), ("mark_pages_copied", 2), ("mark_copied", 1)],
)
def test_a_kill_at_any_step_leaves_whole_pages(interrupt, step, count):
    assert interrupt(KILL, step, count).returncode == 9


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("step", ["commit", "_drop", "_load"])
def test_a_write_that_finds_no_room_leaves_whole_pages_and_says_so(interrupt, step):
    stopped = interrupt(NO_ROOM, step, 2)
    [line] = stopped.stderr.splitlines()
    assert stopped.returncode == 2
    assert "make room" in line


def test_a_kill_before_anything_is_saved_is_owned_up_to(job, tmp_path, cli):
    old, folder, _, _ = job
    for path in (shutil.copytree(old, tmp_path / "old"), tmp_path / "new"):
        arguments = [KILL, "put", "1", "index", folder, "--store", path]
        assert subprocess.run([sys.executable, "-c", SCRIPT, *arguments]).returncode == 9
        assert "did not finish" in cli("query", "ASK {}", "--store", path).stderr


def test_a_kill_just_after_the_query_index_is_opened_does_not_pass_for_damage(job, tmp_path, cli):
    old, folder, _, _ = job
    path = shutil.copytree(old, tmp_path / "store")
    arguments = [KILL, "_commit", "1", "index", folder, "--store", path]
    assert subprocess.run([sys.executable, "-c", SCRIPT, *arguments]).returncode == 9
    assert "damaged" not in cli("query", "ASK {}", "--store", path).stderr


def test_a_refused_run_leaves_the_store_finished(job, tmp_path, cli):
    old, folder, _, _ = job
    path = shutil.copytree(old, tmp_path / "store")
    assert cli("index", folder, "--store", path, "--only", "tabels").exit_code == 2
    assert cli("query", "ASK {}", "--store", path).stderr == ""


def halve(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def scramble(file):
    file.write_bytes(b"scrambled" + file.read_bytes()[9:])


def largest(folder, pattern):
    return max(folder.glob(pattern), key=lambda file: file.stat().st_size)


DAMAGE = {
    "manifest cut": lambda folder, _: halve(largest(folder, "MANIFEST-*")),
    "no manifest": lambda folder, _: (folder / "CURRENT").unlink(),
    "table cut": lambda folder, _: halve(largest(folder, "*.sst")),
    "table lost": lambda folder, _: largest(folder, "*.sst").unlink(),
    "table changed": lambda folder, _: scramble(largest(folder, "*.sst")),
    "deleted": lambda folder, _: shutil.rmtree(folder),
    "another's": lambda folder, other: (shutil.rmtree(folder), shutil.copytree(other, folder)),
}
NEW = "SELECT (COUNT(*) AS ?n) { ?book dcterms:creator ?who FILTER STRSTARTS(?who, 'new') }"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_query_index_is_not_believed_and_index_mends_it(job, tmp_path, cli, damage):
    old = job[0]
    path = shutil.copytree(old.with_name("new"), tmp_path / "store")
    DAMAGE[damage](path / "oxigraph", old / "oxigraph")
    asked = cli("query", NEW, "--store", path)
    assert asked.stdout.split()[-1] == "120"
    assert "the query index is damaged" in asked.stderr
    assert "is made again" in cli("index", "--store", path).stderr
    asked = cli("query", NEW, "--store", path)
    assert (asked.stdout.split()[-1], asked.stderr) == ("120", "")


def test_a_copy_of_a_store_is_whole(job, tmp_path, cli):
    shutil.copytree(job[0].with_name("new"), tmp_path / "store", copy_function=shutil.copy)
    assert cli("query", NEW, "--store", tmp_path / "store").stderr == ""


def test_damage_that_only_reading_shows_is_named_and_then_mended(job, tmp_path, cli):
    path = shutil.copytree(job[0].with_name("new"), tmp_path / "store")
    for table in (path / "oxigraph").glob("*.sst"):
        status = table.stat()
        scramble(table)
        os.utime(table, ns=(status.st_atime_ns, status.st_mtime_ns))
    asked = cli("query", "SELECT * { ?s ?p ?o }", "--store", path)
    assert "the query index is damaged" in asked.stderr
    cli("index", "--store", path)
    assert cli("query", NEW, "--store", path).stdout.split()[-1] == "120"


def test_a_store_of_the_first_format_is_read_as_it_is_and_upgraded_by_index(tmp_path, cli):
    shutil.unpack_archive(Path(__file__).parents[2] / "released/ee83b84/store.zip", tmp_path)
    path, catalogue = tmp_path / "store", tmp_path / "store/catalogue.sqlite"

    def contents():
        commands = [["export"], ["query", "SELECT * { ?s ?p ?o } ORDER BY ?s ?p ?o"]]
        return [cli(*command, "--store", path).stdout for command in commands]

    written, before = catalogue.read_bytes(), contents()
    assert all("夏目漱石" in each for each in before)
    assert catalogue.read_bytes() == written
    assert cli("index", "--store", path).exit_code == 0
    assert catalogue.read_bytes() != written
    assert contents() == before
