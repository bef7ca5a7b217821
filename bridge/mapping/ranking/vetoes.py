"""The few reasons not to assert a term, however well it scores. A wrong axiom makes wrong facts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...data import word_list
from ..context.table import TableContext
from ..context.values import VAGUE
from ..labels.analyser import Analyser
from ..labels.phrases import DIRECTIONS, GENERIC
from .candidates import CandidateSet
from .features import COLUMN_FEATURE
from .precedent_votes import TermPath

_NEAR_PRECEDENT = 0.7
_SOME_WORDING = 0.3
_TELLING_KINDS = ("isbn", "issn", "doi", "email", "telephone", "image", "address", "postal code")
"""The kinds of value that say what a column is, whatever its heading."""


class Proposal(NamedTuple):
    """One candidate of one column, once the chances of the rows' classes are known."""

    table: TableContext
    candidates: CandidateSet
    path: TermPath
    cited: int
    """The heading of its nearest precedent."""
    features: Sequence[float]
    """The mean of each over the guesses at the class."""
    analyser: Analyser
    takes: frozenset[str]
    """The coarse kinds of value that the term takes."""

    def feature(self, name: str) -> float:
        return self.features[COLUMN_FEATURE[name]]


class Veto(NamedTuple):
    """A test, what to say when it holds, and whether the term is still related to the label."""

    holds: Callable[[Proposal], object]
    reason: str
    is_related: bool = True


def _wrong_kind_of_value(proposal: Proposal) -> object:
    found = proposal.candidates
    if proposal.feature("is_name") and found.form.key not in word_list("name-words"):
        return found.column.values.sort in ("number", "date")
    # People write "none" or "ask at the desk" under 定員 and 料金, and mean them no less.
    is_in_words = found.column.values.kind in VAGUE and "number" in proposal.takes
    if is_in_words and proposal.feature("exact_share") >= _NEAR_PRECEDENT:
        return False
    return proposal.feature("values_defy_range") > 0.5 and proposal.feature("values_usual") < -0.2


def _only_a_part(proposal: Proposal) -> bool:
    """没月 is part of a date. 没日 is a date on its own, and only the day beside 没月."""
    if len(proposal.candidates.label.parts) < 2 or "date" not in proposal.path.iri.lower():
        return False
    *stem, last = proposal.candidates.label.parts
    start = proposal.candidates.form.key[:1]
    forms = (form for form in proposal.table.forms if start in form.key)
    others = (proposal.analyser.analyse(form.text).parts for form in forms)
    beside_month = (parts[-1].word == "month" for parts in others if [*parts[:-1]] == stem)
    if proposal.candidates.column.values.kind == "date" or stem[-1].word == "year":
        return False
    return last.word == "month" or (last.word in ("day", "date") and any(beside_month))


def _only_broader(proposal: Proposal) -> object:
    match = proposal.candidates.matches.get(proposal.path.iri)
    unsaid = match.unsaid - DIRECTIONS - GENERIC.keys() if match else ()
    implied = (
        proposal.feature("unsaid_word_is_class") + proposal.feature("unsaid_word_in_caption") > 0.5
    )
    has_meant_it = (
        max(proposal.feature("nearest"), proposal.feature("front_share")) >= _NEAR_PRECEDENT
    )
    return unsaid and not implied and not has_meant_it


def _for_other_things(proposal: Proposal) -> object:
    return proposal.feature("domain_differs") > 0.7 and proposal.feature("used_in_class") < 0.1


def _repeated_names(proposal: Proposal) -> object:
    repeats = proposal.candidates.column.values.repeats
    return proposal.feature("is_name") and repeats and proposal.feature("exact_share") < 0.5


def _by_values_alone(proposal: Proposal) -> object:
    found = proposal.candidates
    worded = max(map(proposal.feature, ("nearest", "tail_share", "front_share", "anchored_sense")))
    is_plain = found.column.values.kind in _TELLING_KINDS or proposal.feature("is_name")
    return worded < _SOME_WORDING and proposal.path.iri not in found.matches and not is_plain


VETOES = (
    Veto(_by_values_alone, "nothing in the heading says so", is_related=False),
    Veto(_wrong_kind_of_value, "its values look like {values}"),
    Veto(_only_a_part, "it is only part of a date"),
    Veto(_for_other_things, "the term is for another kind of thing", is_related=False),
    Veto(_only_broader, "the label is broader than the term"),
    Veto(_repeated_names, "its values repeat, so they do not name the rows"),
)


def veto_of(proposal: Proposal) -> Veto | None:
    return next((veto for veto in VETOES if veto.holds(proposal)), None)
