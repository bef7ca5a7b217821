"""From source files to one lexicon file. The same sources give the same bytes."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from ...data import knowledge
from ...extract.errors import InputError
from ...extract.rdf.terms import DC, DCTERMS, SCHEMA
from ...extract.sources.rdf_files import stream_rdf
from ...output.files import replacing
from .. import container
from ..credits import credit
from ..lookup import Lexicon
from ..record_table import compile_table
from ..vocabulary import Vocabulary
from .compiled_wordnets import entries_of, wnja_of, wordnet_of
from .edict import read_edict
from .entries import by_reading, compile_entries, gather
from .wordnet import read_wnja, read_wordnet


@dataclass(frozen=True, kw_only=True)
class Sources:
    """The files that a lexicon is built from. The lexicon in use stands in for those not given.

    Only with `wordnet` and without `wnja` is the Japanese WordNet left out.
    """

    edict: Path
    wordnet: Path | None = None
    """The folder of WordNet 3.0's database files."""
    wnja: Path | None = None
    dcterms: Path | None = None
    schema: Path | None = None


def build(sources: Sources, output: str | os.PathLike[str]) -> None:
    """Compile the sources into `output`, which is replaced only by a complete lexicon."""
    base = Lexicon.open
    with replacing(output) as stream:
        date, headwords = read_edict(sources.edict)
        dc = _vocabulary("dc", sources.dcterms, DCTERMS, DC) or base().vocabulary("dc")
        schema = _vocabulary("schema", sources.schema, SCHEMA) or base().vocabulary("schema")
        if sources.wordnet:
            wordnet, earlier = read_wordnet(sources.wordnet), {}
        else:
            wordnet, earlier = wordnet_of(base()), entries_of(base())
        wnja = read_wnja(sources.wnja, wordnet) if sources.wnja else wnja_of(earlier)
        lines = gather(headwords)
        entries = compile_entries(lines, wordnet, wnja, knowledge("weights")["links"], earlier)
        definitions = {key: [wordnet.definition(key)] for key in wordnet.definitions}
        sections = {
            **compile_table("synsets", {key: each[1:] for key, each in wordnet.synsets.items()}),
            **compile_table("definitions", definitions),
            **compile_table("english", wordnet.words),
            **compile_table("japanese", entries),
            **compile_table("readings", by_reading(lines)),
            "dc": dc.to_json(),
            "schema": schema.to_json(),
        }
        described = {
            "edict": (date, f"{len(lines):,} headwords"),
            "wordnet": ("3.0", f"{len(wordnet.synsets):,} synsets, {len(wordnet.words):,} words"),
            "wnja": (_digest(json.dumps(sorted(wnja.items())).encode()), f"{len(wnja):,} nouns"),
            "dc": (_digest(sections["dc"]), f"{len(dc.terms):,} terms"),
            "schema": (_digest(sections["schema"]), f"{len(schema.terms):,} terms"),
        }
        header = {
            "version": _digest(b"".join(sections.values())),
            "sources": {
                name: {**credit(name, version), "version": version, "contents": contents}
                for name, (version, contents) in described.items()
                if name != "wnja" or wnja
            },
        }
        container.pack(stream, header, sections)


def _vocabulary(name: str, path: Path | None, own: str, *parents: str) -> Vocabulary | None:
    """The terms in the namespace `own`, with their links to each other and to `parents`."""
    if path is None:
        return None
    terms = {
        iri: term._replace(parents=[p for p in term.parents if p.startswith((own, *parents))])
        for iri, term in Vocabulary.from_triples(name, stream_rdf(path)).terms.items()
        if iri.startswith(own)
    }
    if not terms:
        raise InputError(str(path), f"defines no terms in {own}")
    return Vocabulary(name, terms)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
