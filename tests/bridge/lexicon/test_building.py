import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi import InputError
from kakehashi.lexicon.building import build
from kakehashi.lexicon.building.edict import read_edict

EDICT2 = """\
　？？？ /EDICT2/Created: 2020-01-02/
著者 [ちょしゃ] /(n) author (of a book)/writer/(P)/EntL1X/
鶴 [つる] /(n) (See 丹頂) crane (tall wading bird)/(P)/EntL2/
起重機 [きじゅうき] /(n) crane (machine for lifting)/EntL3/
出版(P);出板 [しゅっぱん] /(n,vs) publication/(P)/EntL4/
女流 [じょりゅう] /(n) female writer/EntL5/
"""


def first_lemmas(lexicon, word):
    return lexicon.synset(lexicon.entry(word).links[0].synset)


def test_glosses_that_agree_choose_their_shared_sense(miniature):
    assert first_lemmas(miniature, "著者").lemmas == ["writer", "author"]


def test_a_note_tells_the_senses_of_one_gloss_apart(miniature):
    assert first_lemmas(miniature, "鶴").category == "Tops"
    assert first_lemmas(miniature, "起重機").category == "artifact"


def test_each_link_says_where_it_came_from(miniature):
    sources = {
        word: miniature.entry(word).links[0].source for word in ("著者", "鶴", "女流", "文士")
    }
    assert sources == {"著者": "both", "鶴": "gloss", "女流": "gloss head", "文士": "wnja"}


def test_readings_variants_and_derivations_are_kept(miniature):
    assert miniature.entry("出版").readings == ["しゅっぱん"]
    assert miniature.entry("出版").variants == ["出板"]
    assert miniature.spellings("ちょしゃ") == ["著者"]
    assert miniature.word("publish").relatives == ["publication"]
    assert miniature.lemmas("people", "n") == ["person"]
    assert miniature.entry("ああ") is None


def test_a_vocabulary_keeps_keywords_and_only_its_own_parents(miniature):
    [term] = miniature.vocabulary("schema").terms.values()
    assert term.iri == "https://schema.org/creator"
    assert term.parents == ["https://schema.org/contributor"]
    assert term.keywords == ["made", "whoever"]


@pytest.mark.parametrize("encoding", ["euc_jp", "utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_edict2_in_any_encoding_gives_the_same_bytes(
    miniature, sources, tmp_path, encoding, line_end
):
    (tmp_path / "edict2").write_bytes(EDICT2.replace("\n", line_end).encode(encoding))
    build(replace(sources, edict=tmp_path / "edict2"), tmp_path / "again.bin")
    assert (tmp_path / "again.bin").read_bytes() == miniature.path.read_bytes()


def test_a_reading_can_belong_to_one_spelling(tmp_path):
    (tmp_path / "edict").write_text("甲;乙 [こう(甲);おつ(乙)] /(n) rank/\n", "utf-8")
    pairs = [(line.text, line.reading) for line in read_edict(tmp_path / "edict")[1]]
    assert pairs == [("甲", "こう"), ("乙", "おつ")]


@given(
    st.lists(
        st.lists(st.from_regex("[a-z]{2,6}( [a-z]{2,6})?", fullmatch=True), min_size=1), min_size=1
    )
)
def test_numbered_senses_come_back_with_their_glosses(tmp_path_factory, senses):
    body = "/".join(
        f"(n) ({n}) (uk) {' (a (b) c)/'.join(each)}" for n, each in enumerate(senses, 1)
    )
    path = tmp_path_factory.getbasetemp() / "senses"
    path.write_text(f"語 [ご] /{body}/(P)/\n", "utf-8")
    assert [meaning.glosses for meaning in read_edict(path)[1][0].meanings] == senses


@pytest.mark.parametrize(
    ("source", "data", "cause"),
    [
        (
            "edict",
            "著者 [ちょしゃ] /(n) author/\nno slash here\n".encode(),
            ":2: not an EDICT line",
        ),
        ("edict", b"\x1f\x8b\x08", "compressed"),
        ("edict", b"", "no entries"),
        ("wnja", b"99999999-n\tjpn:lemma\tx\n", ":1: WordNet 3.0 has no synset"),
        ("schema", b"<http://a.example/s> <http://a.example/p> 1 .", "defines no terms"),
    ],
)
def test_a_bad_source_is_named_and_the_old_lexicon_stays(sources, tmp_path, source, data, cause):
    (tmp_path / "bad.ttl").write_bytes(data)
    (tmp_path / "old.bin").write_text("old")
    with pytest.raises(InputError, match=f"bad.ttl.*{cause}"):
        build(replace(sources, **{source: tmp_path / "bad.ttl"}), tmp_path / "old.bin")
    assert (tmp_path / "old.bin").read_text() == "old"


def test_the_command_builds_a_lexicon_that_an_option_or_a_variable_selects(
    cli, sources, tmp_path, monkeypatch
):
    named = [part for key, path in vars(sources).items() for part in (f"--{key}", path)]
    assert cli("lexicon", "build", *named, "-o", tmp_path / "mine.bin").exit_code == 0
    mapped = cli("map", "鶴", "--lexicon", tmp_path / "mine.bin", "-f", "jsonl")
    assert json.loads(mapped.stdout)["synsets"][0]["iri"].endswith("-n")
    monkeypatch.setenv("KAKEHASHI_LEXICON", str(tmp_path / "mine.bin"))
    assert "EDICT 2020-01-02: 6 headwords" in cli("lexicon", "info").stdout
