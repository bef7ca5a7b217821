"""Readers that do without some precedents, so that those can stand for tables never seen."""

import random
from functools import cache

import numpy as np

from kakehashi.extract.sources.rdf_files import stream_rdf
from kakehashi.lexicon import Lexicon, Vocabulary
from kakehashi.mapping.hierarchy import Hierarchy
from kakehashi.mapping.precedents.corpus import Collection, read_corpus
from kakehashi.mapping.precedents.index import unpacked
from kakehashi.mapping.precedents.library import shipped
from kakehashi.mapping.precedents.topics import DBPEDIA
from kakehashi.mapping.ranking.stages import RankingStages
from kakehashi.mapping.review.verdicts import Review

from . import gold

FOLDS = 5
DISGUISE = "https://example.org/vocabulary/"
_RARE = 4
_SHARES = (1, 0.2, 1, 0.03, 0.4)

corpus = cache(read_corpus)


def is_mapped_in_public(collection: Collection) -> bool:
    return collection.source in ("public/dbpedia", "public/crosswalks")


def fold_of(key: str) -> int:
    return gold.draw(key, FOLDS)


def hidden_rows(fold: int, *, unseen_headings: bool, public: bool = True) -> np.ndarray:
    """A fold's own tables and its public labels, and with `unseen_headings` many rare headings.

    Our tables and wordings have one author, so they share more headings than others' tables would.
    """
    arrays = shipped()
    counts, keys, groups = (
        arrays["row_counts"],
        unpacked(arrays["keys"]),
        arrays["row_groups"],
    )
    is_public = np.array([is_mapped_in_public(each) for each in corpus()])[groups]
    hidden = arrays["group_is_table"][groups] & ~is_public & (groups % FOLDS == fold)
    in_fold = np.array([fold_of(key) == fold for key in keys]).repeat(counts)
    hidden |= is_public & (in_fold | (not public))
    if unseen_headings:
        drawn = np.array([gold.draw(key, 2, str(fold)) == 0 for key in keys])
        hidden |= ~is_public & (drawn & (counts <= _RARE)).repeat(counts)
    return hidden


def reader(vocabularies: list[Vocabulary], hidden: np.ndarray) -> RankingStages:
    lexicon = Lexicon.open()
    hierarchy = Hierarchy(lexicon, vocabularies)
    return RankingStages(
        lexicon, hierarchy, vocabularies, Review((), lexicon, hierarchy), hidden=hidden
    )


@cache
def vocabulary(name: str) -> Vocabulary:
    if name == "dbpedia":
        return Vocabulary.from_triples(name, stream_rdf(gold.ONTOLOGY))
    return Lexicon.open().vocabulary(name)


def disguised(seed: int) -> Vocabulary:
    """DBpedia's ontology as a vocabulary that no precedent names. Some seeds make it small."""
    text = vocabulary("dbpedia").to_json().replace(DBPEDIA.encode(), DISGUISE.encode())
    terms, chance = Vocabulary.from_json("disguised", text).terms, random.Random(seed)
    share = _SHARES[seed]
    kept = {iri: t for iri, t in terms.items() if t.role == "class" or chance.random() < share}
    return Vocabulary("disguised", kept)
