"""A store's description in words, for a terminal."""

from collections.abc import Iterator

from ..drawing.wording import clipped, counted
from ..output.columns import aligned, printable
from .description import Description
from .usage import ClassUse

_MOST_SOURCES = 5


def overview(description: Description, *, unmapped: bool) -> str:
    """Each class with its sources and terms. The unmapped headings are listed, or only named."""
    total = counted(description.documents, "document")
    if description.read < description.documents:
        total += f"; the counts are of a sample of {description.read:,}"
    blocks = ("\n".join(_lines(each, unmapped)) for each in description.classes)
    return "\n\n".join([total, *blocks]) + "\n"


def _lines(kind: ClassUse, with_unmapped: bool) -> Iterator[str]:
    sources = [name for name, _ in kind.sources.most_common(_MOST_SOURCES)]
    if more := len(kind.sources) - len(sources):
        sources.append(f"and {more:,} more")
    yield printable(f"{kind.name or 'No class'}: {kind.count:,} in {', '.join(sources)}")
    unmapped = kind.commonest(mapped=False)
    rows = [
        (
            each.name,
            f"{each.count:,}",
            clipped(", ".join(each.headings), 30),
            clipped(" | ".join(each.samples), 60),
        )
        for each in kind.commonest(mapped=True) + (unmapped if with_unmapped else [])
    ]
    if rows:
        table = aligned(("Term", "Count", "Headings", "Values such as"), rows)
        yield from (f"  {line}" for line in table.split("\n"))
    if unmapped and not with_unmapped:
        names = ", ".join(each.name for each in unmapped)
        yield f"  Unmapped: {printable(clipped(names, 300))}"
