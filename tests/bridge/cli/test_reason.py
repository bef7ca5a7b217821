import pytest
import rdflib

from kakehashi.reasoning import arrays

PREFIXES = """
    @prefix : <http://xmlns.com/wordnet/1.6/> .
    @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
WN = rdflib.Namespace("http://xmlns.com/wordnet/1.6/")


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(PREFIXES + text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def cats(file):
    return file("schema.ttl", ":Cat rdfs:subClassOf :Animal ."), file("data.ttl", ":tom a :Cat .")


@pytest.mark.parametrize("engine", ["native", "owlrl"])
def test_graphs_are_merged_and_closed(cli, cats, engine):
    result = cli("reason", *cats, "--engine", engine, "--inferred-only")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == f"@prefix wn: <{WN}> .\n\nwn:tom a wn:Animal .\n"


def test_full_keeps_the_trivial_triples(cli, cats):
    assert "owl:sameAs" not in cli("reason", *cats).stdout
    assert "owl:sameAs wn:tom" in cli("reason", *cats, "--full").stdout


def test_standard_input_is_a_graph(cli, cats):
    result = cli("reason", cats[0], "-", stdin=PREFIXES + ":tom a :Cat .")
    assert "wn:tom a wn:Animal , wn:Cat ." in result.stdout


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("suffix", ["ttl", "nt", "nq", "trig", "rdf", "jsonld"])
def test_every_syntax_reads_back_the_same(cli, file, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(arrays, "BLOCK", 4)
    source = file(
        "odd.ttl",
        r"""
        :p rdfs:subPropertyOf :著者 .
        :a :p "a \"b\"\n<http://xmlns.com/wordnet/1.6/c>", "本"@ja, 7, "x"^^:unit, :c\/d .
        <http://xmlns.com/wordnet/1.6/a.> :p <http://xmlns.com/wordnet/1.6/-b> .
        """,
    )
    expected = rdflib.Graph().parse(source)
    expected += [(s, WN["著者"], o) for s, o in expected.subject_objects(WN.p)]
    assert cli("reason", source, "-o", tmp_path / f"out.{suffix}").exit_code == 0
    written = rdflib.Dataset()
    written.parse(tmp_path / f"out.{suffix}")
    assert {quad[:3] for quad in written.quads()} == set(expected)


@pytest.mark.parametrize(("question", "status"), [("[] a :Animal .", 0), (":tom a :Dog .", 1)])
def test_entails_answers_by_exit_status(cli, cats, file, question, status):
    result = cli("reason", *cats, "--entails", file("question.ttl", question))
    assert (result.exit_code, result.stdout) == (status, "")


def test_an_empty_file_is_the_empty_graph_only_in_an_entailment(cli, cats, tmp_path):
    (tmp_path / "empty.nt").touch()
    assert cli("reason", *cats, "--entails", tmp_path / "empty.nt").exit_code == 0
    result = cli("reason", tmp_path / "empty.nt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "empty.nt: the file is empty" in result.stderr


def test_an_inconsistency_is_explained_and_the_closure_still_written(cli, cats, file):
    result = cli("reason", *cats, file("no.ttl", ":Animal owl:disjointWith :Toy . :tom a :Toy ."))
    assert result.exit_code == 1
    assert result.stderr.startswith("inconsistent: cax-dw: wn:Animal owl:disjointWith wn:Toy; ")
    assert "  wn:tom rdf:type wn:Animal  [cax-sco]" in result.stderr
    assert "wn:tom a wn:Animal" in result.stdout


def test_bad_rdf_and_the_limit_leave_the_output_untouched(cli, cats, file):
    output = file("out.ttl", "# precious")
    bad = cli("reason", *cats, file("bad.ttl", ":a :b"), "-o", output)
    large = cli("reason", *cats, "--limit", 2, "-o", output)
    assert (bad.exit_code, large.exit_code) == (2, 2)
    assert "bad.ttl:5:" in bad.stderr
    assert "--limit raises it" in large.stderr
    assert output.read_text().endswith("# precious")
