"""People's decisions on mappings, which overrule the mapper's own."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ...extract.errors import InputError
from ...extract.rdf.names import local_name
from ...extract.rdf.terms import DCTERMS, PWN30, SCHEMA
from ...lexicon import Lexicon
from ...lexicon.vocabulary import split_iri
from ..decided import Decision, Verdict
from ..hierarchy import Hierarchy
from ..model import Question, Reading, Role, term_name

log = logging.getLogger("kakehashi")


class Review:
    """The decisions of some mapping files, and which of them wins for a label."""

    def __init__(self, decisions: Iterable[Decision], lexicon: Lexicon, terms: Hierarchy) -> None:
        self._lexicon = lexicon
        self._terms = terms
        self._decisions: dict[tuple[str, Role], list[Decision]] = defaultdict(list)
        self._warned: set[Decision] = set()
        for decision in decisions:
            self._reading(decision)  # A misspelt term is refused now, not when its label turns up.
            self._decisions[decision.name, decision.role].append(decision)

    @property
    def decisions(self) -> list[Decision]:
        return [each for about in self._decisions.values() for each in about]

    def about(self, label: str, role: Role) -> list[Decision]:
        return self._decisions.get((local_name(label), role), []) if self._decisions else []

    def verdict(self, question: Question, rows: str) -> Verdict:
        """The closest scope decides: caption, kind of row, then none. Between equals, rejection."""
        decisions = self.about(question.label, question.role)
        if not decisions:
            return Verdict()
        closeness = {each: _closeness(each, question, rows) for each in decisions}
        found = sorted(
            filter(closeness.get, decisions), key=lambda d: (closeness[d], d.link == "none")
        )
        final = list({each.iri: each for each in found}.values())
        rejected = [each for each in final if each.link == "none"]

        def accepted(*, synsets: bool) -> list[Decision]:
            rows = [d for d in final if d.link != "none" and d.iri.startswith(PWN30) == synsets]
            return [d for d in rows if closeness[d] == max(map(closeness.__getitem__, rows))]

        terms, synsets = accepted(synsets=False), accepted(synsets=True)
        standing = [self._beside(rejected, each) for each in terms if not _is_abstention(each)]
        return Verdict(
            tuple(standing) if terms else None,
            tuple(map(self._reading, synsets)) or None,
            frozenset(each.iri for each in rejected),
            next((d for d in terms if not d.scope and d.link != "relation" and standing), None),
        )

    def warn(self, decision: Decision, message: str) -> None:
        if decision not in self._warned:
            self._warned.add(decision)
            log.warning("%s:%d: %s", decision.file, decision.line, message)

    def _beside(self, rejected: list[Decision], decision: Decision) -> Reading:
        """An accepted term, unless it would bring a rejected one back across a bridge.

        Within one vocabulary, rejecting dcterms:date for dcterms:issued only says "be precise".
        """
        reading = self._reading(decision)
        for other in rejected if reading.asserted else ():
            bridged = split_iri(other.iri)[0] != split_iri(decision.iri)[0]
            if bridged and other.iri in self._terms.above(decision.iri):
                problem = f"{reading.name} implies {term_name(other.iri)}"
                problem += f", which line {other.line} rejects"
                if not decision.manual:
                    self.warn(decision, f"{problem}, so it is only related")
                    return replace(reading, link="relation")
                self.warn(decision, f"{problem}; reject both to be rid of it")
        return reading

    def _reading(self, decision: Decision) -> Reading:
        iri, name = decision.iri, term_name(decision.iri)
        if iri.startswith(PWN30):
            try:
                name = ", ".join(self._lexicon.synset(iri.removeprefix(PWN30)).lemmas[:3])
            except KeyError:
                raise InputError(decision.file, f"WordNet has no {name}", decision.line) from None
        elif iri.startswith((DCTERMS, SCHEMA)) and not self._terms.definition(iri):
            raise InputError(decision.file, f"there is no term {name}", decision.line)
        reason = f"accepted in {decision.file}, line {decision.line}"
        return Reading(iri, name, 1.0, decision.link, (reason,), reviewed=True)


def _closeness(decision: Decision, question: Question, rows: str) -> int:
    scopes = {local_name(scope) for scope in decision.scope.split("|")} - {""}
    if not scopes:
        return 1
    return 3 if local_name(question.context) in scopes else 2 if rows in scopes else 0


def _is_abstention(decision: Decision) -> bool:
    return decision.iri.endswith("/NoTermFound")
