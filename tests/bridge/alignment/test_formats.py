import pytest
import rdflib

from kakehashi import align

ALIGNMENT = rdflib.Namespace("http://knowledgeweb.semanticweb.org/heterogeneity/alignment#")


def test_the_alignment_format_is_rdf_with_a_cell_for_each_link(library_links):
    graph = rdflib.Graph().parse(data=library_links.serialize("oaei"), format="xml")
    cells = {
        tuple(str(graph.value(cell, ALIGNMENT[key])) for key in ("entity1", "relation", "entity2"))
        for cell in graph.objects(None, ALIGNMENT.map)
    }
    assert cells == {(e.source.iri, e.relation, e.target.iri) for e in library_links}


def test_sssom_py_reads_every_link(library_links, tmp_path):
    parsers = pytest.importorskip("sssom.parsers", reason="needs sssom-py")
    library_links.write(tmp_path / "links.sssom.tsv")
    table = parsers.parse_sssom_table(tmp_path / "links.sssom.tsv")
    subjects = map(table.converter.expand, table.df.subject_id)
    assert sorted(subjects) == sorted(link.source.iri for link in library_links)


@pytest.mark.parametrize("command", ["reason", "enrich"])
def test_data_in_one_vocabulary_gets_the_terms_of_the_other(cli, library_links, tmp_path, command):
    library_links.write(tmp_path / "links.ttl")
    data = '@prefix : <https://example.org/toshokan#> . <urn:x:1> a :絵本 ; :題名 "桃太郎" .'
    (tmp_path / "data.ttl").write_text(data, "utf-8")
    lines = cli(command, tmp_path / "data.ttl", tmp_path / "links.ttl", "-f", "nt").stdout
    assert '<urn:x:1> <https://example.org/library#title> "桃太郎" .' in lines
    assert f"<urn:x:1> <{rdflib.RDF.type}> <https://example.org/library#Book> ." in lines


def test_a_subject_in_one_thesaurus_is_found_by_the_other(cli, written, tmp_path):
    concept = ":c1 a skos:Concept ; skos:prefLabel {} ."
    links = align(*written(concept.format('"考古学"@ja'), concept.format('"archaeology"@en')))
    links.write(tmp_path / "links.ttl")
    (tmp_path / "data.nt").write_text(f"<urn:x:1> <{rdflib.DCTERMS.subject}> <urn:b:c1> .")
    lines = cli("reason", tmp_path / "data.nt", tmp_path / "links.ttl", "-f", "nt").stdout
    assert f"<urn:x:1> <{rdflib.DCTERMS.subject}> <urn:a:c1> ." in lines


def test_a_label_cannot_become_a_formula_or_redraw_the_terminal(written):
    text = ':c1 a owl:Class ; rdfs:label "=museum\\u001b[2J" .'
    links = align(*written(text, text))
    assert "\t'=museum" in links.serialize("sssom")
    assert "\x1b" not in links.serialize("table") + links.serialize("sssom")


def test_an_output_may_not_replace_an_input(cli, written):
    ours, theirs = written(":Cat a owl:Class .", ":Cat a owl:Class .")
    assert cli("align", ours, theirs, "-o", theirs).exit_code == 2
    assert "urn:b:" in theirs.read_text()
