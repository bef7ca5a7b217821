"""Refit [terms] and [own_terms] in data/weights.toml on the tuning part of the labels."""

from dataclasses import replace

import gold
from fitting import Choice, fit, save

from kakehashi.mapping import Mapper

# Where the labels are too few to say, a weight stays near what common sense expects.
EXPECTED = {
    "any": -6,
    "fit": 4,
    "fit squared": 2,
    "perfect fit": 0.7,
    "behind the best fit": -2,
    "label covered": 1,
    "name covered": 1,
    "spelt the same": 1.5,
    "words of a built-in name missed": -0.7,
    "the label is passive, the term is not": -2,
    "open to qualifiers": 1.2,
    "anchored sense": 3,
    "anchored term": 0.7,
    "means another anchor": -1,
    "an anchored term fits too": -0.5,
    "borrowed, though a term is spelt so": -2,
    "superseded": -2,
    "extension": -0.7,
    "kind agrees": 0.8,
    "says another kind": -1.5,
    "values agree": 1,
    "values differ": -2,
    "values have its shape": 3,
    "domain fits": 0.8,
    "domain differs": -1,
    "suits the rows": 0.8,
    "does not suit the rows": -3,
    "needs its own domain": -2,
    "has its own domain": 2,
}


def choice(case: gold.Case, mapper: Mapper) -> Choice:
    analysis = mapper.analyser.analyse(case.question.label)
    around = mapper.observer.observe(case.question)
    senses = mapper.chooser.choose(analysis, around).senses
    candidates = mapper.rankers[0].candidates(analysis, senses, around)
    return [(each.features, each.term.iri in case.right) for each in candidates]


def main() -> None:
    mappers = gold.mappers()
    # Numbered columns (award1, award2) count once.
    distinct = {(c.set, c.stem, c.question.context, c.right): c for c in gold.cases()}
    tuning = [case for case in distinct.values() if not case.held_out]
    # People also ask about a bare label, so the everyday ones count once more without their table.
    tuning += [
        replace(case, question=replace(case.question, context="", siblings=(), values=()))
        for case in tuning
        if case.set.startswith("everyday")
    ]
    built_in = [choice(case, mappers[case.target]) for case in tuning if case.target != "dbpedia"]
    own = [choice(case, mappers[case.target]) for case in tuning if case.target == "dbpedia"]
    # Each kind of vocabulary has its own weights, drawn towards those that suit both.
    both = fit(built_in + own, penalty=0.7, start=EXPECTED)
    save("terms", fit(built_in, penalty=3, start=both))
    save("own_terms", fit(own, penalty=3, start=both))


if __name__ == "__main__":
    main()
