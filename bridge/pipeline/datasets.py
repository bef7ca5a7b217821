"""Documents as a dataset to query."""

from collections.abc import Iterable

from ..extract.model import Extraction
from ..query.dataset import Dataset, Graphs


def dataset_of(graphs: Graphs, documents: Iterable[Extraction]) -> Dataset:
    """The documents' graphs, with their statements under whatever names they gave them."""
    named = {each.base: each.named_graphs for each in documents if each.named_graphs}

    def divided() -> Graphs:
        for name, triples in graphs:
            parts = named.get(name.value, {})
            yield name, () if parts else triples
            yield from parts.items()

    return Dataset(divided(), named)
