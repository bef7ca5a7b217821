"""`--sssom`, above all in the loop `--mappings ours.tsv --sssom ours.tsv`."""

import csv
import io

import pytest
import rdflib

from kakehashi import enrich
from kakehashi.mapping.review.decisions import read_decisions

MAY = "書名,著者,Xqzzy\nこころ,夏目漱石,a\n"
JUNE = "書名,出版社\n舞姫,民友社\n"
GUESSED, MANUAL = "semapv:CompositeMatching", "semapv:ManualMappingCuration"


@pytest.fixture
def month(cli, tmp_path):
    """Enrich a table with the mapping file, if there is one yet, and write that file again."""

    def run(table, name="ours.tsv", options=("--samples",)):
        (tmp_path / "books.csv").write_text(table, "utf-8")
        file = tmp_path / name
        earlier = ["--mappings", file] if file.exists() else []
        done = cli("enrich", tmp_path / "books.csv", "-q", *earlier, "--sssom", file, *options)
        assert done.exit_code == 0, done.stderr
        return file

    return run


def rows(file, delimiter="\t"):
    lines = (line for line in file.read_text("utf-8-sig").splitlines() if line[0] != "#")
    return list(csv.DictReader(io.StringIO("\n".join(lines)), delimiter=delimiter))


def row_for(file, term):
    [found] = [each for each in rows(file) if each["object_id"] == term]
    return found


def test_a_file_that_passes_through_unedited_keeps_its_bytes(month):
    first = month(MAY).read_bytes()
    assert month(MAY).read_bytes() == first
    assert MANUAL.encode() not in first


def test_rows_for_absent_labels_stay_and_new_ones_have_samples(month):
    before = rows(month(MAY))
    file = month(JUNE)
    after = rows(file)[: len(before)]
    assert [each | {"sources": ""} for each in after] == [each | {"sources": ""} for each in before]
    assert [row_for(file, f"dcterms:{n}")["sources"] for n in ("title", "creator")] == [
        "books.csv",
        "",
    ]
    assert row_for(file, "dcterms:title")["samples"] == "こころ"
    assert row_for(file, "dcterms:publisher")["samples"] == "民友社"


@pytest.mark.parametrize(("name", "delimiter"), [("ours.tsv", "\t"), ("ours.csv", ",")])
def test_comments_extra_columns_and_unusable_rows_stay(month, tmp_path, name, delimiter):
    lines = [
        "# Checked in May: ask [Ann first",
        "# curie_map:",
        "#   ex: http://example.org/ # ours",
        "subject_label|predicate_id|object_id|comment|Checked by",
        "# The shelves",
        "Shelf|skos:exactMatch|ex:shelf|see the plan|Ann",
        "Floor|owl:sameAs|ex:floor||Bob",
    ]
    (tmp_path / name).write_text("\n".join(lines).replace("|", delimiter), "utf-8")
    file = month(JUNE, name)
    text = month(JUNE, name).read_text("utf-8-sig")
    assert all(text.count(f"\n{line}") == 1 for line in lines if line.startswith("#"))
    shelf, floor, *new = rows(file, delimiter)
    assert (shelf["comment"], shelf["Checked by"], floor["Checked by"]) == (
        "see the plan",
        "Ann",
        "Bob",
    )
    assert {"書名", "出版社"} <= {each["subject_label"] for each in new}
    assert read_decisions(file)[0].iri == "http://example.org/shelf"


def test_the_rows_of_another_mapping_file_are_not_copied_in(cli, month, tmp_path):
    file = month(JUNE)
    (common := tmp_path / "common.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\nXqzzy\tskos:exactMatch\tschema:genre\n"
    )
    (tmp_path / "may.csv").write_text(MAY, "utf-8")
    cli("enrich", tmp_path / "may.csv", "--mappings", common, "--mappings", file, "--sssom", file)
    assert "著者" in file.read_text("utf-8")
    assert "Xqzzy" not in {each["subject_label"] for each in rows(file)}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\tschema:author\tschema:author", "\tschema:editor\tschema:editor"),
        ("rdfs:subPropertyOf\t\tschema:author", "dc:relation\t\tschema:author"),
        ("\t\tschema:author\t", "\tNot\tschema:author\t"),
    ],
)
def test_a_guess_that_a_person_edits_becomes_manual(month, old, new):
    file = month(MAY)
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    [edited] = [each for each in read_decisions(file) if each.manual]
    [row] = [each for each in rows(month(MAY)) if each["mapping_justification"] == MANUAL]
    assert (edited.label, row["subject_label"], row["confidence"]) == ("著者", "著者", "1")


def test_a_guess_keeps_its_justification_and_score_in_python_too(month, tmp_path):
    file = month(MAY)
    (again := tmp_path / "again.tsv").write_text(
        enrich(tmp_path / "books.csv", mappings=file).mappings.to_sssom(), "utf-8"
    )
    before, after = (row_for(each, "dcterms:title") for each in (file, again))
    assert (after["mapping_justification"], after["confidence"]) == (GUESSED, before["confidence"])


def test_a_label_with_no_term_says_where_none_was_found(month):
    [row] = [each for each in rows(month(MAY)) if each["subject_label"] == "Xqzzy"]
    assert (row["object_id"], row["object_source"]) == ("sssom:NoTermFound", "schema:")


def test_applying_an_export_gives_the_same_graph(cli, example, tmp_path):
    before = cli("enrich", example, "-f", "nt", "--sssom", tmp_path / "m.tsv")
    after = cli("enrich", example, "-f", "nt", "--mappings", tmp_path / "m.tsv")
    assert sorted(after.stdout.splitlines()) == sorted(before.stdout.splitlines())
    assert "warning" not in after.stderr


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "earlier", ["", "jp:%E8%91%97%E8%80%85\trdfs:subPropertyOf\tschema:editor\n"]
)
def test_sssom_py_expands_a_japanese_subject_to_the_datas_iri(month, tmp_path, earlier):
    parsers = pytest.importorskip("sssom.parsers")
    from sssom.writers import to_owl_graph

    (tmp_path / "ours.tsv").write_text(f"subject_id\tpredicate_id\tobject_id\n{earlier}")
    axioms = to_owl_graph(parsers.parse_sssom_table(month(MAY)))
    data = enrich(tmp_path / "books.csv").extraction.graph
    term = rdflib.SDO.editor if earlier else rdflib.SDO.author
    [label] = axioms.subjects(rdflib.RDFS.subPropertyOf, term)
    assert list(map(str, data.objects(None, label))) == ["夏目漱石"]


def test_editing_a_row_types_row_changes_the_class(month, tmp_path):
    file = month(MAY)
    assert row_for(file, "schema:Book")["subject_label"] == "books"
    file.write_text(file.read_text("utf-8").replace("schema:Book\t", "schema:Thesis\t"), "utf-8")
    graph = enrich(tmp_path / "books.csv", mappings=file).graph
    assert (None, rdflib.RDF.type, rdflib.SDO.Thesis) in graph
    assert (None, rdflib.RDF.type, rdflib.SDO.Book) not in graph


def test_a_reading_about_a_related_thing_survives_the_round_trip(month, tmp_path):
    file = month("書名,著者,著者の生年\nこころ,夏目漱石,1867\n")
    assert row_for(file, "schema:birthDate")["via"] == "schema:author"
    before, after = (enrich(tmp_path / "books.csv", mappings=each) for each in ([], [file]))
    assert set(after.graph) == set(before.graph)


def test_applying_the_export_of_many_real_tables_gives_the_same_graph(cli, shared, tmp_path):
    tables, file = shared / "tables" / "ja-schema", tmp_path / "m.tsv"
    before = cli("enrich", tables, "-q", "-f", "nt", "--sssom", file).stdout
    after = cli("enrich", tables, "-q", "-f", "nt", "--mappings", file).stdout
    assert set(after.splitlines()) ^ set(before.splitlines()) == set()


def test_a_row_that_links_records_is_kept_without_a_word(month, tmp_path, caplog):
    link = "https://example.org/a#1\towl:sameAs\thttps://example.org/a#2"
    (tmp_path / "ours.tsv").write_text(f"subject_id\tpredicate_id\tobject_id\n{link}\n")
    assert read_decisions(tmp_path / "ours.tsv") == []
    assert caplog.messages == []
    assert row_for(month(MAY), "example:2")["predicate_id"] == "owl:sameAs"
