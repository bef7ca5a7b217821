"""The first stage by itself, which needs neither the lexicon nor the mapper."""

from ..extract.model import Extraction
from ..extract.options import Options
from ..extract.reader import read
from ..extract.sources.loading import Input, load


def extracted(source: Input, options: Options) -> Extraction:
    """What a document says, with a warning if that is nothing."""
    found = read(load(source, options), options)
    if not found.fields and not found.statements:
        found.warn("nothing to extract; --verbose says what was skipped")
    return found
