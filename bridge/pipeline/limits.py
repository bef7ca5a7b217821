"""How many triples a job may have. The defaults keep every job within 6 GB."""

from ..extract.errors import LimitError
from ..reasoning import DEFAULT_LIMIT
from ..settings import Settings

# Listed and loaded for a query, a triple takes about 800 bytes.
MOST_HELD = 5_000_000


def check_size(triples: int, name: str, limit: int) -> None:
    if triples > limit:
        raise LimitError(
            f"{name}: the closure has more than the limit of {limit:,} triples; --limit raises it"
        )


def check_held(triples: int, name: str, settings: Settings, most: int | None = None) -> None:
    """Refuse to list more triples than memory is likely to hold, unless the user has a limit."""
    if settings.limit != DEFAULT_LIMIT:
        check_size(triples, name, settings.limit)
    elif triples > (most := most or MOST_HELD):
        raise LimitError(
            f"{name}: {triples:,} triples are more than the limit of {most:,} to hold in "
            "memory; --limit raises it, and `enrich` and `records` do not need to hold them"
        )
