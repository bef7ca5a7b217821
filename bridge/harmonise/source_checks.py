"""What can be wrong with a source as a whole, though each of its records is right."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from ..extract.errors import InputError
from ..extract.rdf.names import local_name
from ..layouts.model import NAMESPACE
from ..mapping.decided import Decision
from ..mapping.documents import MappedDocument
from ..mapping.review.scopes import KINDS
from .model import SourceColumn
from .target import Target, suggestion

_DATE = re.compile(
    r"[-_ ]?(?<!\d)(?:20\d\d|[RrHh]\d\d?)(?:[-_.年]?[01]?\d月?(?:[-_.]?[0-3]?\d日?)?)?(?!\d)"
)
_MOST_SHOWN = 3


def headings_of(document: MappedDocument) -> list[str]:
    """Its labels, and the headings of its empty columns."""
    sets = [each.records for each in document.record_sets]
    labels = (field.label.text for each in sets for field in each.fields)
    return list(dict.fromkeys([*(text for each in sets for text in each.headings), *labels]))


class KnownColumns:
    """The columns that the mapping files know each source to have.

    A row knows that of the sources that it lists, and of a file that its scope names.
    """

    def __init__(self, decisions: Iterable[Decision], target: Target) -> None:
        self._target = target
        self._listed: dict[tuple[str, ...], list[Decision]] = defaultdict(list)
        self._scoped: dict[str, list[Decision]] = defaultdict(list)
        self._known: set[str] = set()
        self._decided: set[tuple[str, str]] = set()
        for each in decisions:
            self._known.add(each.name)
            if each.link != "subPropertyOf" or each.is_abstention:
                continue
            if not target.nearest([each.iri]):
                self._check_field(each)
                continue
            if each.manual:
                self._decided.add(self._pair(each))
            for source in each.sources:
                self._listed[_steps(source)].append(each)
            for scope in filter(local_name, each.scope.split("|")):
                if not (each.is_as_guessed or scope.strip() in KINDS):
                    self._scoped[local_name(scope)].append(each)

    def _check_field(self, decision: Decision) -> None:
        if self._target.layout and decision.iri.startswith(NAMESPACE):
            name = unquote(decision.iri.partition("#")[2])
            hint = suggestion(name, self._target.names("property"))
            raise InputError(
                decision.file, f"the layout has no field {name!r}{hint}", decision.line
            )

    def lost(
        self, source: str, headings: Collection[str], columns: Iterable[SourceColumn]
    ) -> Iterator[str]:
        """A message for each lost column, unless a person has given its term another heading."""
        steps, present = _steps(source), set(map(local_name, headings))
        listed = self._of_source(steps)
        given = {(local_name(c.heading), c.column.path[-1]) for c in columns if c.column.path}
        successors = (self._decided & given) - set(map(self._pair, listed))
        replaced = {term for _, term in successors}
        new = [each for each in headings if each and local_name(each) not in self._known]
        hint = f"; there is no row for {', '.join(new)}" * (0 < len(new) <= _MOST_SHOWN)
        rows = (*listed, *self._scoped.get(local_name(steps[-1]), ()))
        for (name, term), row in {self._pair(each): each for each in rows}.items():
            if name not in present and term not in replaced:
                where, field = f"{row.file}:{row.line}", self._target.name(term)
                yield f"has lost the column {row.label!r}, which {where} maps to {field}{hint}"

    def _pair(self, decision: Decision) -> tuple[str, str]:
        return decision.name, self._target.nearest([decision.iri]) or ""

    def _of_source(self, steps: tuple[str, ...]) -> Sequence[Decision]:
        """The rows of the listed source whose path ends as this does, but for any dates in it."""
        for plain in (tuple, lambda path: tuple(_DATE.sub("", each) for each in path)):
            ends = [each for each in self._listed if plain(steps[-len(each) :]) == plain(each)]
            longest = [each for each in ends if len(each) == max(map(len, ends))]
            if len(longest) == 1:
                return self._listed[longest[0]]
        return ()


def _steps(source: str) -> tuple[str, ...]:
    """A path without its extension, since a table may come as CSV one month and xlsx the next."""
    path = PurePosixPath(source.replace("\\", "/").removesuffix(".gz"))
    return (*path.parent.parts, path.stem)
