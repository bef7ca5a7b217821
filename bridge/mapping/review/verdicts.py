"""People's decisions on mappings, which overrule the mapper's own."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING, Self

from ...extract.errors import InputError
from ...extract.rdf.names import local_name
from ...extract.rdf.terms import DCTERMS, PWN30, SCHEMA, term_name
from ...lexicon import Lexicon, Vocabulary
from ...lexicon.vocabulary import split_iri
from ...settings import File
from ..decided import DecidedReading, Decision, Verdict
from ..documents import MappedDocument
from ..hierarchy import Hierarchy
from ..model import Question, Reading, Role
from .scopes import KINDS, alternatives, closeness
from .uses import LabelUse, label_uses

if TYPE_CHECKING:
    from ...review.mapping_file import MappingFile

log = logging.getLogger("kakehashi")

_CHECKED = {DCTERMS: "dc", SCHEMA: "schema"}


class Review:
    """The decisions of some mapping files, and which of them wins for a label."""

    def __init__(self, decisions: Iterable[Decision], lexicon: Lexicon, terms: Hierarchy) -> None:
        self.files: Sequence[MappingFile] = ()
        self.namespace: str = SCHEMA
        """The vocabulary that a row names when it says that no term was found."""
        self.licence = lexicon.licence
        self._lexicon = lexicon
        self._terms = terms
        self._decisions: dict[tuple[str, Role], list[Decision]] = defaultdict(list)
        self._warned: set[Decision] = set()
        for decision in decisions:
            self._reading(decision)  # A misspelt term is refused now, not when its label turns up.
            self._decisions[decision.name, decision.role].append(decision)

    @classmethod
    def read(
        cls,
        paths: Sequence[File],
        lexicon: Lexicon,
        terms: Hierarchy,
        vocabularies: Sequence[Vocabulary],
    ) -> Self:
        """The review that these files make, for a mapper with these target vocabularies."""

        def role_of(iri: str) -> Role | None:
            return term.role if (term := terms.definition(iri)) else None

        files: list[MappingFile] = []
        decisions: list[Decision] = []
        for path in paths:
            # Most runs have no file, and need not wait for YAML to be imported.
            from ...review import mapping_file
            from . import decisions as rows

            files.append(mapping_file.MappingFile.read(path))
            decisions += rows.decisions_of(files[-1], role_of)
        review = cls(decisions, lexicon, terms)
        review.files = files
        review.namespace = split_iri(next(iter(vocabularies[-1].terms)))[0]
        return review

    @property
    def decisions(self) -> list[Decision]:
        return [each for about in self._decisions.values() for each in about]

    def about(self, label: str, role: Role) -> list[Decision]:
        return self._decisions.get((local_name(label), role), []) if self._decisions else []

    def verdict(self, question: Question, rows: str) -> Verdict:
        """The closest scope decides, and between equals, a rejection."""
        decisions = self.about(question.label, question.role)
        if not decisions:
            return Verdict()
        rank = {each: closeness(each.scope, question, rows) for each in decisions}
        found = sorted(filter(rank.get, decisions), key=lambda d: (rank[d], d.link == "none"))
        final = list({each.iri: each for each in found}.values())
        rejected = [each for each in final if each.link == "none"]

        def accepted(*, synsets: bool) -> list[Decision]:
            rows = [d for d in final if d.link != "none" and d.is_sense == synsets]
            return [d for d in rows if rank[d] == max(map(rank.__getitem__, rows))]

        terms, synsets = accepted(synsets=False), accepted(synsets=True)
        # A sense that was guessed for other tables is not pinned on one that has rows of its own.
        own = max((rank[d] for d in terms if d.is_as_guessed), default=0)
        synsets = [d for d in synsets if rank[d] >= own or not d.is_as_guessed]
        standing = [self._beside(rejected, each) for each in terms if not each.is_abstention]
        return Verdict(
            tuple(standing) if terms else None,
            tuple(map(self._reading, synsets)) or None,
            frozenset(each.iri for each in rejected),
            next((d for d in terms if standing and _is_blanket(d)), None),
        )

    def verdict_on(self, use: LabelUse) -> Verdict:
        return self.verdict(use.mapping.question, use.kinds)

    def bearing_on(self, use: LabelUse) -> list[Decision]:
        """The rows for a label whose scope takes in this use of it."""
        question, rows = use.mapping.question, use.kinds
        about = self.about(question.label, question.role)
        return [each for each in about if closeness(each.scope, question, rows)]

    def check(self, document: MappedDocument) -> None:
        """Warn of the rows that did not do to a document what their writer will have meant."""
        uses = label_uses(document) if self._decisions else []
        applied = {each for use in uses for each in self.bearing_on(use)}
        for use in uses:
            missed = (each for each in self._decisions.get(use.name, ()) if each not in applied)
            for each in missed:
                if cause := self._why_missed(each, use):
                    self.warn(each, f"not applied to “{use.mapping.label}”, since {cause}")
                    break
            if use.heading:
                self._check_column(use.heading, use)

    def _why_missed(self, decision: Decision, use: LabelUse) -> str:
        """Nothing, if the row is plainly meant for other tables."""
        scope = decision.scope
        if set(map(local_name, alternatives(scope))).isdisjoint(KINDS):
            is_exported = any(file.name == decision.file and file.is_ours for file in self.files)
            return "" if is_exported else f"“{scope}” is neither a kind of row nor its table's name"
        if decision.manual and not use.kinds and not self.bearing_on(use):
            return f"it is for rows of the kind “{scope}”, and these are of no known kind"
        return ""

    def _check_column(self, heading: LabelUse, twin: LabelUse) -> None:
        given = {iri for r in twin.mapping.terms if r.asserted for iri in self._terms.above(r.iri)}
        is_meant = any(each.manual for each in self.bearing_on(twin))
        for each in self.bearing_on(heading):
            if each.link == "none" and each.iri in given and not is_meant:
                cause = f"the column also has the class “{twin.mapping.label}”"
                self.warn(
                    each, f"{cause}, which still gives {term_name(each.iri)}: reject that too"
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
        else:
            self._check_term(iri, decision)
        if decision.via:
            self._check_term(decision.via, decision)
        verb = "accepted" if decision.manual else "kept as it was guessed"
        return DecidedReading(
            iri,
            name,
            decision.confidence,
            decision.link,
            (f"{verb} in {decision.file}, line {decision.line}",),
            reviewed=True,
            via=decision.via,
            decision=decision,
        )

    def _check_term(self, iri: str, decision: Decision) -> None:
        for namespace, vocabulary in _CHECKED.items():
            if iri.startswith(namespace) and not self._terms.definition(iri):
                names = map(term_name, self._lexicon.vocabulary(vocabulary).terms)
                near = get_close_matches(term_name(iri), list(names), 1, 0.85)
                hint = f": did you mean {near[0]}?" if near else ""
                cause = f"there is no term {term_name(iri)}{hint}"
                raise InputError(decision.file, cause, decision.line)


def _is_blanket(decision: Decision) -> bool:
    is_assertion = decision.link != "relation" and not decision.is_abstention
    return is_assertion and not decision.scope and not decision.is_as_guessed
