"""The notebooks run, and what is committed of them is fit to read."""

import re
from pathlib import Path

import pytest

nbclient = pytest.importorskip("nbclient", reason="needs nbclient and ipykernel")
nbformat = pytest.importorskip("nbformat")

FOLDER = Path(__file__).parents[1] / "notebooks"
# What each notebook's prose says that its cells give.
LESSONS = {
    "1-enrich-and-ask.ipynb": [
        r"書名.*dcterms:title",
        r"George Eliot.*樋口一葉.*島崎藤村.*E\. M\. Forster",
        r"dcterms:issued",
    ],
    "2-build-an-ontology.ipynb": [
        r"has the head コード",
        r"作曲家 さっきょくか\s+指揮者 しきしゃ\s+著者 ちょしゃ",
        r"dcterms:creator 滝廉太郎",
    ],
    "3-correct-and-explain.ipynb": [
        r'dcterms:creator "井原西鶴" +\[prp-spo1\]',
        r"schema:locationCreated<[^%]*\b[45]\d%",
        r"備考': [^\n]*subPropertyOf schema:description",
        r"accepted in rare-books\.sssom\.tsv, line 2.*\nNone\n",
    ],
    "4-merge-and-plot.ipynb": [
        r"スマイルス.*中村正直.*1871",
        r"発行年月日",
        r"<Figure",
        r'"translator": \{',
    ],
    "5-align-two-vocabularies.ipynb": [
        r"<svg.*図書 = Book",
        r"図書館 = Library.*cax-dw",
        r"手袋を買いに by 新美南吉",
    ],
    "6-deliver-a-layout.ipynb": [
        r"012025</td><td[^>]*>港町会館",
        r"has lost the column 'L1'",
        r"緯度: 137\.7 is above 46",
        r"<Figure",
    ],
    "7-build-a-union-catalogue.ipynb": [
        r"<td>みなと</td>\s*<td>https://example.org/subjects/harbours",
        r"same: name, author, datePublished, isbn",
        r"libraries/city.csv \| libraries/college.xml",
        r"<td>Thesis</td>.*山の鳥 上</td><td[^>]*>Birds",
    ],
}


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def shown(notebook):
    return "\n".join(
        each.get("text") or each.data.get("text/html") or each.data["text/plain"]
        for each in outputs(notebook)
    )


@pytest.fixture(params=sorted(path.name for path in FOLDER.glob("*.ipynb")))
def name(request):
    return request.param


def test_a_notebook_runs_and_shows_what_it_teaches(name, tmp_path):
    notebook = nbformat.read(FOLDER / name, as_version=4)
    resources = {"metadata": {"path": str(tmp_path)}}
    nbclient.NotebookClient(notebook, timeout=300, resources=resources).execute()
    assert [each.text for each in outputs(notebook) if each.get("name") == "stderr"] == []
    assert [claim for claim in LESSONS[name] if not re.search(claim, shown(notebook), re.S)] == []
    assert list(tmp_path.iterdir()) == []


def test_a_notebook_is_committed_with_its_output_and_no_local_path(name):
    notebook = nbformat.read(FOLDER / name, as_version=4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert [claim for claim in LESSONS[name] if not re.search(claim, shown(notebook), re.S)] == []
    assert not re.search(r"file:/|(?<![\w.<:/])/\w+/|[A-Z]:\\", shown(notebook))
