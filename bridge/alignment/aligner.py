"""The stages of an alignment, in order."""

import os
from collections import Counter, deque
from collections.abc import Sequence
from itertools import product

from ..extract.errors import InputError, UsageError
from ..extract.options import Options
from ..extract.sources.imports import read_ontologies
from ..extract.sources.loading import Input, load
from ..lexicon import Lexicon
from ..mapping.labels.analyser import Analyser
from ..review.judge import Judge
from ..settings import Settings
from .builtin import BUILTIN, builtin_terminology
from .coherence import Coherence
from .judging import judged
from .matcher import Matcher, Weights
from .model import PREDICATES, READ, Correspondence, Terminology, TermPair
from .result import Correspondences
from .review import LinkDecisions, read_decisions
from .structure import Structure
from .subsumption import Subsumptions
from .terminology import read_terminology

THRESHOLD = 0.4
"""With calibrated scores, F1 is highest where the threshold is about half of it."""
_LOOSE_THRESHOLD = 0.8
"""A wrong broader match misplaces every term below it, so it needs up to twice the score."""
_POSSIBLE = 0.02


def correspondences(
    source: Input, target: Input, threshold: float, settings: Settings, options: Options
) -> Correspondences:
    """The links between two vocabularies whose scores reach the threshold."""
    if not 0 < threshold <= 1:
        raise UsageError(f"the threshold is a chance above 0 and at most 1, not {threshold}")
    analyser = Analyser(Lexicon.open(settings.lexicon), wnja="wnja" not in settings.without)
    if source == "wordnet":
        raise UsageError("wordnet can only be the target")
    judge = Judge.of(settings)
    ours = _terminology(source, options, analyser, None)
    theirs = _terminology(target, options, analyser, ours)
    decisions = read_decisions(settings.mapping_files, ours, theirs)
    matcher = Matcher(ours, theirs, analyser)
    equivalences, runners_up = _equivalences(matcher, decisions, threshold)
    if judge:
        others = {(ours.places[x.source.iri], theirs.places[x.target.iri]): x for x in runners_up}
        candidates = [*others, *matcher.candidates]
        equivalences = judged(judge, ours, theirs, decisions, equivalences, candidates)
        runners_up = [link for pair, link in others.items() if pair not in equivalences]
    # A term that both vocabularies use anchors the others, but needs no link to itself.
    links = [link for link in equivalences.values() if link.source.iri != link.target.iri]
    links += [link for link in decisions.standing.values() if link.relation != "="]
    coherence = Coherence(ours, theirs)
    links, withdrawn = coherence.repaired(links)
    gone = {link.axiom for link in withdrawn}
    standing = {pair: link.score for pair, link in equivalences.items() if link.axiom not in gone}
    subsumptions = Subsumptions(matcher, analyser.lexicon, standing)
    refused = {*decisions.rejected, *product(decisions.standing, PREDICATES)}
    least = max(threshold, min(2 * threshold, _LOOSE_THRESHOLD))
    if looser := list(subsumptions.chosen(least, refused, decisions.settled)):
        links, also_withdrawn = coherence.repaired([*links, *looser])
        withdrawn += also_withdrawn
    links.sort(
        key=lambda link: (link.relation != "=", -link.score, link.source.iri, link.target.iri)
    )
    why = "" if links else _why_empty(ours, theirs, runners_up, withdrawn, decisions)
    return Correspondences(ours, theirs, links, withdrawn, runners_up, decisions, why)


def _terminology(
    given: Input, options: Options, analyser: Analyser, other: Terminology | None
) -> Terminology:
    if isinstance(given, str) and given in BUILTIN:
        return builtin_terminology(given, analyser, other)
    if not isinstance(given, str | os.PathLike) or given == "-":
        given = load(given, options)
    name = os.fspath(given) if isinstance(given, str | os.PathLike) else given.name
    terminology = read_terminology(name, read_ontologies([given], options))
    if not terminology.entities:
        cause = (
            "defines no classes, properties or SKOS concepts; `enrich` links data to a vocabulary"
        )
        raise InputError(name, cause)
    return terminology


def _equivalences(
    matcher: Matcher, decisions: LinkDecisions, threshold: float
) -> tuple[dict[TermPair, Correspondence], list[Correspondence]]:
    """The likeliest pairs, with no term in two of them, and the other possible ones."""
    closed = {*decisions.settled, *decisions.judged}
    rounds = deque(matcher.rounds(Weights.fitted(), decisions.equivalences, closed), 1)
    chances = rounds[0].by_pair() if rounds else {}
    around = Structure(matcher.source, matcher.target, chances)
    chosen = {pair: link for pair, link in decisions.accepted.items() if link.relation == "="}
    taken = {claim for pair in chosen for claim in _claims(matcher, pair)}
    others = []
    for (a, b), chance in sorted(chances.items(), key=lambda item: -item[1]):
        if chance < min(threshold, _POSSIBLE) or (a, b) in chosen:
            continue
        terms = matcher.source.entities[a], matcher.target.entities[b]
        evidence = matcher.evidence((a, b), around)
        link = Correspondence(terms[0], "=", terms[1], round(chance, 3), evidence)
        if chance >= threshold and taken.isdisjoint(_claims(matcher, (a, b))):
            chosen[a, b] = link
            taken.update(_claims(matcher, (a, b)))
        else:
            others.append(link)
    return chosen, others


def _claims(matcher: Matcher, pair: TermPair) -> list[tuple[int, int]]:
    return list(enumerate(matcher.claims([pair])[0].tolist()))


def _why_empty(
    source: Terminology,
    target: Terminology,
    runners_up: Sequence[Correspondence],
    withdrawn: Sequence[Correspondence],
    decisions: LinkDecisions,
) -> str:
    if withdrawn:
        return "every link made a term unsatisfiable, and was withdrawn"
    if decisions.rejected or decisions.alone:
        return "the mapping files reject links, and no other is likely enough"
    if source.places.keys() & target.places.keys():
        return "the terms that are alike have the same IRIs on both sides, so they need no link"
    sorts = [{entity.is_property for entity in side.entities} for side in (source, target)]
    if sorts[0].isdisjoint(sorts[1]):
        only = source if True in sorts[0] else target
        return f"{only.name} has only properties, and the other side has none"
    for side in (source, target):
        languages = Counter(entity.names[0].language for entity in side.entities)
        if languages and (usual := languages.most_common(1)[0][0]) not in READ:
            return f"the labels of {side.name} are in “{usual}”, not in English or Japanese"
        codes = sum(
            not any(map(str.isalpha, e.label[1:])) for e in side.entities if e.label.isascii()
        )
        if codes > len(side.entities) / 2:
            return f"the terms of {side.name} have codes for names, and no labels"
    if runners_up:
        return f"no pair is likely enough; the best is {runners_up[0]}, and --threshold admits it"
    return "their names and definitions have no word or meaning in common"
