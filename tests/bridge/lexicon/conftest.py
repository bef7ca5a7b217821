"""A miniature set of sources, and the lexicon that is built from them once a run."""

from collections import defaultdict

import pytest

from kakehashi.lexicon import Lexicon
from kakehashi.lexicon.building import Sources, build

LEXNAMES = ["noun.Tops", "noun.person", "noun.artifact", "noun.act", "verb.creation"]
# name: part of speech, lexicographer file, lemmas, pointers, definition
SYNSETS = {
    "entity": ("n", 0, "entity", [], "anything at all"),
    "person": ("n", 1, "person", [("@", "entity")], "one of us"),
    "writer": ("n", 1, "writer author", [("@", "person")], "someone who makes books"),
    "cause": ("n", 0, "generator author", [("@", "entity")], "whatever starts a thing"),
    "bird": ("n", 0, "crane", [("@", "entity")], "a tall wading bird"),
    "hoist": ("n", 2, "crane", [("@", "entity")], "a machine for lifting loads"),
    "issue": ("n", 3, "publication", [("@", "entity"), ("+", "publish")], "putting in print"),
    "publish": ("v", 4, "publish", [("+", "issue")], "to put in print"),
}
EDICT = """\
　？？？ /EDICT/Created: 2020-01-02/
著者 [ちょしゃ] /(n) author (of a book)/writer/(P)/
鶴 [つる] /(n) crane (tall wading bird)/(P)/
起重機 [きじゅうき] /(n) crane (machine for lifting)/
出版 [しゅっぱん] /(n,vs) publication/(P)/
出板 [しゅっぱん] /(n,vs) publication/
女流 [じょりゅう] /(n) female writer/
ああ /(int) ah/
"""
VOCABULARY = """
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<{0}creator> a rdf:Property ; rdfs:label "Creator"@en ; rdfs:comment "Whoever made it." ;
    rdfs:subPropertyOf <{0}contributor>, <http://example.org/elsewhere> .
"""


def write_wordnet(folder):
    folder.mkdir()
    licence = "  1 WordNet 3.0 Copyright: a miniature for tests\n"
    offsets = dict.fromkeys(SYNSETS, 0)

    def line(name):
        pos, lexname, lemmas, pointers, definition = SYNSETS[name]
        words = " ".join(f"{lemma} 0" for lemma in lemmas.split())
        links = "".join(
            f" {sign} {offsets[to]:08} {SYNSETS[to][0]} {'0101' if sign == '+' else '0000'}"
            for sign, to in pointers
        )
        frames = " 00" if pos == "v" else ""
        start = f"{offsets[name]:08} {lexname:02} {pos} {len(lemmas.split()):02} {words}"
        return f"{start} {len(pointers):03}{links}{frames} | {definition}\n"

    for pos in "nv":
        size = len(licence)
        for name in (name for name in SYNSETS if SYNSETS[name][0] == pos):
            offsets[name], size = size, size + len(line(name))
    for file, pos in {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}.items():
        names = [name for name in SYNSETS if SYNSETS[name][0] == pos]
        index = defaultdict(list)
        for name in names:
            for lemma in SYNSETS[name][2].split():
                index[lemma].append(f"{offsets[name]:08}")
        rows = (
            f"{w} {pos} {len(o)} 0 {len(o)} 0 {' '.join(o)}\n" for w, o in sorted(index.items())
        )
        (folder / f"data.{file}").write_bytes((licence + "".join(map(line, names))).encode())
        (folder / f"index.{file}").write_bytes((licence + "".join(rows)).encode())
        (folder / f"{file}.exc").write_text("people person\n" if pos == "n" else "")
    (folder / "lexnames").write_text("".join(f"{n:02}\t{x}\t1\n" for n, x in enumerate(LEXNAMES)))
    (folder / "cntlist.rev").write_text("author%1:01:00:: 1 9\n")
    return offsets


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    offsets = write_wordnet(folder / "wordnet")
    (folder / "edict").write_bytes(EDICT.encode("euc_jp"))
    lemmas = (f"{offsets['writer']:08}-n\tjpn:lemma\t{word}\n" for word in ("著者", "文士"))
    (folder / "jpn.tab").write_text("".join(lemmas), "utf-8")
    (folder / "dc.ttl").write_text(VOCABULARY.format("http://purl.org/dc/terms/"))
    (folder / "schema.ttl").write_text(VOCABULARY.format("http://schema.org/"))
    return Sources(
        edict=folder / "edict",
        wordnet=folder / "wordnet",
        wnja=folder / "jpn.tab",
        dcterms=folder / "dc.ttl",
        schema=folder / "schema.ttl",
    )


@pytest.fixture(scope="session")
def miniature(sources, tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "small.bin"
    build(sources, path)
    return Lexicon.open(path)
