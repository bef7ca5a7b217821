import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, RdfFormat

from kakehashi import InputError
from kakehashi.extract.rdf.mending import Mender
from kakehashi.extract.rdf.nesting import MAX_NESTING, check_nesting
from kakehashi.extract.sources.rdf_files import stream_rdf

EX = "https://example.org/"
OWL = "http://www.w3.org/2002/07/owl#"
RDFXML = f'<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="{EX}">{{}}</r:RDF>'
X = "<p>x</p></r:Description>"
CAT = f"<{EX}Cat> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <{EX}Animal>"


@pytest.fixture
def read(tmp_path):
    def run(name, content):
        file = tmp_path / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [" ".join(map(str, triple)) for triple in stream_rdf(file)]

    return run


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.nt", f'<{EX}a b> <{EX}p> "x"@en_US .'),
        ("a.ttl", f"<{EX}a b> <{EX}p> '''x'''@en_US ."),
        ("a.rdf", RDFXML.format(f'<r:Description r:about="{EX}a b" xml:lang="en_US">{X}')),
        (
            "a.jsonld",
            json.dumps({"@id": EX + "a b", EX + "p": {"@value": "x", "@language": "en_US"}}),
        ),
    ],
)
def test_slightly_invalid_terms_are_mended_with_a_warning(read, caplog, name, text):
    assert read(name, text) == [f'<{EX}a%20b> <{EX}p> "x"@en-us']
    assert len(caplog.messages) == 2
    assert "invalid IRI" in caplog.messages[0]
    assert "invalid language tag" in caplog.messages[1]


def test_mending_neither_repeats_a_triple_nor_splits_a_blank_node(read):
    triples = read("a.ttl", f"[] <{EX}p> 1 ; <{EX}p> <{EX}?tag[]=x> ; <{EX}p> 2 .")
    assert len(triples) == 3
    assert len({triple.split()[0] for triple in triples}) == 1


def test_a_later_syntax_error_is_reported_and_not_the_mended_iri(read):
    with pytest.raises(InputError, match=r"a\.nt:2"):
        read("a.nt", f"<{EX}a b> <{EX}p> <{EX}c> .\n<{EX}a> oops .")


@given(
    st.lists(st.sampled_from(['"', "'", "@en_US", "\\", "#", "<<", ">>", "a", "\n"])).map("".join)
)
def test_text_inside_a_literal_is_neither_mended_nor_counted_as_nesting(text):
    line = f"<{EX}a> <{EX}p> {Literal(text * 200)} .".encode()
    check_nesting(line, RdfFormat.N_TRIPLES)
    assert Mender().turtle(line) == line


def test_gzip_is_read_as_what_it_holds(read):
    assert read("a.ttl.gz", gzip.compress(f"{CAT} .".encode())) == [CAT]
    with pytest.raises(InputError, match="damaged gzip"):
        read("b.ttl.gz", gzip.compress(f"{CAT} .".encode())[:-12])


@pytest.mark.parametrize(
    "text",
    [
        f"# Cats\nPrefix(:=<{EX}>)\nOntology(<{EX}o> SubClassOf(:Cat :Animal))",
        f'<Ontology xmlns="{OWL}" xml:base="{EX}" ontologyIRI="{EX}o">'
        '<SubClassOf><Class IRI="Cat"/><Class IRI="Animal"/></SubClassOf></Ontology>',
    ],
)
def test_the_syntaxes_of_owl_are_read(read, text):
    assert CAT in read("a.owl", text)


def test_broken_functional_syntax_is_refused_with_its_line(read):
    with pytest.raises(InputError, match=r"a\.ofn:2.*functional"):
        read("a.ofn", f"Ontology(<{EX}o>\nNoSuchAxiom())")


def nested(opening, middle, closing, depth=6000):
    return opening * depth + middle + closing * depth


CHAIN = {f"t{n}": f"t{n + 1}:a/" for n in range(1000)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("objects.jsonld", nested(f'{{"{EX}p":', "1", "}")),
        ("terms.jsonld", json.dumps({"@context": CHAIN, "t0": 1})),
        ("a.nt", f"<{EX}a> <{EX}p> " + nested("<<( <e:a> <e:p> ", '"1"', " )>>") + " ."),
        ("a.ofn", f"Ontology(SubClassOf(<e:a> {nested('ObjectComplementOf(', '<e:b>', ')')}))"),
        ("a.owx", f'<Ontology xmlns="{OWL}">{nested("<a>", "", "</a>", 1000)}</Ontology>'),
    ],
    ids=lambda value: value[:14],
)
def test_deep_nesting_is_refused_before_it_reaches_a_parser(read, name, text):
    with pytest.raises(InputError, match=f"nested deeper than the limit of {MAX_NESTING}"):
        read(name, text)


def test_nesting_up_to_the_limit_and_large_flat_contexts_are_read(read):
    assert len(read("a.jsonld", nested(f'{{"{EX}p":', "1", "}", MAX_NESTING))) == MAX_NESTING
    assert len(read("a.ttl", f"<{EX}a> <{EX}p> " + nested(f"[ <{EX}p> ", "1", "]") + ".")) == 6001
    context = {"ex": EX} | {f"t{n}": f"ex:t{n}" for n in range(1000)}
    [triple] = read("b.jsonld", json.dumps({"@context": context, "t7": 1, "unmapped": 2}))
    assert str(NamedNode(EX + "t7")) in triple


def test_every_two_of_several_disjoint_classes_are_disjoint(read):
    text = f'Prefix(:=<{EX}>) Ontology(DisjointClasses(Annotation(rdfs:label "x") :A :B :C))'
    assert (
        len({triple for triple in read("a.ofn", text) if triple.split()[1].endswith("With>")}) == 3
    )
