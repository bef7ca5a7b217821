"""One fixed vector for each English word, which `fitting/word_vectors.py` takes from a model."""

from functools import cache

import numpy as np

from ...data import FOLDER
from ..runs import Array


class WordVectors:
    """Words that are used alike have vectors that point alike."""

    def __init__(self, words: list[str], vectors: Array) -> None:
        self.ranks = {word: rank for rank, word in enumerate(words)}
        """Each word's place, commonest first."""
        self.zero: Array = np.zeros(vectors.shape[1], np.float32)
        self._vectors = vectors

    def __getitem__(self, word: str) -> Array:
        """A vector of length 1, or `zero` for a word that has none."""
        rank = self.ranks.get(word)
        return self.zero if rank is None else normalised(self._vectors[rank].astype(np.float32))


@cache
def shipped_vectors() -> WordVectors:
    with np.load(FOLDER / "meanings" / "vectors.npz") as stored:
        return WordVectors(stored["words"].tobytes().decode().split(), stored["vectors"])


def normalised(vector: Array) -> Array:
    unit: Array = vector / (float(vector @ vector) ** 0.5 or 1)
    return unit
