import re
import subprocess
import sys

import httpx
import pytest

from kakehashi.store import Store

MARKUP = """"><script>alert('x')</script>"""
PAGES = {
    "books.html": "<caption>書籍</caption><tr><th>書名<th>著者"
    "<tr><td>白い巨塔<td>山崎豊子<tr><td>こころ<td>夏目漱石",
    "more.html": "<caption>書籍</caption><tr><th>書名<th>著者<tr><td>坊っちゃん<td>夏目漱石",
    "places.html": "<tr><th>名称<th>所在地<tr><td>蒸溜所<td>島本町山崎",
    "国 一覧.html": "<tr><th>国・地域<th>電話番号<tr><td>日本<td>03-1234-5678",
    "翻訳.html": "<caption>書籍</caption><tr><th>書名<th>著者<th>訳者<th>著者の生年<th>備 考"
    "<tr><td><a href='本/絵本.html'>絵のない絵本</a><td>アンデルセン<td>ヤザキ<td>1805<td>=1+1"
    "<tr><td>ロリータ<td>ナボコフ<td>ナボコフ<td>1899<td>0012</table>"
    "<table><tr><th>Code<th>備考<tr><td>7<td>" + "long" * 200,
    "shelters.html": "<caption>指定避難所一覧</caption><tr><th>名称<th>収容人数"
    + "".join(f"<tr><td>第{n}小学校<td>{n * 7 % 521 * 10:,}人" for n in range(1, 521)),
    "ld.html": """<script type="application/ld+json">{"@context": "https://schema.org",
    "@type": "Event", "name": "Fair", "startDate": "2024-05-01"}</script>""",
    "markup.html": "<tr><th>Code<th>{0}<tr><td>1<td>{0}".format(MARKUP.replace("<", "&lt;")),
}


@pytest.fixture(scope="session")
def markup():
    """What a heading and a cell of one page hold."""
    return MARKUP


@pytest.fixture(scope="session")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages").resolve()
    for name, rows in PAGES.items():
        (folder / name).write_text(f"<meta charset=utf-8><table>{rows}</table>", encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def store(pages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "store"
    with Store(folder) as opened:
        opened.index([pages])
    return folder


@pytest.fixture(scope="session")
def endless():
    """A query that would run for days."""
    patterns = " . ".join(f"?s{n} ?p{n} ?o{n}" for n in range(6))
    return f"SELECT (COUNT(*) AS ?n) {{ {patterns} }}"


@pytest.fixture(scope="session")
def client(store, tmp_path_factory):
    """Asks `kakehashi serve`, which runs as a process on a free loopback port."""
    pytest.importorskip("starlette")
    pytest.importorskip("uvicorn")
    folder = tmp_path_factory.mktemp("working")
    (folder / "random.py").write_text("raise SystemExit('a worker imported this')")
    options = ["--port", "0", "--timeout", "4", "--max-rows", "5000", "--allow-host", "books.test"]
    command = [sys.executable, "-P", "-m", "kakehashi", "serve", "--store", store, *options]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as session:
                yield session
        finally:
            server.terminate()
