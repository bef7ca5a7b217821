"""The store must hold what reasoning over everything at once would give."""

from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import BlankNode, NamedNode, RdfFormat, parse

from kakehashi.extract.rdf.terms import PREFIXES
from kakehashi.reasoning import materialise
from kakehashi.store.axioms import Profile
from kakehashi.store.catalogue import Catalogue
from kakehashi.store.lines import Scope, graph_names, pack, to_line, to_triples
from kakehashi.store.merge import merge, premises
from kakehashi.store.model import Shard

HEAD = "@prefix : <http://example.org/> ." + "".join(
    f"@prefix {prefix}: <{iri}> ." for prefix, iri in PREFIXES.items()
)


def triple(turtle):
    [quad] = parse(f"{HEAD} {turtle} .", RdfFormat.TURTLE)
    return quad.subject, quad.predicate, quad.object


def triples(store, *, inferred=True):
    return {
        (quad.subject, quad.predicate, quad.object)
        for quad in store.oxigraph
        if inferred or not quad.graph_name.value.endswith("-inferred")
    }


def assert_closed(store):
    stated = triples(store, inferred=False)
    assert triples(store) == stated | set(materialise(stated).inferred())


ACROSS_PAGES = {
    "subproperty": [":p rdfs:subPropertyOf :q", ":a :p 'x'", ":a :q 'x'"],
    "subclass": [":C rdfs:subClassOf :D", ":D rdfs:subClassOf :E", ":a a :C", ":a a :E"],
    "range": [":p rdfs:range :C", ":C rdfs:subClassOf :D", ":a :p :b", ":b a :D"],
    "type": ["rdf:type rdfs:subPropertyOf :p", ":C a owl:Class", ":a a :C", ":a :p owl:Thing"],
    "literal": [":b owl:sameAs 1", ":a :p 1", ":a :p :b"],
    "inverse": [":p owl:inverseOf :q", ":a :p :b", ":b :q :a"],
    "sameAs": [":a owl:sameAs :b", ":a :p 'x'", ":b :p 'x'"],
    "transitive": [":p a owl:TransitiveProperty", ":a :p :b", ":b :p :c", ":a :p :c"],
    "key": [
        ":C owl:hasKey (:id) . :isbn rdfs:subPropertyOf :id",
        ":a a :C ; :isbn '1'",
        ":b a :C ; :id '1'",
        ":b :p 'x'",
        ":a :p 'x'",
    ],
    "chain": [":r owl:propertyChainAxiom (:p :q)", ":a :p :b", ":b :q :c", ":a :r :c"],
    "intersection": [
        ":E owl:intersectionOf (:C :D)",
        ":a a :C",
        ":p rdfs:domain :D",
        ":a :p :b",
        ":a a :E",
    ],
    "data that is schema": [
        ":p rdfs:subPropertyOf rdfs:subClassOf",
        ":C :p :D",
        ":a a :C",
        ":a a :D",
    ],
    "data that is a type": [
        ":p rdfs:subPropertyOf rdf:type",
        ":a :p :C",
        ":C rdfs:subClassOf :D",
        ":a a :D",
    ],
}


@pytest.mark.parametrize("case", ACROSS_PAGES)
def test_what_pages_imply_together_is_inferred_proved_and_withdrawn(store, write, exported, case):
    *pages, conclusion = ACROSS_PAGES[case]
    conclusion = triple(conclusion)
    for number, page in enumerate(pages):
        assert conclusion not in triples(store)
        store.index([write(f"{number}.ttl", f"{HEAD} {page} .")])
    assert conclusion in triples(store)
    assert_closed(store)
    needed = store.premises(conclusion)
    assert set(needed) <= triples(store, inferred=False)
    assert materialise(needed).prove(conclusion)

    store.index([write("0.ttl", f"{HEAD} :other :says 'nothing' .")])
    assert conclusion not in triples(store)
    assert store.premises(conclusion) == []
    assert_closed(store)
    exported(store)


def statement(form, *choices):
    return st.builds(form.format, *map(st.sampled_from, choices))


THINGS, CLASSES, PROPERTIES = [":a", ":b", ":c", ":d"], [":C", ":D", ":E"], [":p", ":q", ":r"]
DATA = statement("{} {} {}", THINGS, PROPERTIES, [*THINGS, "'x'"]) | statement(
    "{} a {}", THINGS, CLASSES
)
PLAIN = st.one_of(
    statement(
        "{} {} {}", CLASSES, ["rdfs:subClassOf", "owl:equivalentClass"], [*CLASSES, "owl:Thing"]
    ),
    statement("{} {} {}", PROPERTIES, ["rdfs:subPropertyOf", "owl:equivalentProperty"], PROPERTIES),
    statement("{} {} {}", PROPERTIES, ["rdfs:domain", "rdfs:range"], CLASSES),
    statement("{} a owl:Class", CLASSES),
)
JOINING = st.one_of(
    statement("{} owl:sameAs {}", THINGS, THINGS),
    statement("{} owl:inverseOf {}", PROPERTIES, PROPERTIES),
    statement("{} a owl:{}Property", PROPERTIES, ["Transitive", "Symmetric", "InverseFunctional"]),
    statement("{} owl:hasKey ({})", CLASSES, PROPERTIES),
    statement("{} owl:propertyChainAxiom ({} {})", PROPERTIES, PROPERTIES, PROPERTIES),
    statement("{} owl:{}Of ({} {})", CLASSES, ["intersection", "union"], CLASSES, CLASSES),
    statement(
        "{} owl:onProperty {} ; owl:{}ValuesFrom {}",
        CLASSES,
        PROPERTIES,
        ["some", "all"],
        [*CLASSES, "owl:Thing"],
    ),
    statement("{} owl:onProperty {} ; owl:hasValue {}", CLASSES, PROPERTIES, THINGS),
    statement("{} rdfs:subPropertyOf {}", PROPERTIES, ["owl:sameAs", "rdf:type"]),
)
sized = partial(st.lists, min_size=2, max_size=6)


def put(catalogue, base, turtle):
    """Store a page with its own closure and no mapping, and give its triples."""
    scope = Scope(base)
    quads = parse(HEAD + turtle, RdfFormat.TURTLE)
    stated = [scope.line(tuple(quad.triple)) for quad in quads]
    inferred = list(map(to_line, materialise(to_triples(stated)).inferred()))
    packed = pack(dict(zip(graph_names(base), (stated, [], inferred), strict=True)))
    shard = Shard(base, base, packed, Profile.of(stated + inferred).to_json(), [], b"", b"")
    catalogue.put(base, shard, digest="", recipe="")
    return stated, inferred


def merged(catalogue):
    merge(catalogue, materialise, lambda terms: catalogue.bases())
    catalogue.ledger.mark_copied()
    return {tuple(triple.split(" ", 2)) for triple in catalogue.ledger.triples()}


@contextmanager
def new_catalogue():
    with TemporaryDirectory() as folder, closing(Catalogue(Path(folder), read_only=False)) as made:
        yield made


@given(sized(DATA), sized(PLAIN, min_size=0), sized(JOINING, min_size=0, max_size=2), st.randoms())
def test_any_pages_give_the_closure_of_them_all(data, plain, joining, random):
    pages = [""] * 4
    for each in data + plain + joining:
        pages[random.randrange(4)] += f"{each} ."
    with new_catalogue() as catalogue:
        graphs = [put(catalogue, f"urn:{number}", page) for number, page in enumerate(pages)]
        found = merged(catalogue)
        stated = {line for lines, _ in graphs for line in lines}
        expected = stated | set(map(to_line, materialise(to_triples(stated)).inferred()))
        assert stated.union(found, *(lines for _, lines in graphs)) == expected
        for line in sorted(found)[:2]:
            assert materialise(to_triples(premises(catalogue, line))).entails(to_triples([line]))


PAGES = st.lists(st.one_of(DATA, DATA, PLAIN, PLAIN, JOINING), max_size=3)


@given(sized(st.tuples(st.sampled_from(["urn:a", "urn:b", "urn:c"]), PAGES), min_size=4))
def test_merging_after_each_change_gives_what_merging_once_does(changes):
    pages = {}
    with new_catalogue() as gradual, new_catalogue() as fresh:
        for base, statements in changes:
            pages[base] = "".join(f"{each} ." for each in statements)
            put(gradual, base, pages[base]) if statements else gradual.remove(base)
            found = merged(gradual)
        for base, page in pages.items():
            put(fresh, base, page)
        assert found == merged(fresh)


def test_a_change_to_one_pages_data_reads_no_other_page_and_closes_nothing(monkeypatch):
    pages = [":p rdfs:subPropertyOf :q", ":a owl:sameAs :b", ":a :p 1", ":c :p 2", ":d :p 3"]
    with new_catalogue() as catalogue:
        for number, page in enumerate(pages):
            put(catalogue, f"urn:{number}", f"{page} .")
        before = merged(catalogue)
        put(catalogue, "urn:4", ":d :p 4 .")
        read, shard = set(), catalogue.shard
        monkeypatch.setattr(catalogue, "shard", lambda base: read.add(base) or shard(base))
        merge(catalogue, reasoner=None, find=None)
        assert read == {"urn:4"}
        assert merged(catalogue) ^ before == {to_line(triple(f":d :q {n}")) for n in (3, 4)}


def test_a_value_that_two_pages_spell_differently_stays_while_one_does(store, write):
    for name, page in enumerate([":p rdfs:subPropertyOf :q", ":a :p 1.5", ":a :p 1.50"]):
        write(f"{name}.ttl", f"{HEAD} {page} .")
    store.index(write.folder)
    store.index(write("2.ttl", f"{HEAD} :other :says 'nothing' ."))
    assert triple(":a :q 1.5") in triples(store)


def test_one_pages_words_for_a_class_reach_another_pages_things(store, write, table):
    write("en.html", table(["Title", "Author"], ["Whisky", "Ann"], attributes='class="Book"'))
    write("ja.html", table(["書名", "著者"], ["酒", "山崎"], attributes='class="書籍"'))
    store.index([write.folder])
    assert_closed(store)


def test_an_ontology_acts_on_a_tables_data(store, write, table):
    write("a.html", table(["ISBN", "著者"], ["4-00", "山崎"]))
    write("b.html", table(["ISBN", "出版社"], ["4-00", "新潮社"]))
    write("key.ttl", f"{HEAD} wn:isbn a owl:InverseFunctionalProperty .")
    store.index([write.folder])
    row = NamedNode(f"{(write.folder / 'b.html').as_uri()}#table-1-row-1")
    assert (row, *triple(":a dcterms:creator '山崎'")[1:]) in triples(store)
    assert_closed(store)


def test_two_pages_never_share_a_blank_node(store, write):
    for name in "ab":
        write(f"{name}.ttl", f"{HEAD} _:x :p '{name}' .")
    store.index([write.folder])
    assert len({s for s, _, _ in triples(store) if isinstance(s, BlankNode)}) == 2


def test_a_contradiction_between_pages_is_reported(store, write, caplog):
    for number, page in enumerate([":C owl:disjointWith :D", ":a a :C", ":a a :D"]):
        write(f"{number}.ttl", f"{HEAD} {page} .")
    store.index([write.folder])
    assert "inconsistent: cax-dw" in caplog.text
