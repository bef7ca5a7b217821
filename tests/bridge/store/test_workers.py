import os
from contextlib import closing

import pytest

from kakehashi.extract.errors import InputError
from kakehashi.reasoning import materialise
from kakehashi.store import Store
from kakehashi.store.catalogue import Catalogue
from kakehashi.store.workers import Pool, distribute

PAGES = 60
ONTOLOGY = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
    <http://xmlns.com/wordnet/1.6/isbn> a owl:InverseFunctionalProperty ."""


@pytest.fixture(scope="module")
def crawl(tmp_path_factory, table):
    """Pages in two languages that a key joins in pairs, one that warns, and one that is bad."""
    folder = tmp_path_factory.mktemp("crawl")
    for n in range(PAGES):
        kind, header = [("Book", ["ISBN", "Author"]), ("書籍", ["ISBN", "出版社"])][n % 2]
        page = table(header, [f"4-{n // 2}", f"name {n}"], attributes=f'class="{kind}"')
        (folder / f"{n}.html").write_text(page, "utf-8")
    (folder / "key.ttl").write_text(ONTOLOGY)
    (folder / "bad.ttl").write_text("<a> <b> .")
    (folder / "odd.html").write_bytes(
        b"<meta charset=utf-8><title>" + "本の話".encode() * 9 + b"\xff"
    )
    return folder


@pytest.fixture(scope="module")
def expected(crawl, tmp_path_factory, exported):
    with Store(tmp_path_factory.mktemp("store")) as store:
        store.index(crawl)
        quads = list(store.oxigraph)
        stated = {tuple(q.triple) for q in quads if not q.graph_name.value.endswith("-inferred")}
        assert {tuple(q.triple) for q in quads} == stated | set(materialise(stated).inferred())
        assert "#sameAs>" in exported(store)
        return exported(store)


def test_two_processes_give_the_same_store_and_messages_as_one(
    crawl, expected, store, exported, caplog
):
    report = store.index(crawl, jobs=2)
    assert exported(store) == expected
    assert len(report.failures) == 1
    assert [r.levelname for r in caplog.records if "odd.html" in r.getMessage()] == ["WARNING"]


def test_a_task_that_ends_its_process_fails_alone():
    tasks = ["1", "__import__('os')._exit(1)", "2", "3", "4", "5"]
    with closing(Pool(2)) as pool:
        results = [result for _, result in distribute(pool, eval, tasks, len)]
    assert results == [1, None, 2, 3, 4, 5]


def test_only_so_many_tasks_are_taken_ahead_of_their_results():
    tasks = iter(range(10_000))
    with closing(Pool(1)) as pool:
        next(distribute(pool, abs, tasks, lambda _: 1))
    assert next(tasks) < 1000


def test_dask_gives_the_same_store_though_a_worker_is_killed_in_mid_run(
    crawl, expected, store, exported, monkeypatch
):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    put, killed = Catalogue.put, []

    def put_and_kill(*arguments, **options):
        """Kill a worker that has tasks, as soon as a page has been stored."""
        put(*arguments, **options)
        if not killed:
            busy = [w for w in cluster.scheduler.workers.values() if w.processing]
            killed.extend(worker.pid for worker in busy[:1])
            for pid in killed:
                os.kill(pid, 9)

    monkeypatch.setattr(Catalogue, "put", put_and_kill)
    with cluster:
        report = store.index(crawl, scheduler=cluster.scheduler_address)
    assert killed
    assert len(report.failures) == 1
    assert exported(store) == expected


def test_a_scheduler_that_cannot_be_used_is_named(store):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="nonsense://x: cannot reach the Dask scheduler"):
        store.index([], scheduler="nonsense://x")
