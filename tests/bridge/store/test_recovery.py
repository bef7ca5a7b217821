"""After a kill or a full disk the store has whole pages, and the same command finishes the job."""

import shutil
import subprocess
import sys
from collections import defaultdict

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
owner = next(each for each in (replica, catalogue.Catalogue, ledger.Ledger) if hasattr(each, name))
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
