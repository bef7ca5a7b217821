"""Refit [senses] and [first-sense] in data/weights.toml on fitting/senses/.

python -m fitting.sense_weights
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from unittest.mock import patch

from kakehashi.data import knowledge
from kakehashi.mapping import Mapper
from kakehashi.mapping.ranking.head_words import sense_precedents
from kakehashi.mapping.ranking.senses import first_sense_features, odds_of

from .logit import Choice, fit, save
from .sense_examples import FOLDER, HELD_OUT, SenseExample, examples

_PENALTY = 0.5
_FOLDS = 5
_PRIORS = {
    "cued": 3,
    "usual, word": 3,
    "cue in the heading": 1,
    "cue in the table": 1,
    "cue in the values": 1,
    "usual, cut short": 2,
    "cue in the term": 1,
    "near the topic": 1,
    "suits the values": 1,
    "beside its kind": 0.5,
    "share in English": 1,
    "share in Japanese": 1,
    "disputed": -2,
    "named thing": -2,
}
"""Where a weight starts from, if not 0. They matter for evidence that few of the examples have."""


class WeighedExample(NamedTuple):
    """The candidates that the mapper weighs for an example, once it has chosen the terms."""

    example: SenseExample
    word: str
    """The word of data/senses.txt that it ends in, if any."""
    choice: Choice


def weighed(labelled: Sequence[SenseExample]) -> Iterator[WeighedExample]:
    mapper = Mapper()
    for example in labelled:
        with patch.object(mapper.chooser, "evidence", wraps=mapper.chooser.evidence) as evidence:
            mapper.map(example.question)
        if evidence.called:
            ranking, right = evidence.call_args.args[0], mapper.lexicon.ids(example.right)
            choice = [(each.features, key in right) for key, each in ranking.candidates.items()]
            yield WeighedExample(example, ranking.word.precedent, choice)


def with_rare_words_unknown(known: Sequence[WeighedExample]) -> list[WeighedExample]:
    """Misses were mended, so few examples have a word that data/senses.txt lacks, as new tables do.

    The words that only one example has stand in for those.
    """
    counts = Counter(each.word for each in known)
    rare = [each for each in known if counts[each.word] == 1]
    usual, cued = sense_precedents().usual, sense_precedents().cued
    with patch.dict(usual), patch.dict(cued):
        for each in rare:
            usual.pop(each.word, None)
            cued.pop(each.word, None)
        return list(weighed([each.example._replace(is_mended=False) for each in rare]))


def first_sense(choice: Choice, weights: Mapping[str, float]) -> Choice:
    """The likeliest candidate alone, with the features that its score is made from."""
    odds = [odds_of(features, weights) for features, _ in choice]
    return [(first_sense_features(odds), choice[odds.index(max(odds))][1])]


def cross_validated(data: Sequence[WeighedExample]) -> Iterator[Choice]:
    """The first senses of real, unmended headings, each by weights that were fitted without it."""
    for fold in range(_FOLDS):
        rest = [each.choice for place, each in enumerate(data) if place % _FOLDS != fold]
        weights = fit(rest, penalty=_PENALTY, start=_PRIORS)
        for each in data[fold::_FOLDS]:
            if each.example.is_real and not each.example.is_mended:
                yield first_sense(each.choice, weights)


def main() -> None:
    files = [file for file in sorted(FOLDER.glob("*.txt")) if file != HELD_OUT]
    known = list(weighed([each for file in files for each in examples(file)]))
    data = [*known, *with_rare_words_unknown(known)]
    unseen = dict.fromkeys(knowledge("weights")["senses"], 0)
    save("senses", fit([each.choice for each in data], penalty=_PENALTY, start=unseen | _PRIORS))
    firsts = list(cross_validated(data))
    save("first-sense", fit(firsts, penalty=_PENALTY, start={"against the rest": 1}))


if __name__ == "__main__":
    main()
