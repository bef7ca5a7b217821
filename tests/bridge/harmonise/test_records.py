import csv
import io
import json

import pandas
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import kakehashi
from kakehashi.harmonise import harmoniser, spool
from kakehashi.harmonise.formats import as_csv

JAPANESE = "書名,著者,出版年,ぴよ\n西洋事情,福沢諭吉,明治6年,=1+1\n,中村正直,明5.2,x\n"
ENGLISH = "Title,Author,Publisher\nWalden,Henry Thoreau,Ticknor Press\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ja.csv").write_text(JAPANESE, "cp932")
    (tmp_path / "in/en.csv").write_text(ENGLISH, "utf-8")
    return "in"


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_unlike_files_give_one_table_with_a_line_for_each_row(cli, folder):
    done = cli("records", folder, "-f", "csv")
    rows = read_csv(done.stdout_bytes)
    assert list(rows[0])[:5] == ["@id", "@type", "@source", "name", "author"]
    assert [(each["@source"], each["name"], each["datePublished"]) for each in rows] == [
        ("in/en.csv", "Walden", ""),
        ("in/ja.csv", "西洋事情", "1873"),
        ("in/ja.csv", "", "1872"),
    ]


def test_coverage_goes_to_standard_error(cli, folder):
    lines = [line.split() for line in cli("records", folder).stderr.splitlines()]
    assert ["name", "Title", "書名", "(50%)"] in lines
    assert ["publisher", "Publisher", "-"] in lines
    assert ["in/ja.csv:", "no", "term", "for", "ぴよ"] in lines
    assert "Publisher" not in cli("records", folder, "-q").stderr


def test_coverage_of_many_sources_puts_like_ones_together():
    sources = [ENGLISH.encode()] * 4 + [JAPANESE.encode()]
    coverage = kakehashi.records(sources, input_format="csv").coverage
    assert ["publisher", "4/5", "#", "."] in [line.split() for line in str(coverage).splitlines()]
    assert coverage["input 5"]["name"] == coverage.to_pandas().loc["input 5", "name"] == 0.5


def test_excel_gets_a_byte_order_mark_and_no_formula(harmonised, tmp_path):
    table = "Title,Height,=cmd\n=1+1,-5,x\n@A1,-0.5,-\n"
    found = harmonised(table, {"Title": "name", "Height": "elevation"}, unmapped=True)
    found.write(tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf@id,") and data.endswith(b"\r\n")
    cells = [(each["name"], each["elevation"], each["'=cmd"]) for each in read_csv(data)]
    assert cells == [("'=1+1", "-5", "x"), ("'@A1", "-0.5", "-")]


@given(
    st.lists(st.lists(st.text('a ,"\r\n語'), min_size=2, max_size=2), min_size=1), st.integers(1, 2)
)
def test_csv_is_what_the_csv_module_would_write(rows, width):
    rows, expected = [row[:width] for row in rows], io.StringIO()
    csv.writer(expected).writerows([rows[0], *rows])
    assert (
        "".join(as_csv(rows[0], [list(zip(*rows, strict=True))])) == "\ufeff" + expected.getvalue()
    )


def test_a_notebook_shows_text_as_text(harmonised):
    found = harmonised("Title<i>,By\n<script>,B", {"Title<i>": "name"})
    assert "&lt;script&gt;" in found._repr_html_()
    assert "Title&lt;i&gt;" in found.coverage._repr_html_()


def test_an_unmapped_heading_never_takes_a_terms_place(harmonised):
    [record] = harmonised("Title,name\nA,B", {"Title": "name"}, unmapped=True)
    assert (record["name"], record["name (unmapped)"]) == ("A", "B")


def test_columns_picks_terms_and_headings_in_its_order(cli, folder):
    done = cli("records", folder, "--columns", "ぴよ,author", "--columns", "isbn", "-f", "jsonl")
    assert json.loads(done.stdout.splitlines()[1]) == {"ぴよ": "=1+1", "author": "福沢諭吉"}
    assert "no source gives isbn" in done.stderr


def test_of_keeps_a_class_and_those_below_it(harmonised):
    def of(name):
        return harmonised("Title,By\nA,B", {"Title": "name"}, "Book", of=name)

    assert [len(of(name)) for name in ("book", "schema:CreativeWork", "Place")] == [1, 1, 0]
    assert of("Place").warnings == ["no record is of the class Place: they are Book"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--of", "Bok"], "no class 'Bok'; did you mean Book?"),
        (["--columns", "nmae"], "did you mean name?"),
        (["-o", "out.docx"], ".docx names none of them"),
        (["-o", "in/en.csv"], "in/en.csv"),
    ],
)
def test_a_wrong_option_gets_one_line(cli, folder, arguments, message):
    done = cli("records", folder, *arguments)
    assert (done.exit_code, done.stdout) == (2, "") and message in done.stderr


def test_a_bad_file_does_not_stop_the_others(cli, folder):
    done = cli("records", "missing.csv", folder, "-f", "jsonl")
    assert (done.exit_code, len(done.stdout.splitlines())) == (1, 3)
    assert "missing.csv" in done.stderr


def test_a_frame_has_numbers_as_numbers(harmonised):
    terms = {"Title": "name", "Pages": "numberOfPages", "Price": "price", "By": "author"}
    frame = harmonised("Title,Pages,Price,By\nA,12頁,9.5,Ann; Bo\nB,NA,3,", terms).to_pandas()
    assert [str(frame[name].dtype) for name in ("numberOfPages", "price")] == ["Int64", "float64"]
    assert frame["author"][0] == "Ann | Bo" and frame["author"].isna()[1]


def test_records_beyond_memory_come_back_whole_and_in_order(harmonised, monkeypatch):
    monkeypatch.setattr(harmoniser, "_BLOCK", 7)
    monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 100)
    monkeypatch.setattr(spool, "_MOST_HELD", 1)
    found = harmonised("Title,By\n" + "".join(f"t{n},x\n" for n in range(30)), {"Title": "name"})
    assert [
        (a["name"], b["@id"].rpartition("-")[2]) for a, b in zip(found, found, strict=True)
    ] == [(f"t{n}", str(n + 1)) for n in range(30)]


def test_a_data_frame_is_one_source():
    frame = pandas.read_csv(io.StringIO(ENGLISH))
    assert [each["name"] for each in kakehashi.records(frame)] == ["Walden"]
    assert len(kakehashi.records([frame, frame]).coverage) == 2


def test_a_users_vocabulary_names_its_columns_by_label_where_iris_are_codes(tmp_path):
    (tmp_path / "v.ttl").write_text(
        """@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <http://example.org/P50> a <http://www.w3.org/2002/07/owl#DatatypeProperty> ;
            rdfs:label "author" ."""
    )
    [record] = kakehashi.records(ENGLISH.encode(), input_format="csv", vocab=tmp_path / "v.ttl")
    assert record["author"] == "Henry Thoreau"
    assert record["label"] == "Walden"


def test_enriched_documents_have_the_same_records(folder):
    together = kakehashi.enrich_all(folder)
    assert list(together.records) == list(kakehashi.records(folder))
    assert list(together[0].records) == list(kakehashi.records("in/en.csv"))


def test_enrich_all_asks_its_documents_together(folder):
    together = kakehashi.enrich_all([folder])
    authors = together.query("SELECT ?who { [] dc:creator ?who FILTER isLiteral(?who) }")
    assert {str(row.who) for row in authors} == {"福沢諭吉", "中村正直", "Henry Thoreau"}
    assert len(together.mappings) == sum(len(each.mappings) for each in together)
    assert set(together.graph) == {triple for each in together for triple in each.graph}


def test_sources_under_one_base_never_share_a_subject(tmp_path, cli):
    for year in ("2024", "2025"):
        (tmp_path / year).mkdir()
        (tmp_path / year / "a.csv").write_text(f"Title,Author\nBook {year},Ann Reed\n")
    files, base = sorted(tmp_path.glob("*/a.csv")), "https://lib.example/"
    ids = [f"{base}{year}/a.csv#table-1-row-1" for year in ("2024", "2025")]
    assert [each["@id"] for each in kakehashi.records(files, base=base)] == ids
    assert (
        cli("records", tmp_path, "--base", base, "--columns", "@id", "-q").stdout.split()[2:] == ids
    )
    graph = kakehashi.enrich_all(files, base=base).graph
    assert sorted(map(str, graph.subjects(rdflib.DCTERMS.title))) == ids
    with kakehashi.Store(tmp_path / ".store") as store:
        store.index(files, base=base)
        assert [each["@id"] for each in kakehashi.records(store)] == ids
    assert [each["@id"] for each in kakehashi.records(files[0], base=base)] == [
        f"{base}#table-1-row-1"
    ]


def test_a_second_file_under_a_stored_files_base_does_not_replace_it(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"Title,Author\nBook {name},Ann Reed\n")
    with kakehashi.Store(tmp_path / "store") as store:
        store.index(tmp_path / "a.csv", base="https://lib.example/")
        report = store.index(tmp_path / "b.csv", base="https://lib.example/")
        assert "has the same IRI" in report.failures[0]
        assert [each["name"] for each in kakehashi.records(store)] == ["Book a"]


def test_a_records_id_names_no_more_folders_than_its_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "本").mkdir()
    (tmp_path / "本/a.csv").write_text("Title,Author\nEmma,Ann Reed\n")
    assert [each["@id"] for each in kakehashi.records("本")] == ["本/a.csv#table-1-row-1"]


def test_turtle_has_clean_values_under_the_targets_terms_and_nothing_else(harmonised, tmp_path):
    table = "T,A,B,D,W\n門,夏目漱石,慶応3年,明治43年,1.5kg"
    terms = {
        "T": "name",
        "A": "author",
        "B": "author/birthDate",
        "D": "datePublished",
        "W": "weight",
    }
    harmonised(table, terms, "Book", base="https://lib.example/").write(tmp_path / "a.ttl")
    expected = """PREFIX : <https://schema.org/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
        <https://lib.example/#table-1-row-1> a :Book; :name "門"; :datePublished "1910"^^xsd:gYear;
        :author [:name "夏目漱石"; :birthDate "1867"^^xsd:gYear];
        :weight [:value 1.5; :unitText "kg"]."""
    graph = rdflib.Graph().parse(tmp_path / "a.ttl")
    assert graph.isomorphic(rdflib.Graph().parse(data=expected))


def test_another_input_does_not_rename_the_records_under_a_base(tmp_path):
    for name in ("in/a.csv", "else/b.csv"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("Title,Author\nEmma,Ann Reed\n")
    (tmp_path / "same.ttl").write_text("<urn:x:a> <urn:x:b> <urn:x:c> .")

    def first(*names):
        found = kakehashi.records([tmp_path / each for each in names], base="https://x.example/")
        return next(iter(found))["@id"].removeprefix("https://x.example/")

    assert first("in") == first("in", "same.ttl", "else/b.csv") == "a.csv#table-1-row-1"
    assert first("in/a.csv") == first("in/a.csv", "same.ttl") == "#table-1-row-1"
