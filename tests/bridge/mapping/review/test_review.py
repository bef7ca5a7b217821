import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import DC, DCTERMS, RDF, SDO

from kakehashi import InputError, Question, enrich, map_labels
from kakehashi.extract.rdf.names import local_name
from kakehashi.mapping import Mapping, Mappings
from kakehashi.mapping.review.decisions import read_decisions

HEADER = "subject_label\tpredicate_id\tobject_id\tpredicate_modifier\tsubject_category\n"
PAGE = """<table><caption>Books</caption>
<tr><th>Title<th>著者<th>棚<tr><td>Kokoro<td>Soseki<td>A1</table>
<table><caption>Staff</caption><tr><th>Name<th>Title<tr><td>Ann<td>Engineer</table>""".encode()


@pytest.fixture
def reviewed(tmp_path):
    def write(*rows):
        path = tmp_path / "m.tsv"
        path.write_text(HEADER + "".join(row.replace(" ", "\t") + "\n" for row in rows), "utf-8")
        return path

    return write


def values(result, predicate):
    return {str(value) for value in result.graph.objects(None, predicate)}


def test_an_accepted_row_wins(reviewed):
    result = enrich(PAGE, mappings=reviewed("著者 rdfs:subPropertyOf schema:translator"))
    assert values(result, SDO.translator) == {"Soseki"}
    assert values(result, DCTERMS.creator) == set()


def test_a_rejected_term_does_not_return_through_a_bridge(reviewed):
    result = enrich(PAGE, mappings=reviewed("著者 rdfs:subPropertyOf dcterms:creator Not"))
    assert values(result, DCTERMS.creator) == values(result, DC.creator) == set()


def test_rejecting_one_row_of_an_export_is_enough(tmp_path, caplog):
    exported = enrich(PAGE).mappings.to_sssom()
    (tmp_path / "m.tsv").write_text(
        exported.replace("\t\tdcterms:creator", "\tNot\tdcterms:creator"), "utf-8"
    )
    assert values(enrich(PAGE, mappings=tmp_path / "m.tsv"), DCTERMS.creator) == set()
    assert "schema:author implies dcterms:creator" in caplog.text


def test_a_scoped_row_holds_only_for_its_kind_of_table(reviewed, caplog):
    result = enrich(PAGE, mappings=reviewed("Title rdfs:subPropertyOf schema:roleName  person"))
    assert values(result, SDO.roleName) == {"Engineer"}
    assert values(result, DCTERMS.title) == {"Kokoro"}
    assert caplog.text == ""


def test_an_unscoped_row_for_an_ambiguous_word_warns_once(reviewed, caplog):
    rows = ("Title rdfs:subPropertyOf dcterms:title", "著者 rdfs:subPropertyOf dcterms:creator")
    enrich(PAGE, mappings=reviewed(*rows))
    [warning] = [each for each in caplog.messages if "several meanings" in each]
    assert "m.tsv:2: “Title” has" in warning


def test_a_synset_can_be_chosen_or_rejected(reviewed):
    [chosen] = map_labels("著者", mappings=reviewed("著者 dc:relation pwn30:10801291-n"))
    assert (chosen.synsets[0].id, chosen.synsets[0].score) == ("10801291-n", 1)
    [rest] = map_labels("著者", mappings=reviewed("著者 dc:relation pwn30:10794014-n Not"))
    assert "10794014-n" not in [synset.id for synset in rest.synsets]


@pytest.mark.parametrize(
    ("delimiter", "encoding"),
    [("\t", "cp932"), ("\t", "utf-16"), (",", "utf-8-sig"), (";", "utf-8")],
)
def test_an_export_saved_again_by_a_spreadsheet_gives_the_same_facts(tmp_path, delimiter, encoding):
    before = enrich(PAGE)
    rows = list(csv.reader(io.StringIO(before.mappings.to_sssom()), delimiter="\t"))
    padded = [row + [""] * (12 - len(row)) for row in [*rows, []]]
    with (tmp_path / "m.txt").open("w", encoding=encoding, errors="replace", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(padded)
    after = enrich(PAGE, mappings=tmp_path / "m.txt")
    assert set(after.graph) == set(before.graph)
    assert after.mappings[0].terms[0].reviewed


@given(
    st.text(min_size=1, max_size=12).filter(local_name)
    | st.sampled_from(["=1+1", "-x", "@a", "'=a", "\t+b"])
)
def test_any_label_stays_text_and_finds_its_way_back(tmp_path_factory, label):
    text = Mappings([Mapping(Question(label, context=label))]).to_sssom()
    cells = list(csv.reader(io.StringIO(text), delimiter="\t"))[-1]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    path = tmp_path_factory.getbasetemp() / "any.tsv"
    path.write_text(text, "utf-8")
    assert [decision.name for decision in read_decisions(path)] == [local_name(label)]


@pytest.mark.parametrize(("label", "rewritten"), [("1-2", "2-Jan"), ("007", "7"), ("𠮷名", "??名")])
def test_the_id_decides_where_a_spreadsheet_rewrote_the_label(tmp_path, label, rewritten):
    text = (
        Mappings([Mapping(Question(label))]).to_sssom().replace(f"\t{label}\t", f"\t{rewritten}\t")
    )
    (tmp_path / "m.tsv").write_text(text, "utf-8")
    assert read_decisions(tmp_path / "m.tsv")[0].name == local_name(label)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (
            "著者 rdfs:subPropertyOf dcterms:craetor",
            "no term dcterms:craetor: did you mean dcterms:creator",
        ),
        ("著者 rdfs:subPropertyOf ex:creator", "no prefix that curie_map declares"),
        ("著者  dcterms:creator", "predicate_id is empty"),
        ("著者 dc:relation dcterms:creator No", "must be Not or empty"),
        ("著者 dc:relation pwn30:1-n", "WordNet has no"),
    ],
)
def test_a_row_that_cannot_be_understood_is_refused_with_its_line(reviewed, row, cause):
    with pytest.raises(InputError, match=f"m.tsv:2: .*{cause}"):
        map_labels("Title", mappings=reviewed(row))


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "m.tsv").write_text("# other: kakehashi_format=2\n" + HEADER)
    with pytest.raises(InputError, match="newer Kakehashi"):
        read_decisions(tmp_path / "m.tsv")


@pytest.mark.filterwarnings("ignore")
def test_sssom_py_validates_an_export_and_keeps_every_row(example, tmp_path):
    parsers = pytest.importorskip("sssom.parsers")
    from sssom.constants import DEFAULT_VALIDATION_TYPES
    from sssom.validators import validate

    text = Mappings([*enrich(example).mappings, *map_labels(["=zzz", "〆切"])]).to_sssom()
    (tmp_path / "m.tsv").write_text(text, "utf-8")
    table = parsers.parse_sssom_table(tmp_path / "m.tsv")
    reports = validate(table, DEFAULT_VALIDATION_TYPES, fail_on_error=True)
    assert not any(report.results for report in reports.values())
    assert len(table.df) == sum(not line.startswith("#") for line in text.splitlines()) - 1


def test_a_row_with_no_subject_type_takes_its_role_from_its_object(reviewed, example, caplog):
    result = enrich(example, mappings=reviewed("Concert skos:exactMatch schema:MusicEvent"))
    assert len(list(result.graph.subjects(RDF.type, SDO.MusicEvent))) == 1
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("row", "warning", "editors"),
    [
        ("著者 skos:exactMatch schema:editor  biolink:Agent", "applies to every table", {"Soseki"}),
        ("著者 skos:exactMatch schema:editor  anatomy", "not applied to “著者”", set()),
        ("著者 owl:sameAs schema:editor", "skipped, since owl:sameAs is not", set()),
        ("著者 oboInOwl:hasDbXref UMLS:1", "skipped, since oboInOwl:hasDbXref", set()),
        ("著者 rdfs:subPropertyOf schema:Person", "schema:Person is a class", set()),
    ],
)
def test_a_row_that_cannot_apply_as_written_warns(reviewed, caplog, row, warning, editors):
    result = enrich(PAGE, mappings=reviewed(row, "棚 skos:exactMatch schema:genre  Books"))
    assert (values(result, SDO.editor), values(result, SDO.genre)) == (editors, {"A1"})
    [message] = caplog.messages
    assert "m.tsv:2: " in message
    assert warning in message


def test_another_tools_categories_are_not_taken_for_captions(reviewed, caplog):
    file = reviewed("著者 skos:exactMatch schema:editor  agents")
    file.write_text("# mapping_tool: logmap\n" + file.read_text("utf-8"), "utf-8")
    assert values(enrich(PAGE, mappings=file), SDO.editor) == {"Soseki"}
    assert "applies to every table" in caplog.text


def test_a_term_rejected_for_a_heading_is_not_given_by_its_columns_class(reviewed, example):
    rejection = "出版社 rdfs:subPropertyOf dcterms:publisher Not"
    assert values(enrich(example), DCTERMS.publisher)
    assert not values(enrich(example, mappings=reviewed(rejection)), DCTERMS.publisher)
    own_row = reviewed(rejection, "publisher rdfs:subPropertyOf dcterms:publisher")
    assert values(enrich(example, mappings=own_row), DCTERMS.publisher)


def test_a_class_row_scoped_to_a_kind_as_the_first_release_wrote_it_applies(reviewed, example):
    result = enrich(example, mappings=reviewed("Concert rdfs:subClassOf schema:MusicEvent  event"))
    assert (None, RDF.type, SDO.MusicEvent) in result.graph


def test_a_scope_may_name_a_heading_beside_the_label(tmp_path):
    (file := tmp_path / "m.tsv").write_text(
        HEADER + "Title\tskos:exactMatch\tschema:roleName\t\tbeside Name\n"
    )
    assert values(enrich(PAGE, mappings=file), SDO.roleName) == {"Engineer"}
