import pytest

from kakehashi import InputError, UsageError
from kakehashi.data import FOLDER
from kakehashi.lexicon import Lexicon, container


def test_the_shipped_lexicon_is_whole_and_small():
    lexicon = Lexicon.open()
    assert sum(1 for _ in lexicon.headwords()) > 240_000
    assert lexicon.named("writer.n.01").id == "10794014-n"
    assert lexicon.named("event.n.01").id in lexicon.ancestors(lexicon.named("concert.n.01").id)
    assert lexicon.name("10794014-n") == "writer.n.01"
    assert sum(path.stat().st_size for path in FOLDER.rglob("*") if path.is_file()) < 40e6


def test_info_credits_every_source(cli):
    shown = cli("lexicon", "info").stdout
    for words in (
        "EDICT 2021-02-03",
        "CC BY-SA 3.0",
        "now CC BY-SA 4.0",
        "Princeton",
        "NICT",
        "Dublin Core",
        "Schema.org",
        "114,038",
    ):
        assert words in shown


def test_an_unknown_synset_name_is_refused():
    with pytest.raises(UsageError, match=r"writer\.n\.99"):
        Lexicon.open().named("writer.n.99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: data[:-900] + b"x" + data[-899:], "damaged"),
        (lambda data: data.replace(b'"format": 1', b'"format": 9'), "newer Kakehashi"),
        (lambda data: b"", "not a lexicon"),
    ],
)
def test_a_spoilt_lexicon_is_refused(miniature, tmp_path, spoil, cause):
    (tmp_path / "bad.bin").write_bytes(spoil(miniature.path.read_bytes()))
    with pytest.raises(InputError, match=f"bad.bin.*{cause}"):
        Lexicon.open(tmp_path / "bad.bin")


def test_a_spoilt_record_is_refused_when_it_is_read(miniature, tmp_path):
    data = miniature.path.read_bytes()
    records = bytes(container.unpack(miniature.path)[1]["english.records"])
    (tmp_path / "bad.bin").write_bytes(data.replace(records, records[::-1]))
    with pytest.raises(InputError, match=r"bad\.bin.*damaged"):
        Lexicon.open(tmp_path / "bad.bin").senses("writer")


def test_a_noun_has_its_definition(miniature):
    assert miniature.definition(miniature.senses("writer")[0]) == "someone who makes books"
    assert miniature.definition("00000003-n") == ""


def test_a_lexicon_from_before_definitions_opens_and_shows_the_shipped_ones(miniature, tmp_path):
    header, sections = container.unpack(miniature.path)
    del header["sections"]
    kept = {name: bytes(data) for name, data in sections.items() if "definitions" not in name}
    with (tmp_path / "old.bin").open("wb") as stream:
        container.pack(stream, header, kept)
    old = Lexicon.open(tmp_path / "old.bin")
    assert old.senses("writer") == miniature.senses("writer")
    assert old.definition("06426111-n") == "the number is used in calling a particular telephone"


def test_the_shipped_lexicon_names_its_release_of_schema_org(cli):
    assert "Schema.org 30.0: " in cli("lexicon", "info").stdout
