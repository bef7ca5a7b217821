"""Which of a vocabulary's classes a word names: for class labels, and for the rows' domain."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...extract.rdf.terms import term_name
from ..labels.analyser import Analyser
from ..labels.phrases import Analysis, Phrase, SenseGuess
from ..model import RELATE, LinkType, Reading
from .targets import TermIndex, squeezed

_SUBCLASS = 0.58
"""The score from which a class label is put under a class."""


class ClassMatch(NamedTuple):
    """A class that a word may name, with its score and the reason."""

    iri: str
    score: float
    evidence: str


def class_readings(
    label: Analysis,
    senses: Sequence[SenseGuess],
    target: TermIndex,
    analyser: Analyser,
    rejected: frozenset[str] = frozenset(),
) -> Iterator[Reading]:
    """The classes for a class label, best first."""
    phrase = label.phrases[0] if label.phrases else None
    matches = match_classes(label.text, phrase, senses, target, analyser)
    left = 1.0
    for iri, score, reason in (match for match in matches if match.iri not in rejected):
        link: LinkType = "subClassOf" if score >= _SUBCLASS else "relation"
        link = link if left == 1 and score >= RELATE else "none"
        yield Reading(iri, term_name(iri), round(left * score, 3), link, (reason,))
        left *= 1 - score


def match_classes(
    text: str,
    phrase: Phrase | None,
    senses: Sequence[SenseGuess],
    target: TermIndex,
    analyser: Analyser,
) -> list[ClassMatch]:
    """The classes that everything called `text` may belong to, likeliest first."""
    best: dict[str, ClassMatch] = {}
    for match in (*_by_name(text, phrase, target), *_by_sense(senses, target, analyser)):
        if match.iri not in best or match.score > best[match.iri].score:
            best[match.iri] = match
    return sorted(best.values(), key=lambda match: -match.score)


def _by_name(text: str, phrase: Phrase | None, target: TermIndex) -> Iterator[ClassMatch]:
    for iri in target.classes.get((squeezed(text),), ()):
        yield ClassMatch(iri, 0.97, "the class has this very name")
    words = phrase.words if phrase else ()
    for start in range(len(words)):
        for iri in target.classes.get(words[start:], ()):
            said = " ".join(words[start:])
            if start:
                yield ClassMatch(iri, 0.6 + 0.2 * (len(words) - start > 1), f"it ends in “{said}”")
            else:
                yield ClassMatch(iri, 0.9, f"it means “{said}”")


def _by_sense(
    senses: Sequence[SenseGuess], target: TermIndex, analyser: Analyser
) -> Iterator[ClassMatch]:
    scores: dict[str, float] = {}
    reasons: dict[str, str] = {}
    for sense in senses[:5]:
        found: dict[str, float] = {}
        for above, distance in analyser.lexicon.ancestors(sense.synset).items():
            for iri, lemma in target.classes_called(above):
                # "Entity", "object" and "group" mean less in WordNet than in any vocabulary.
                if not distance or len(analyser.lexicon.ancestors(above)) > 3:
                    found.setdefault(iri, 0.88 * 0.96**distance)
                    relation = "is a kind of" if distance else "means"
                    reasons.setdefault(iri, f"in WordNet it {relation} “{lemma}”")
        for iri, closeness in found.items():
            scores[iri] = scores.get(iri, 0) + sense.chance * closeness
    return (ClassMatch(iri, score, reasons[iri]) for iri, score in scores.items())
