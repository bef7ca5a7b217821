"""Reading the files that `--vocab` names: RDFS and OWL vocabularies, and layouts."""

import hashlib
from functools import lru_cache
from pathlib import Path

from ..extract.errors import InputError
from ..lexicon import Vocabulary
from ..settings import File


def digest_of(name: str) -> bytes | None:
    """None for a URL or a pipe, and for a file that reading will find fault with."""
    try:
        return hashlib.sha256(Path(name).read_bytes()).digest() if Path(name).is_file() else None
    except (OSError, ValueError):
        return None


def read_vocabulary(file: File) -> Vocabulary:
    digest = digest_of(str(file))
    return _parsed(str(file), digest) if digest else _parsed.__wrapped__(str(file), None)


@lru_cache(8)
def _parsed(name: str, version: bytes | None) -> Vocabulary:
    from ..extract.sources.imports import read_ontologies
    from ..layouts.files import read_layout

    if layout := read_layout(name):
        return layout
    vocabulary = Vocabulary.from_triples(name, read_ontologies([name]))
    if not vocabulary.terms:
        raise InputError(
            name,
            "defines no RDFS or OWL properties or classes; for SKOS, use `kakehashi align`",
        )
    return vocabulary
