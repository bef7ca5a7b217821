"""From labels to WordNet senses and vocabulary terms, and from those to axioms."""

from .mapper import Mapper, map_labels
from .mappings import Mappings
from .model import Mapping, Question, Reading

__all__ = ["Mapper", "Mapping", "Mappings", "Question", "Reading", "map_labels"]
