from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import BlankNode, NamedNode

from kakehashi import align
from kakehashi.alignment.coherence import Coherence
from kakehashi.alignment.model import Correspondence
from kakehashi.alignment.terminology import read_terminology
from kakehashi.extract.rdf.terms import OWL, RDFS, TYPE
from kakehashi.extract.sources.rdf_files import stream_rdf
from kakehashi.reasoning import materialise


def repaired(files, *links):
    """The links are (source, target, score), by their local names."""
    ours, theirs = (read_terminology("", stream_rdf(file)) for file in files)
    terms = {entity.iri: entity for entity in (*ours.entities, *theirs.entities)}
    made = [Correspondence(terms[f"urn:a:{a}"], "=", terms[f"urn:b:{b}"], s) for a, b, s in links]
    return Coherence(ours, theirs).repaired(made)


def test_the_weakest_link_is_withdrawn_with_its_proof(library_links, said):
    assert len(said(library_links.withdrawn) & {"図書館 = Library", "組織 = Organization"}) == 1
    *_, claim, proof = library_links.withdrawn[0].evidence
    assert "could have no member" in claim
    assert "cax-dw" in proof
    assert "owl:disjointWith" in library_links.serialize("table")


def test_properties_with_disjoint_domains_are_not_linked(written, said):
    files = written(
        ":A a owl:Class . :p rdfs:domain :A .",
        ":A a owl:Class ; owl:disjointWith :B . :p rdfs:domain :B .",
    )
    assert list(map(said, repaired(files, ("A", "A", 0.9), ("p", "p", 0.6)))) == [
        {"A = A"},
        {"p = p"},
    ]


def test_a_restriction_counts_as_a_use_of_its_property(written, said):
    files = written(
        ":A rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :C ] . :p rdfs:range :C .",
        ":A a owl:Class ; owl:disjointWith :B . :p rdfs:domain :B .",
    )
    assert said(repaired(files, ("A", "A", 0.6), ("p", "p", 0.9))[1]) == {"A = A"}


def test_a_class_that_was_unsatisfiable_already_costs_no_link(written, caplog):
    files = written(
        ":A owl:disjointWith :B . :Odd rdfs:subClassOf :A , :B .",
        ":A a owl:Class . :B a owl:Class .",
    )
    assert repaired(files, ("A", "A", 0.6), ("B", "B", 0.9))[1] == []
    assert "unsatisfiable even with no link: <urn:a:Odd>" in caplog.text


def test_a_reviewed_link_stays_and_the_other_goes(libraries, tmp_path, said):
    file = tmp_path / "m.tsv"
    row = (
        "https://example.org/toshokan#図書館\tskos:exactMatch\thttps://example.org/library#Library"
    )
    file.write_text(f"subject_id\tpredicate_id\tobject_id\n{row}\n", "utf-8")
    links = align(*libraries, mappings=file)
    assert "図書館 = Library" in said(links)
    assert "組織 = Organization" in said(links.withdrawn)


NUMBERS = st.integers(0, 5)
PAIRS = st.lists(st.tuples(NUMBERS, NUMBERS), max_size=5)


@settings(max_examples=25)
@given(PAIRS, PAIRS, PAIRS, st.permutations(range(6)))
def test_what_stays_makes_no_class_unsatisfiable(our_tree, their_tree, disjoint, order):
    def side(name, tree, apart):
        terms = [NamedNode(f"urn:{name}:{n}") for n in range(6)]
        triples = [(term, TYPE, OWL("Class")) for term in terms]
        triples += [(terms[a], RDFS("subClassOf"), terms[b]) for a, b in tree]
        triples += [(terms[a], OWL("disjointWith"), terms[b]) for a, b in apart]
        return read_terminology(name, triples)

    def impossible(links):
        members = [(BlankNode(f"m{n}"), TYPE, NamedNode(e.iri)) for n, e in enumerate(entities)]
        closure = materialise([*ours.axioms, *theirs.axioms, *members, *(e.axiom for e in links)])
        return {fact[0] for clash in closure.clashes for fact in clash.triples if fact[1] == TYPE}

    ours, theirs = side("a", our_tree, ()), side("b", their_tree, disjoint)
    entities = [*ours.entities, *theirs.entities]
    links = [Correspondence(entities[a], "=", entities[6 + b], a / 9) for a, b in enumerate(order)]
    kept, withdrawn = Coherence(ours, theirs).repaired(links)
    assert impossible(kept) == impossible(())
    assert len(kept) + len(withdrawn) == 6
