import pytest

from kakehashi import InputError, align
from kakehashi.alignment.matcher import Matcher
from kakehashi.alignment.model import Entity, Terminology, TermName
from kakehashi.lexicon import Lexicon
from kakehashi.mapping.labels.analyser import Analyser


def classes(*labels):
    return "\n".join(f':c{n} a owl:Class ; rdfs:label "{e}" .' for n, e in enumerate(labels))


def test_japanese_terms_match_english_ones_with_evidence(library_links, said):
    assert {"図書 = Book", "著者 = Writer", "生年月日 = birthDate"} <= said(library_links)
    [book] = (link for link in library_links if link.source.label == "図書")
    assert "図書 translates as book" in book.evidence[0]
    assert "their parents match (資料 and Document)" in book.evidence


def test_only_a_term_with_no_equivalent_gets_a_broader_match(library_links, said):
    assert {"小説家 < Writer", "絵本 < Book"} <= said(library_links)
    equivalent = {link.source for link in library_links if link.relation == "="}
    assert not [e for e in library_links if e.relation != "=" and e.source in equivalent]


def test_a_term_that_is_broader_than_any_gets_narrower_matches(written, said):
    files = written(classes("楽器", "博物館"), classes("Violin", "Museum", "Invoice"))
    assert said(align(*files, threshold=0.2)) == {"博物館 = Museum", "楽器 > Violin"}
    # WordNet alone is right about half the time.
    assert said(align(*files)) == {"博物館 = Museum"}


def test_the_equivalences_are_the_same_in_both_directions(libraries, library_links):
    back = {(e.target.iri, e.source.iri) for e in align(*libraries[::-1]) if e.relation == "="}
    assert back == {(e.source.iri, e.target.iri) for e in library_links if e.relation == "="}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["Colour", "Post code"], ["color", "postcode"]),
        (["rib 1", "rib 2"], ["First Rib", "Second Rib"]),
        (["Place of birth", "Place of death"], ["BirthPlace", "death_place"]),
        (["E21 Person", "E53 Place"], ["Person", "Place"]),
        (["組織型", "建物型"], ["Organization", "Building"]),
        (["ｶﾃｺﾞﾘｰ", "自動車"], ["カテゴリ", "自動車"]),
    ],
)
def test_names_match_however_they_are_written(written, said, ours, theirs):
    links = align(*written(classes(*ours), classes(*theirs)))
    assert said(links) == {f"{a} = {b}" for a, b in zip(ours, theirs, strict=True)}


def test_domains_tell_properties_of_one_name_apart(written):
    text = ":Book a owl:Class . :Person a owl:Class . "
    text += ':{} rdfs:label "title" ; rdfs:domain :Book . '
    text += ':{} rdfs:label "title" ; rdfs:domain :Person .'
    links = align(*written(text.format("p1", "p2"), text.format("p2", "p1")))
    assert {("urn:a:p1", "urn:b:p2"), ("urn:a:p2", "urn:b:p1")} < {
        (link.source.iri, link.target.iri) for link in links
    }


def test_definitions_tell_terms_of_one_name_apart(written):
    ours = ':x a owl:Class ; rdfs:label "口座" ; rdfs:comment "銀行に預金するための口座"@ja .'
    theirs = ':c1 a owl:Class ; rdfs:label "Account" ; rdfs:comment "A story of events" .'
    theirs += ':c2 a owl:Class ; rdfs:label "Account" ; rdfs:comment "Holds a deposit at a bank" .'
    assert align(*written(ours, theirs))[0].target.iri == "urn:b:c2"


def test_concepts_match_by_synonyms_and_by_labels_in_other_languages(written, said):
    ours = ':a a skos:Concept ; skos:prefLabel "Zugbrücke"@de .'
    ours += ':b a skos:Concept ; skos:prefLabel "EV"@en ; skos:altLabel "battery car"@en .'
    theirs = ':a a skos:Concept ; skos:prefLabel "drawbridges"@en , "Zugbrücke"@de .'
    theirs += ':b a skos:Concept ; skos:prefLabel "Battery cars"@en .'
    assert said(align(*written(ours, theirs))) == {"Zugbrücke = drawbridges", "EV = Battery cars"}


@pytest.mark.parametrize(
    ("target", "iri"),
    [
        ("schema", "https://schema.org/Library"),
        ("dc", "http://purl.org/dc/terms/publisher"),
        ("wordnet", "http://wordnet-rdf.princeton.edu/pwn30/10257948-n"),
    ],
)
def test_the_target_may_be_built_in(written, target, iri):
    ours, _ = written(classes("図書館", "司書") + ":出版者 a owl:ObjectProperty .", "")
    assert iri in {link.target.iri for link in align(ours, target) if link.relation == "="}


@pytest.mark.parametrize(
    ("ours", "theirs", "why"),
    [
        (classes("Volcano"), classes("Invoice"), "no word or meaning in common"),
        (classes("Author"), ":author a owl:ObjectProperty .", "b.ttl has only properties"),
        (':a a skos:Concept ; skos:prefLabel "Hund"@de .', classes("Dog"), "are in “de”"),
        (":Q12 a owl:Class .", classes("Dog"), "codes for names"),
        ("<urn:x:Dog> a owl:Class .", "<urn:x:Dog> a owl:Class .", "the same IRIs"),
    ],
)
def test_when_nothing_matches_it_says_why(cli, written, ours, theirs, why):
    done = cli("align", *written(ours, theirs))
    assert (done.exit_code, why in done.stderr) == (0, True), done.stderr


def test_data_with_no_terms_is_refused_and_a_lone_vocabulary_is_sent_here(cli, written):
    data, vocabulary = written(':tom :name "Tom" .', classes("猫"))
    with pytest.raises(InputError, match=r"a\.ttl: defines no classes"):
        align(data, vocabulary)
    assert "kakehashi align" in cli("enrich", vocabulary).stderr


def test_candidates_grow_with_the_vocabularies_and_not_with_their_product():
    def side(name):
        labels = (f"kind {n} of part {n % 20}" for n in range(400))
        return Terminology(name, [Entity(f"{name}:{e}", "class", [TermName(e)]) for e in labels])

    matcher = Matcher(side("a"), side("b"), Analyser(Lexicon.open()))
    assert {(n, n) for n in range(400)} <= set(matcher.candidates)
    assert len(matcher.candidates) < 400 * 20


def concepts(*labels):
    return "".join(f':c{n} a skos:Concept ; skos:prefLabel "{x}" .' for n, x in enumerate(labels))


def test_qualifiers_tell_namesakes_apart(written, said):
    ours = concepts("Mercury (planet)", "Venus (planet)", "Saturn (planet)")
    links = align(*written(ours, concepts("Mercury (metal)", "Venus (planets)", "Saturn")))
    assert said(links) == {"Venus (planet) = Venus (planets)", "Saturn (planet) = Saturn"}
    lines = [line for link in [*links, *links.runners_up] for line in link.evidence]
    assert lines and not any("both are called" in line for line in lines)


def test_a_numeral_a_sign_or_any_bracket_tells_names_apart(written, said):
    ours = concepts("C++", "World War I", "橋〈建築〉", "Rivers", "Lakes")
    theirs = concepts("C#", "World War II", "橋〈人名〉", "Rivers", "Lakes")
    assert said(align(*written(ours, theirs))) == {"Rivers = Rivers", "Lakes = Lakes"}


def test_two_elements_are_not_alike_for_having_atomic_numbers(written, said):
    ours, theirs = concepts("Iron", "銅", "Rivers"), concepts("Gold", "Zinc", "Rivers")
    assert said(align(*written(ours, theirs))) == {"Rivers = Rivers"}


def test_a_match_counts_whichever_end_it_is_stated_of(tmp_path, said):
    skos = "@prefix : <http://www.w3.org/2004/02/skos/core#> ."
    bees = f"{skos} <urn:{{}}:1> a :Concept ; :prefLabel 'Bees' ."
    (tmp_path / "a.ttl").write_text(bees.format("a") + "<urn:b:1> :broadMatch <urn:a:1> .")
    (tmp_path / "b.ttl").write_text(bees.format("b"))
    assert said(align(tmp_path / "a.ttl", tmp_path / "b.ttl")) == {"Bees > Bees"}


def test_proper_names_match_by_their_readings_and_aliases(written, said):
    ours, theirs = (
        concepts("夏目漱石", "芥川龍之介", "米国"),
        concepts("Soseki Natsume", "芥川竜之介", "USA"),
    )
    wanted = {"夏目漱石 = Soseki Natsume", "芥川龍之介 = 芥川竜之介", "米国 = USA"}
    assert said(align(*written(ours, theirs))) == wanted


def test_members_of_a_subclass_of_concept_are_concepts(written, said):
    ours = (
        ":Topic rdfs:subClassOf skos:Concept . :Genre rdfs:subClassOf :Topic . :poetry a :Genre ."
    )
    assert said(align(*written(ours, concepts("poetry")))) == {"poetry = poetry"}
