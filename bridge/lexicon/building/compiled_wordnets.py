"""The WordNets as a compiled lexicon has them, so that EDICT can be updated with no other file."""

from collections.abc import Mapping

from ..lookup import Lexicon
from ..records import Entry
from .wordnet import WordNet


def wordnet_of(lexicon: Lexicon) -> WordNet:
    synsets = {key: lexicon.synset(key) for key in lexicon.synset_ids()}
    words = {text: word for text in lexicon.english_words() if (word := lexicon.word(text))}
    definitions = {key: lexicon.definition(key) for key in synsets if key.endswith("-n")}
    return WordNet(synsets, words, definitions)


def entries_of(lexicon: Lexicon) -> dict[str, Entry]:
    return {text: entry for text in lexicon.headwords() if (entry := lexicon.entry(text))}


def wnja_of(entries: Mapping[str, Entry]) -> dict[str, list[str]]:
    """Each Japanese noun's synsets, as the Japanese WordNet lists them."""
    listed = (
        (text, sorted(link.synset for link in entry.links if link.source in ("both", "wnja")))
        for text, entry in entries.items()
    )
    return {text: synsets for text, synsets in listed if synsets}
