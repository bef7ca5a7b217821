"""Turtle and TriG, and their plain subsets N-Triples and N-Quads, a block at a time."""

import re
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from ..extract.rdf.terms import TYPE, XSD
from .numbered import NumberedTriples

_TYPE = str(TYPE)
# Fewer characters than Turtle allows in a local name, and none that needs an escape. The class is
# written by what it lacks, which compiles far faster.
_NAME_CHARACTER = (
    r"[^\0-,/:-@\[-^`{-\xbf\xd7\xf7\u0300-\u03ff\u2000-\u3004\u3006-\u3040\ue000-\U0010ffff]"
)
_BARE = re.compile(
    rf'"(0|-?[1-9][0-9]*)"\^\^<{XSD}integer>|"(true|false)"\^\^<{XSD}boolean>'
    rf'|"(-?(?:0|[1-9][0-9]*)\.[0-9]+)"\^\^<{XSD}decimal>'
)


def lines(triples: NumberedTriples, graph: str = "") -> Iterator[bytes]:
    """N-Triples or, given a graph's term, N-Quads."""
    terms = _table([f"{text} " for text in triples.texts])
    end = f"{graph} .\n".lstrip().encode()
    for s, p, o in triples.blocks():
        pieces = [end] * (4 * len(s))
        pieces[0::4], pieces[1::4], pieces[2::4] = (terms[each].tolist() for each in (s, p, o))
        yield b"".join(pieces)


class Turtle:
    """Writes statements with some prefixes."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefix_of = {str(namespace): prefix for prefix, namespace in prefixes.items()}
        namespaces = "|".join(map(re.escape, self._prefix_of)) or "(?!)"
        # rdflib cannot read a prefixed name that ends in a full stop.
        self._named = re.compile(f"<({namespaces})(?![-.])({_NAME_CHARACTER}+)(?<![.])>")

    def header(self) -> bytes:
        declared = (f"@prefix {prefix}: <{iri}> .\n" for iri, prefix in self._prefix_of.items())
        return "".join(sorted(declared)).encode()

    def needed_by(self, parts: Iterable[NumberedTriples]) -> dict[str, str]:
        """Those of the prefixes that the triples would be written with."""
        namespaces = set()
        for triples in parts:
            used = triples.used()
            for place in np.flatnonzero(used).tolist():
                text = triples.texts[place]
                if text == _TYPE and place not in triples.subjects and place not in triples.objects:
                    continue
                if text[-1] == ">" and (found := self._name_in(text)) and not _BARE.match(text):
                    namespaces.add(found[1])
        return {prefix: iri for iri, prefix in self._prefix_of.items() if iri in namespaces}

    def statements(self, triples: NumberedTriples, graph: str = "") -> Iterator[bytes]:
        """A paragraph for each subject, with an empty line between. A graph's are in braces."""
        indent = b"    " if graph else b""
        texts = triples.texts
        terms = _table([self._short(text) if text[-1] == ">" else text for text in texts])
        verbs = np.empty(len(texts), object)
        later_verbs = verbs.copy()
        for place in np.flatnonzero(np.bincount(triples.predicates)).tolist():
            verbs[place] = b" a " if texts[place] == _TYPE else b" %s " % terms[place]
            later_verbs[place] = b" ;\n   " + indent + verbs[place]

        opening = f"{self._short(graph)} {{\n".encode() + indent if graph else b""
        between = b" .\n\n" + indent
        subject = predicate = -1
        for s, p, o in triples.blocks():
            new_subject = np.diff(s, prepend=subject) != 0
            leads = later_verbs[p]
            leads[np.diff(p, prepend=predicate) == 0] = b" , "
            leads[new_subject] = _table([between.decode()]) + terms[s[new_subject]]
            leads[new_subject] += verbs[p[new_subject]]
            if subject < 0:
                leads[0] = opening + leads[0][len(between) :]
            pieces = [b""] * (2 * len(s))
            pieces[0::2], pieces[1::2] = leads.tolist(), terms[o].tolist()
            subject, predicate = s[-1], p[-1]
            yield b"".join(pieces)
        if len(triples):
            yield b" .\n}\n" if graph else b" .\n"

    def _short(self, text: str) -> str:
        """An IRI or a typed literal, in the shortest form that is safe."""
        if text[0] == '"' and (bare := _BARE.match(text)):
            return bare[bare.lastindex or 0]
        if found := self._name_in(text):
            return f"{text[: found.start()]}{self._prefix_of[found[1]]}:{found[2]}"
        return text

    def _name_in(self, text: str) -> re.Match[str] | None:
        return self._named.fullmatch(text, text.rfind("<"))


def _table(texts: list[str]) -> NDArray[np.object_]:
    return np.fromiter(map(str.encode, texts), object, len(texts))
