from http.server import BaseHTTPRequestHandler

import pytest

from kakehashi.extract.options import Options
from kakehashi.extract.sources.imports import read_ontologies

EX = "https://example.org/"
PREFIXES = f"@prefix : <{EX}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
ANIMALS = ":animals a owl:Ontology . :Cat :kind :Animal ."
CATALOG = """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
<group xml:base=""><uri name="https://example.org/animals" uri="{}"/></group></catalog>"""


@pytest.fixture
def write(tmp_path):
    def run(name, text):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text if text.startswith("<cat") else PREFIXES + text)
        return file

    return run


def cats(*files, **options):
    triples = read_ontologies(files, Options(**options))
    return sum(subject.value == EX + "Cat" for subject, _, _ in triples)


def importing(iri):
    return f":pets a owl:Ontology ; owl:imports <{iri}> ."


def test_a_file_beside_the_input_is_found_by_the_iri_that_it_declares(write, caplog):
    write("animals.ttl", ":other a owl:Ontology . :Cat :a :b , :c .")
    write("zoo-v2.ttl", ANIMALS)
    assert cats(write("pets.ttl", importing(EX + "animals#"))) == 1
    assert not caplog.messages


def test_imports_are_followed_through_a_cycle_once(write, caplog):
    write("lib/b.ttl", ":b owl:imports <c.ttl> , <../pets.ttl> .")
    write("lib/c.ttl", f"{ANIMALS} :animals owl:imports :pets , <b.ttl> .")
    assert cats(write("pets.ttl", importing("lib/b.ttl"))) == 1
    assert not caplog.messages


def test_an_import_that_is_another_input_is_not_looked_for(write, caplog):
    assert cats(write("a/pets.ttl", importing(EX + "animals")), write("b/x.ttl", ANIMALS)) == 1
    assert not caplog.messages


def test_the_catalog_of_protege_is_used(write):
    write("my imports/x.ttl", ANIMALS)
    write("catalog-v001.xml", CATALOG.format("my%20imports/x.ttl"))
    assert cats(write("pets.ttl", importing(EX + "animals"))) == 1


def test_only_a_catalog_that_the_user_names_reaches_outside_the_folder(write, caplog):
    write("x.ttl", ANIMALS)
    catalog = write("in/catalog-v001.xml", CATALOG.format("../x.ttl"))
    pets = write("in/pets.ttl", importing(EX + "animals"))
    assert cats(pets) == 0
    assert f"skipped the import of <{EX}animals>" in caplog.text
    assert "--catalog" in caplog.text
    assert cats(pets, catalog=catalog) == 1


def test_a_broken_import_is_skipped_with_its_fault(write, caplog):
    write("b.ttl", ":Cat :a :b . oops")
    assert cats(write("pets.ttl", importing("b.ttl"))) == 0
    assert "b.ttl:2" in caplog.text


def test_a_remote_import_is_fetched_only_when_asked(write, loopback):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/animals" else 404)
            self.send_header("Content-Type", "text/turtle")
            self.end_headers()
            self.wfile.write((PREFIXES + ANIMALS).encode())

    server = loopback(Handler)
    pets = write("pets.ttl", importing(server.url + "/animals"))
    assert cats(pets, base=server.url + "/pets") == 0
    assert cats(pets, base=server.url + "/pets", fetch=True) == 1


def test_a_graph_and_its_imports_are_refused_past_the_limit(write, cli, monkeypatch):
    monkeypatch.setattr("kakehashi.extract.sources.imports._FEWEST_ALLOWED", 0)
    write("b.ttl", ANIMALS)
    pets = write("pets.ttl", importing("b.ttl"))
    assert "more than the limit of 3 triples" in cli("extract", pets, "--max-cells", 15).stderr
    assert cli("extract", pets, "--max-cells", 20).exit_code == 0
