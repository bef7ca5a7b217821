"""Write `data/meanings/vectors.npz`: one short vector for each English word that headings may use.

    python -m fitting.word_vectors

It needs PyTorch and Transformers, which the project does not install, and downloads the model.
Each word is read alone, so at run time a vector is a row of a table and no model runs.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from kakehashi.data import FOLDER
from kakehashi.lexicon import Lexicon

MODEL = "sentence-transformers/all-MiniLM-L12-v2"
DIMENSIONS = 128
_WHITENING = 0.3
"""The power of its spread that each principal axis is divided by, so that none drowns the rest."""
_BATCH = 256
_WORD = re.compile("[a-z]{2,20}")


def words_to_keep(model_words: Sequence[str], lexicon: Lexicon) -> list[str]:
    """The model's own words, commonest first, then those of the meanings and of EDICT's glosses."""
    glossed: Counter[str] = Counter()
    for entry in filter(None, map(lexicon.entry, lexicon.headwords())):
        glosses = " ".join(gloss for sense in entry.senses for gloss in sense.glosses)
        glossed.update(set(_WORD.findall(glosses.lower())))
    meanings = " ".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("meanings/*.txt")))
    rarer = sorted({*_WORD.findall(meanings), *glossed}, key=lambda word: (-glossed[word], word))
    known = (word for word in rarer if any(lexicon.lemmas(word, pos) for pos in "nva"))
    return list(dict.fromkeys([*filter(_WORD.fullmatch, model_words), *known]))


def encoded(words: Sequence[str]) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    order = np.argsort([len(ids) for ids in tokenizer(list(words))["input_ids"]], kind="stable")
    vectors = np.empty((len(words), model.config.hidden_size), np.float32)
    for batch in np.array_split(order, 1 + len(words) // _BATCH):
        given = tokenizer([words[n] for n in batch], padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = model(**given).last_hidden_state * given["attention_mask"][..., None]
        vectors[batch] = torch.nn.functional.normalize(states.sum(dim=1)).numpy()
    return vectors


def shortened(vectors: np.ndarray) -> np.ndarray:
    """The principal axes of the vectors, as one byte each. Only a vector's direction is kept."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    short = centred @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** (_WHITENING / 2)
    return np.round(short * 15 / np.abs(short).max(axis=1, keepdims=True)).astype(np.int8)


def main() -> None:
    from transformers import AutoTokenizer

    numbers = AutoTokenizer.from_pretrained(MODEL).get_vocab()
    words = words_to_keep(sorted(numbers, key=numbers.get), Lexicon.open())
    np.savez_compressed(
        FOLDER / "meanings" / "vectors.npz",
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=shortened(encoded(words)),
    )


if __name__ == "__main__":
    main()
