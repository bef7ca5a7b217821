import pytest
from rdflib import RDF, Literal, Namespace

from kakehashi import InputError, Question, enrich, map_labels

EX = Namespace("http://example.org/zoo#")
ZOO = """
@prefix : <http://example.org/zoo#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:Animal a owl:Class . :Bird a owl:Class ; rdfs:subClassOf :Animal . :Building a owl:Class .
:measure a owl:DatatypeProperty .
:bodyHeight a owl:DatatypeProperty ; rdfs:domain :Animal ; rdfs:subPropertyOf :measure .
:roofHeight a owl:DatatypeProperty ; rdfs:domain [ owl:unionOf (:Building) ] .
:arrivalDate a owl:DatatypeProperty ; rdfs:range xsd:date .
:arrivalPlace a owl:ObjectProperty ; rdfs:range :Place .
:P17 a owl:ObjectProperty ; rdfs:label "habitat"@en, "Lebensraum"@de .
:P18 a owl:ObjectProperty ; rdfs:label "飼育員"@ja .
:dietNote a owl:DatatypeProperty ; rdfs:comment "What food it is given." .
:healthNote a owl:DatatypeProperty ; rdfs:comment "What the vet found." .
:alias a owl:DatatypeProperty .
"""


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    path = tmp_path_factory.mktemp("vocab") / "zoo.ttl"
    path.write_text(ZOO, "utf-8")
    return path


@pytest.mark.parametrize(
    ("question", "term"),
    [
        (Question("生息地"), "P17"),
        (Question("飼育員"), "P18"),
        (Question("Nickname"), "alias"),
        (Question("Food note"), "dietNote"),
        (Question("Height", "Penguins"), "bodyHeight"),
        (Question("Height", "Buildings"), "roofHeight"),
        (Question("Arrived", values=["2001-04-01"]), "arrivalDate"),
        (Question("鳥", role="class"), "Bird"),
    ],
)
def test_labels_comments_domains_and_ranges_all_count(zoo, question, term):
    assert map_labels([question], vocab=zoo)[0].terms[0].iri == EX + term


def test_enrich_follows_the_vocabularys_own_hierarchy(zoo):
    page = b'<table class="Bird"><tr><th>Body height<th>Habitat<tr><td>70 cm<td>Ice</table>'
    graph = enrich(page, vocab=zoo).graph
    [bird] = graph.subjects(RDF.type, EX.Animal)
    assert graph.value(bird, EX.measure) == Literal("70 cm")


def test_a_file_that_defines_nothing_is_refused(tmp_path):
    (tmp_path / "data.ttl").write_text("<http://a.example/s> <http://a.example/p> 1 .")
    with pytest.raises(InputError, match=r"data\.ttl: defines no"):
        map_labels("Title", vocab=tmp_path / "data.ttl")
