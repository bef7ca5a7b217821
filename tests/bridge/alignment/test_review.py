import pytest

from kakehashi import InputError, align

HEAD = """# curie_map:
#   ja: https://example.org/toshokan#
#   en: https://example.org/library#
subject_id\tpredicate_id\tobject_id\tpredicate_modifier
"""


@pytest.fixture
def reviewed(libraries, tmp_path):
    def run(*rows):
        file = tmp_path / "reviewed.tsv"
        file.write_text(HEAD + "\n".join(row.replace(" ", "\t") for row in rows), "utf-8")
        return align(*libraries, mappings=file)

    return run


def test_decisions_overrule_the_scores_and_survive_being_written(
    reviewed, libraries, tmp_path, said
):
    links = reviewed(
        "ja:地図 skos:exactMatch en:Manuscript",
        "ja:雑誌 skos:exactMatch en:Magazine Not",
        "ja:司書 skos:exactMatch sssom:NoTermFound",
        "en:Document skos:narrowMatch ja:絵本",
    )
    assert {"地図 = Manuscript", "絵本 < Document"} <= said(links)
    assert not {"雑誌 = Magazine", "絵本 < Book"} & said(links)
    assert "司書" in [entity.label for entity in links.unmatched]
    links.write(tmp_path / "again.tsv")
    assert said(align(*libraries, mappings=tmp_path / "again.tsv")) == said(links)


def test_a_row_about_other_terms_gets_a_warning_with_its_line(reviewed, caplog):
    reviewed("ja:地図 skos:exactMatch en:Mapp")
    assert "reviewed.tsv:5: skipped" in caplog.text


def test_a_row_that_cannot_be_understood_refuses_the_file(reviewed):
    with pytest.raises(InputError, match=r"reviewed\.tsv:5: predicate_id must be"):
        reviewed("ja:地図 skos:exactMach en:Book")


@pytest.mark.parametrize(
    ("predicate", "relation"),
    [("relatedMatch", "related"), ("closeMatch", "close"), ("broadMatch", "<")],
)
def test_an_inexact_match_is_kept_and_never_made_exact(
    predicate, relation, written, said, tmp_path
):
    concept = ':film a skos:Concept ; skos:prefLabel "film" .'
    stated = align(*written(f"{concept} :film skos:{predicate} <urn:b:film> .", concept))
    assert said(stated) == {f"film {relation} film"}
    stated.write(file := tmp_path / "links.tsv")
    reviewed = align(*written(concept, concept), mappings=file)
    assert [link.axiom for link in reviewed] == [link.axiom for link in stated]
    assert reviewed[0].axiom[1].value.endswith(predicate)


def test_a_related_term_may_still_have_an_equivalent(written, said):
    ours = ":film a skos:Concept ; skos:relatedMatch <urn:b:camera> ."
    theirs = ":film a skos:Concept . :camera a skos:Concept ."
    assert said(align(*written(ours, theirs))) == {"film = film", "film related camera"}


def test_a_class_cannot_be_made_equal_to_a_property(reviewed, library_links):
    name = next(x for x in library_links.target.entities if x.is_property).iri
    with pytest.raises(InputError, match=r"reviewed\.tsv:5: “地図” is a class and .* a property"):
        reviewed(f"ja:地図 skos:exactMatch {name}")
