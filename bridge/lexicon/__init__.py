"""The compiled dictionaries and vocabularies: reading them, and (in `building`) making them."""

from .lookup import Lexicon
from .records import Entry, Link, Sense, Synset, Word
from .vocabulary import Definition, Vocabulary

__all__ = ["Definition", "Entry", "Lexicon", "Link", "Sense", "Synset", "Vocabulary", "Word"]
