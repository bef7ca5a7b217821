"""N-Triples and Turtle straight from a listing. Each term is formatted once, not once a triple."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ..extract.rdf.terms import PREFIXES
from .listing import Listing
from .model import A

_PREFIX_OF = {str(namespace): prefix for prefix, namespace in PREFIXES.items()}
# Fewer characters than Turtle allows in a local name, and none that needs an escape.
_LETTER = "0-9A-Z_a-z\u3005\u3041-\ud7ff"
_NAMED = f"<({'|'.join(map(re.escape, _PREFIX_OF))})(?![-.])([-.{_LETTER}]+)(?<![.])>"


def ntriples(listing: Listing) -> Iterator[bytes]:
    """The document, a block at a time."""
    terms = _table(f"{text} " for text in listing.texts)
    for s, p, o in listing.blocks():
        pieces = np.empty((len(s), 4), object)
        pieces[:, 0], pieces[:, 1], pieces[:, 2] = terms[s], terms[p], terms[o]
        pieces[:, 3] = b".\n"
        yield b"".join(pieces.ravel().tolist())


def turtle(listing: Listing) -> Iterator[bytes]:
    """The document, a block at a time."""
    used = np.zeros(len(listing.texts), np.bool_)
    for s, p, o in listing.blocks():
        for column in (s, p[p != A], o):
            used[column] = True
    named = re.compile(_NAMED)
    namespaces: set[str] = set()
    terms = _table(
        f"{_shortened(text, named, namespaces)} " if needed else ""
        for text, needed in zip(listing.texts, used.tolist(), strict=True)
    )
    header = sorted(f"@prefix {_PREFIX_OF[iri]}: <{iri}> .\n" for iri in namespaces)
    yield "".join([*header, "\n" if header else ""]).encode()

    separators = _table([", ", ";\n    ", ".\n\n"])
    subject = predicate = -1
    for s, p, o in listing.blocks():
        new_subject = np.diff(s, prepend=subject) != 0
        new_predicate = new_subject | (np.diff(p, prepend=predicate) != 0)
        pieces = np.full((len(s), 4), b"", object)
        pieces[:, 0] = separators[new_subject.astype(np.int8) + new_predicate]
        if subject < 0:
            pieces[0, 0] = b""
        pieces[new_subject, 1] = terms[s[new_subject]]
        pieces[new_predicate, 2] = terms[p[new_predicate]]
        pieces[new_predicate & (p == A), 2] = b"a "
        pieces[:, 3] = terms[o]
        subject, predicate = s[-1], p[-1]
        yield b"".join(pieces.ravel().tolist())
    if len(listing):
        yield b".\n"


def _shortened(text: str, named: re.Pattern[str], namespaces: set[str]) -> str:
    """The term with a prefix for its IRI or datatype, if one fits. Adds to the namespaces used."""
    start = text.rfind("<") if text.endswith(">") else len(text)
    if not (found := named.fullmatch(text, start)):
        return text
    namespaces.add(found[1])
    return f"{text[:start]}{_PREFIX_OF[found[1]]}:{found[2]}"


def _table(texts: Iterable[str]) -> NDArray[np.object_]:
    return np.fromiter(map(str.encode, texts), object)
