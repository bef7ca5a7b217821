"""Refit the [links] weights of data/weights.toml against the Japanese WordNet.

python -m fitting.link_weights EDICT WORDNET_FOLDER WNJA_TAB
"""

import hashlib
import sys
from pathlib import Path

from kakehashi.lexicon.building.edict import read_edict
from kakehashi.lexicon.building.entries import gather, nouns
from kakehashi.lexicon.building.linking import Linker
from kakehashi.lexicon.building.wordnet import read_wnja, read_wordnet

from .logit import fit, save


def is_held_out(word: str) -> bool:
    return hashlib.sha256(word.encode()).digest()[0] % 2 == 1


def main(edict: Path, folder: Path, tab: Path) -> None:
    wordnet = read_wordnet(folder)
    listed = read_wnja(tab, wordnet)
    words = nouns(gather(read_edict(edict)[1]))
    linker = Linker(wordnet, words)
    tuning = [word for word in words if word in listed and not is_held_out(word)]
    # Every third word is kept back, to compare features on without touching the held-out half.
    choices = [
        [(each.features, each.synset in listed[word]) for each in linker.candidates(word)]
        for word in tuning[::3] + tuning[1::3]
    ]
    save("links", fit(choices, penalty=1))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
