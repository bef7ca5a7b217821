import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi import InputError
from kakehashi.lexicon import Lexicon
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
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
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


def test_one_command_updates_edict_and_keeps_the_rest(cli, miniature, tmp_path, monkeypatch):
    monkeypatch.setenv("KAKEHASHI_LEXICON", str(miniature.path))

    def updated(text):
        (tmp_path / "edict2.gz").write_bytes(gzip.compress(text.encode("euc_jp")))
        cli("lexicon", "build", "--edict", tmp_path / "edict2.gz", "-o", tmp_path / "new.bin")
        return Lexicon(tmp_path / "new.bin")

    assert updated(EDICT2).version == miniature.version
    newer = updated(EDICT2.replace("2020", "2026") + "筆者 [ひっしゃ] /(n) writer/EntL6/\n")
    assert first_lemmas(newer, "筆者").lemmas == ["writer", "author"]
    assert newer.entry("鶴") == miniature.entry("鶴")
    assert (miniature.licence[-4:], newer.licence[-4:]) == ("3.0/", "4.0/")
    assert "3.0" not in newer.header["sources"]["edict"]["licence"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "眼鏡 [めがね(P);がんきょう] /(n) (1) (uk) glasses"
            "/(n) (2) (めがね, メガネ only) (uk) insight/(P)/EntL1572640X/",
            ["眼鏡 めがね common: uk glasses; uk insight", "眼鏡 がんきょう: uk glasses"],
        ),
        (
            "本(P);元 [もと(P)] /(n) (1) (See 元・もと・1,何(なに)) origin"
            "/(n) (2) (元 only) {comp} source/(P)/",
            ["本 もと common: origin", "元 もと: origin; comp source"],
        ),
        (
            "甲(ateji);乙(rK) [こう(甲;乙);おつ(乙)(ok)] "
            "/(n,adj-no) (ant: 丙) (arch) rank (in a list)/EntL1/",
            ["甲 こう: arch rank", "乙 こう irregular: arch rank", "乙 おつ irregular: arch rank"],
        ),
        (
            "アルバイト(P);バイト(sk) /(n,vs,vi) part-time job (ger: Arbeit)/(P)/EntL1019420X/",
            ["アルバイト  common: part-time job", "バイト  irregular: part-time job"],
        ),
        ("ＣＤ [シーディー] /(n) {comp;music} CD/EntL2/", ["CD シーディー: comp music CD"]),
        ("４° [しど] /EntL3/\nあ /(n) a/", ["あ : a"]),
    ],
)
def test_edict2s_forms_marks_and_restrictions_are_read(tmp_path, line, expected):
    (tmp_path / "edict2").write_bytes(line.encode("euc_jp"))

    def shown(word):
        marks = " common" * word.common + " irregular" * word.irregular
        senses = (" ".join([*sorted(each.tags), *each.glosses]) for each in word.meanings)
        return f"{word.text} {word.reading}{marks}: {'; '.join(senses)}"

    assert list(map(shown, read_edict(tmp_path / "edict2")[1])) == expected
