"""What a user means by "person", "場所" or "location.n.01": synsets, with all below them."""

import logging
import re
import unicodedata

from ..data import knowledge
from ..extract.errors import UsageError
from ..extract.rdf.terms import PWN30, expand
from ..lexicon import Lexicon
from ..settings import Settings

log = logging.getLogger("kakehashi")

_SYNSET_NAME = re.compile(r"\S+\.[nvar]\.\d+")
_SYNSET_ID = re.compile(r"\d{8}-[nvar]")


def synsets_of(concept: str, settings: Settings) -> frozenset[str]:
    """The ids of the synsets at the top of a concept."""
    lexicon = Lexicon.open(settings.lexicon)
    word = unicodedata.normalize("NFKC", concept).strip().lower()
    everyday = knowledge("concepts")
    for name, entry in everyday.items():
        if word == name or word in entry["words"]:
            return frozenset(lexicon.named(synset).id for synset in entry["synsets"])
    if _SYNSET_NAME.fullmatch(word):
        return frozenset([lexicon.named(word).id])
    if _SYNSET_ID.fullmatch(synset := expand(word).removeprefix(PWN30)):
        try:
            return frozenset([lexicon.synset(synset).id])
        except KeyError:
            raise UsageError(f"WordNet 3.0 has no synset {synset}") from None
    if synsets := _read(word, settings):
        log.info("%s is read as %s", concept, ", ".join(map(lexicon.name, synsets)))
        return frozenset(synsets)
    raise UsageError(
        f"no meaning is known for {concept!r}: "
        f"try {', '.join(everyday)}, or a synset such as location.n.01"
    )


def typical(concept: str, lexicon: Lexicon) -> set[str]:
    """The id of the synset that stands for an everyday concept, if there is such a concept."""
    entry = knowledge("concepts").get(concept)
    return {lexicon.named(entry["synsets"][0]).id} if entry else set()


def _read(word: str, settings: Settings) -> list[str]:
    from ..mapping import Question
    from ..mapping.mapper import mapper_for

    return list(mapper_for(settings).map(Question(word)).denotes)
