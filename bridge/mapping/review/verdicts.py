"""People's decisions on mappings, which overrule the mapper's own."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, Self

from ...extract.errors import InputError
from ...extract.rdf.names import local_name
from ...extract.rdf.terms import DCTERMS, PWN30, SCHEMA, term_name
from ...lexicon import Lexicon, Vocabulary
from ...lexicon.vocabulary import split_iri
from ...review.judge import CHOSEN_BY
from ...settings import File
from ..decided import NO_TERM, DecidedReading, Decision, Verdict
from ..documents import MappedDocument
from ..hierarchy import Hierarchy
from ..model import Question, Reading, Role
from .columns import BELOW
from .deletions import DeletedGuesses, checksums, checksums_of, listed_in
from .scopes import KINDS, alternatives, closeness, scopes_for
from .uses import LabelUse, label_uses

if TYPE_CHECKING:
    from ...review.mapping_file import MappingFile

log = logging.getLogger("kakehashi")

_CHECKED = {DCTERMS: "dc", SCHEMA: "schema"}
_AUTHORITY = {"tool": 0, "model": 1, "person": 2}


class Review:
    """The decisions of some mapping files, and which of them wins for a label."""

    def __init__(self, decisions: Iterable[Decision], lexicon: Lexicon, terms: Hierarchy) -> None:
        self.files: Sequence[MappingFile] = ()
        self.deleted = DeletedGuesses()
        self._fields: dict[str, str] = {}
        self.is_all = False
        """Whether a label gets nothing but what the files say."""
        self.has_judge = False
        """Whether a judge is asked in this run, or was in one that wrote the files."""
        self.namespace: str = SCHEMA
        """The vocabulary that a row names when it says that no term was found."""
        self.licence = lexicon.licence
        self._lexicon = lexicon
        self._terms = terms
        self._decisions: dict[tuple[str, Role], list[Decision]] = defaultdict(list)
        self._warned: set[tuple[Decision, str]] = set()
        for decision in decisions:
            self._reading(decision)  # A misspelt term is refused now, not when its label turns up.
            self._decisions[decision.name, decision.role].append(decision)
            self.has_judge |= decision.maker == "model"

    @classmethod
    def read(
        cls,
        paths: Sequence[File],
        lexicon: Lexicon,
        terms: Hierarchy,
        vocabularies: Sequence[Vocabulary],
    ) -> Self:
        """The review that these files make, for a mapper with these target vocabularies."""
        review = cls((), lexicon, terms)
        review.namespace = split_iri(next(iter(vocabularies[-1].terms)))[0]
        if not paths:
            return review  # Most runs have no file, and need not wait for YAML to be imported.
        from ...layouts import Layout
        from ...review import mapping_file

        layouts = [each for each in vocabularies if isinstance(each, Layout)]
        review._fields = {field.name: field.iri for each in layouts for field in each.fields}
        return review.of_files(list(map(mapping_file.MappingFile.read, paths)))

    def of_files(self, files: Sequence[MappingFile]) -> Self:
        """The review that other files make for the same mapper."""
        from .decisions import decisions_of

        def role_of(iri: str) -> Role | None:
            return term.role if (term := self._terms.definition(iri)) else None

        read = [(file, decisions_of(file, role_of, self._fields)) for file in files]
        review = type(self)((d for _, each in read for d in each), self._lexicon, self._terms)
        review.files, review.namespace, review.is_all = files, self.namespace, self.is_all
        review._fields = self._fields
        review.deleted = DeletedGuesses(
            gone for file, each in read for gone in listed_in(file.metadata) - checksums_of(each)
        )
        return review

    @property
    def decisions(self) -> list[Decision]:
        return [each for about in self._decisions.values() for each in about]

    def about(self, label: str, role: Role) -> list[Decision]:
        """The rows for a label. One that was deleted counts as finding no term in some table."""
        rows, name = self._rows(label, role), local_name(label)
        if not self.deleted.has(name, role):
            return rows
        return [*rows, Decision(name, label, role, NO_TERM, BELOW[role], "deleted", True, "", 0)]

    def verdict(self, question: Question, rows: str) -> Verdict:
        """A person overrules a model, and a model a guess. Then the closest scope decides, and
        between equals, a rejection."""
        if not (self._decisions or self.deleted.gone or self.is_all):
            return Verdict()
        rank = self._ranks(question, rows)
        rejected, terms, synsets = _standing(rank)
        lost = self._lost_scopes(question, rows, rank, terms, is_sense=False)
        lost_sense = self._lost_scopes(question, rows, rank, synsets, is_sense=True)
        terms, synsets = (
            [d for d in each if rank[d] >= max(scopes.values(), default=0)]
            for each, scopes in ((terms, lost), (synsets, lost_sense))
        )
        standing = tuple(
            self._beside(rejected, each, lost, rank) for each in terms if not each.is_abstention
        )
        is_closed = self.is_all or bool(lost)
        return Verdict(
            standing if terms or is_closed else None,
            tuple(map(self._reading, synsets)) if synsets or lost_sense or self.is_all else None,
            frozenset(each.iri for each in rejected),
            next((d for d in terms if standing and _is_blanket(d)), None),
            "person" if is_closed else max(terms, key=_authority).maker if terms else "",
            next((d.model for d in terms if d.model), ""),
        )

    def claims(self, question: Question, rows: str) -> tuple[Decision, ...]:
        if not self._rows(question.label, question.role):
            return ()
        _, terms, _ = _standing(self._ranks(question, rows))
        return tuple(each for each in terms if each.is_claim)

    def may_withhold(self, label: str, role: Role, iri: str) -> bool:
        """Whether a person or a judge may deny a label this term or synset in some table.

        An axiom on the word itself would reach that table too, once the graphs are merged.
        """
        is_sense = iri.startswith(PWN30)
        # A rejection for any heading also holds for the class of its column, which may be this.
        if not is_sense and not self._rejected.isdisjoint(self._terms.above(iri)):
            return True
        scoped: dict[str, list[Decision]] = defaultdict(list)
        for each in self._rows(label, role):
            scoped[each.scope].append(each)
        is_open = self.is_all or (self.has_judge and not is_sense)
        for scope, rows in scoped.items():
            rejected, terms, synsets = _standing(dict.fromkeys(rows, 1))
            accepted = synsets if is_sense else terms
            giving = [d for d in accepted if d.iri == iri and not d.via]
            giving = [d for d in giving if is_sense or d.link != "relation"]
            is_decided = self.is_all or any(each.maker != "tool" for each in accepted)
            if any(d.iri == iri for d in rejected) or (accepted and is_decided and not giving):
                return True
            if not scope and any(self.is_all or each.manual for each in giving):
                is_open = False
        return is_open or self.deleted.has(local_name(label), role, is_sense=is_sense)

    @cached_property
    def _rejected(self) -> set[str]:
        return {each.iri for each in self.decisions if each.link == "none"}

    def _rows(self, label: str, role: Role) -> list[Decision]:
        return self._decisions.get((local_name(label), role), []) if self._decisions else []

    def _ranks(self, question: Question, rows: str) -> dict[Decision, int]:
        """The rows that bear on a label, each with the closeness of its scope."""
        about = self._rows(question.label, question.role)
        return {each: n for each in about if (n := closeness(each.scope, question, rows))}

    def _lost_scopes(
        self,
        question: Question,
        rows: str,
        rank: dict[Decision, int],
        standing: Sequence[Decision],
        *,
        is_sense: bool,
    ) -> dict[str, int]:
        """Where a guess was deleted, unless a person's row or a closer one has taken its place."""
        name, role = local_name(question.label), question.role
        if not self.deleted.has(name, role, is_sense=is_sense) or any(d.manual for d in standing):
            return {}
        kept, scopes = (each.iri for each in rank), scopes_for(question, rows)
        lost = self.deleted.scopes(name, role, scopes, kept, is_sense=is_sense)
        least = max((rank[each] for each in standing), default=1)
        return {scope: n for scope in lost if (n := closeness(scope, question, rows)) >= least}

    def verdict_on(self, use: LabelUse) -> Verdict:
        return self.verdict(use.mapping.question, use.kinds)

    def bearing_on(self, use: LabelUse) -> list[Decision]:
        """The rows for a label whose scope takes in this use of it."""
        return list(self._ranks(use.mapping.question, use.kinds))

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

    def _why_missed(self, decision: Decision, use: LabelUse) -> str:
        """Nothing, if the row is plainly meant for other tables."""
        scope = decision.scope
        if set(map(local_name, alternatives(scope))).isdisjoint(KINDS):
            is_exported = any(file.name == decision.file and file.is_ours for file in self.files)
            return "" if is_exported else f"“{scope}” is neither a kind of row nor its table's name"
        if decision.manual and not use.kinds and not self.bearing_on(use):
            return f"it is for rows of the kind “{scope}”, and these are of no known kind"
        return ""

    def warn(self, decision: Decision, message: str, about: str = "") -> None:
        """Warn once of a row, and once more for each other label that it is `about`."""
        if (decision, about) not in self._warned:
            self._warned.add((decision, about))
            log.warning("%s:%d: %s", decision.file, decision.line, message)

    def _beside(
        self,
        rejected: list[Decision],
        decision: Decision,
        lost: Iterable[str],
        bearing: Iterable[Decision],
    ) -> Reading:
        """An accepted term, unless it would bring a rejected or deleted one back across a bridge.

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
        kept = {each.iri for each in bearing}
        for iri in self._terms.above(decision.iri) if lost and reading.asserted else ():
            sums = checksums(decision.name, decision.role, "|".join(lost), iri)
            bridged = split_iri(iri)[0] != split_iri(decision.iri)[0]
            if bridged and iri not in kept and not sums.isdisjoint(self.deleted.gone):
                problem = f"{reading.name} implies {term_name(iri)}, whose row was deleted"
                self.warn(decision, f"{problem}, so it is only related")
                return replace(reading, link="relation")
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
        if decision.model:
            verb = f"{CHOSEN_BY}{decision.model}, and kept"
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


def _standing(rank: dict[Decision, int]) -> tuple[list[Decision], list[Decision], list[Decision]]:
    """The rejections, the terms and the senses that no other of a label's rows overrules."""
    found = sorted(rank, key=lambda d: (_authority(d), rank[d], d.link == "none"))
    final = list({each.iri: each for each in found}.values())

    def accepted(*, synsets: bool) -> list[Decision]:
        rows = [d for d in final if d.link != "none" and d.is_sense == synsets]
        if not rows:
            return []
        best = max(rows, key=lambda d: (_authority(d), rank[d]))
        peers = [d for d in rows if rank[d] == rank[best]]
        firsts = [d for d in peers if d.maker == best.maker]
        # A row that was edited leaves the guess for the other vocabulary as it was.
        homes = {split_iri(d.iri)[0] for d in firsts if d.link != "relation"}
        is_open = not any(d.is_abstention for d in firsts)
        others = (d for d in peers if is_open and split_iri(d.iri)[0] not in homes)
        kept = {*firsts, *(d for d in others if d.maker == "tool")}
        return [d for d in peers if d in kept]

    terms, synsets = accepted(synsets=False), accepted(synsets=True)
    # A sense that was guessed for other tables is not pinned on one that has rows of its own.
    own = max((rank[d] for d in terms if d.is_as_guessed), default=0)
    synsets = [d for d in synsets if rank[d] >= own or not d.is_as_guessed]
    return [each for each in final if each.link == "none"], terms, synsets


def _authority(decision: Decision) -> int:
    return _AUTHORITY[decision.maker]


def _is_blanket(decision: Decision) -> bool:
    is_assertion = decision.link != "relation" and not decision.is_abstention
    return is_assertion and not decision.scope and not decision.is_as_guessed
