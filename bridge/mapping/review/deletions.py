"""Knowing which guessed rows a person has deleted, so that they are not guessed again.

A file's header has a checksum of each guess that was ever written to it. It tells nothing of a row
that has gone, but it knows the label, the scope and the term when it meets them again.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from ...extract.rdf.names import local_name
from ...extract.rdf.terms import PWN30
from ..decided import NO_TERM, Decision
from ..model import Role
from .scopes import alternatives

_MARK = " # kakehashi_guesses "
"""Begins a line of checksums, which YAML takes for a comment."""
_LABEL, _SCOPE, _TERM = 8, 4, 4
"""The digits that each part has in a checksum."""


def checksums(name: str, role: Role, scope: str, iri: str) -> set[str]:
    """Those of one row. To delete a row that found no term is to ask for a new guess."""
    label = _label(name, role, is_sense=iri.startswith(PWN30))
    scopes = () if iri == NO_TERM else alternatives(scope)
    return {label + _digits(local_name(each), _SCOPE) + _digits(iri, _TERM) for each in scopes}


def checksums_of(decisions: Iterable[Decision]) -> set[str]:
    return {each for d in decisions for each in checksums(d.name, d.role, d.scope, d.iri)}


def is_list(line: str) -> bool:
    return line.lstrip().startswith(_MARK.lstrip())


def listed_in(metadata: Sequence[str]) -> set[str]:
    return {each for line in metadata if is_list(line) for each in line.split()[2:]}


def as_lines(listed: Iterable[str]) -> list[str]:
    return [_MARK + line for line in wrap(" ".join(sorted(listed)), 1_000)]


class DeletedGuesses:
    """The checksums whose rows have gone."""

    def __init__(self, gone: Iterable[str] = ()) -> None:
        self.gone = set(gone)
        self._by_label: dict[str, list[str]] = defaultdict(list)
        for each in self.gone:
            self._by_label[each[:_LABEL]].append(each[_LABEL:])

    def has(self, name: str, role: Role, *, is_sense: bool = False) -> bool:
        """Whether a label has lost a row in any scope."""
        return bool(self.gone) and _label(name, role, is_sense=is_sense) in self._by_label

    def scopes(
        self, name: str, role: Role, scopes: Iterable[str], kept: Iterable[str], *, is_sense: bool
    ) -> Iterator[str]:
        """Those of the scopes in which a label has lost another term than the `kept` ones."""
        others = {_digits(iri, _TERM) for iri in kept}
        rests = self._by_label.get(_label(name, role, is_sense=is_sense), ())
        lost = {each[:_SCOPE] for each in rests if each[_SCOPE:] not in others}
        return (scope for scope in scopes if _digits(local_name(scope), _SCOPE) in lost)


def _label(name: str, role: Role, *, is_sense: bool) -> str:
    return _digits(f"{name} {role} {is_sense}", _LABEL)


def _digits(text: str, count: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:count]
