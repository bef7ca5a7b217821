"""`link`, and what it returns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Unpack, overload

from ..extract.errors import import_extra
from ..extract.model import uncollected
from ..extract.rdf.terms import OWL, Triple
from ..extract.records import RecordIds
from ..harmonise import formats
from ..harmonise.harmoniser import Selection
from ..harmonise.model import Cell
from ..harmonise.result import Records
from ..linking.linker import Linkage, linkage_of
from ..linking.model import RecordCluster, RecordLink
from ..linking.review import COLUMNS, sssom_rows, with_record_iris
from ..output import graphs
from ..output.files import Destination, chosen_format, replacing
from ..review.mapping_file import MappingFile
from ..review.writer import SssomWriter, file_at, locked
from ..settings import Arguments, Settings, separate
from .harmonising import Indexed, records_in
from .sources import Sources

if TYPE_CHECKING:
    import pandas
    import rdflib

_EXTENSIONS = {"": "table", ".txt": "table", ".csv": "csv", ".ttl": "ttl", ".tsv": "sssom"}
_NAMES = ("cluster", "@id", "@source", "score", "name", "evidence")


class Links(Sequence[RecordCluster]):
    """The clusters of records that are of one thing. A record with no link is in none."""

    def __init__(self, linkage: Linkage) -> None:
        self.linkage = linkage

    def __len__(self) -> int:
        return len(self.linkage.clusters)

    @overload
    def __getitem__(self, index: int) -> RecordCluster: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[RecordCluster]: ...
    def __getitem__(self, index: int | slice) -> RecordCluster | Sequence[RecordCluster]:
        return self.linkage.clusters[index]

    def __repr__(self) -> str:
        return f"<Links: {self.summary}>"

    @property
    def summary(self) -> str:
        linked, total = sum(len(each.records) for each in self), len(self.linkage.pooled.ids)
        return f"{linked:,} of {total:,} records are in {len(self):,} cluster(s)"

    @property
    def graph(self) -> rdflib.Graph:
        """`owl:sameAs` for each link."""
        from ..extract.rdf.rdflib_terms import to_graph

        return to_graph(self._triples())

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each linked record."""
        return (
            import_extra("pandas", "pandas")
            .DataFrame(list(self._rows()), columns=_NAMES)
            .astype({"score": float})
        )

    def write(self, path: Destination = None, format: str | None = None) -> None:
        """Write a file, or standard output.

        Args:
            path: The file, which is replaced only once it is whole.
            format: "table", "csv", "ttl" or "sssom". The default is the one that the file's
                extension names, and else a table.
        """
        format = format_for(path, format)
        if format == "ttl":
            graphs.write([(None, self._triples())], path, "ttl")
        elif format == "sssom":
            self._write_sssom(path)
        else:
            rows = list(self._rows())
            blocks: list[list[Sequence[Cell]]] = [list(zip(*rows, strict=True))] if rows else []
            pieces = (
                formats.as_csv(_NAMES, blocks)
                if format == "csv"
                else formats.as_table(
                    [*_NAMES[:2], *_NAMES[3:]], (row[:2] + row[3:] for row in rows)
                )
            )
            with replacing(path) as stream:
                stream.writelines(piece.encode(errors="replace") for piece in pieces)

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, in which to see and correct the links.

        Args:
            path: The file. The page's download is a file for `mappings`.
        """
        from ..display.record_cards import write_record_report

        write_record_report(self.linkage, path)

    def _write_sssom(self, path: Destination) -> None:
        with locked(path):
            earlier = file_at(path, self.linkage.files)
            files = [MappingFile.read(f.name) if f is earlier else f for f in self.linkage.files]
            files = with_record_iris(files, self.linkage.finder)
            writer = SssomWriter(COLUMNS, files)
            rows = sssom_rows(writer, files, [*self._links(), *self.linkage.refusals])
            writer.write(rows, path)

    def _links(self) -> Iterator[RecordLink]:
        return (each for cluster in self for each in cluster.links)

    def _triples(self) -> Iterator[Triple]:
        for each in self._links():
            left, right = RecordIds("", (each.left.iri, each.right.iri))
            yield left, OWL("sameAs"), right

    def _rows(self) -> Iterator[tuple[Cell, ...]]:
        for number, cluster in enumerate(self, 1):
            best = {r.place: each for each in cluster.links[::-1] for r in (each.left, each.right)}
            for record in cluster.records:
                own = best[record.place]
                score = f"{own.score if own.maker == 'person' else min(own.score, 0.999):.3f}"
                yield number, record.id, record.source, score, record.name, own.evidence


def format_for(path: Destination, format: str | None) -> str:
    """The format that was asked for, or else the one that a file's extension names."""
    return chosen_format(path, format, _EXTENSIONS, "links")


def reading_for_links(settings: Settings, of: str | None) -> tuple[Settings, Selection]:
    """How to read the records to link: whole, and keeping the judge for the pairs."""
    selection = Selection(of=of, unmapped=True, is_checked=False)
    return replace(settings, judge=None, judge_model=None), selection


@uncollected()
def links_of(found: Records, settings: Settings, *, within: bool) -> Links:
    """Link records that were read with their unmapped columns."""
    return Links(linkage_of(found.batches(), settings, within=within))


def link(
    sources: Sources | Indexed,
    *,
    within: bool = False,
    of: str | None = None,
    **arguments: Unpack[Arguments],
) -> Links:
    r"""Find the records that are of the same thing, with no configuration and no labels.

    Args:
        sources: As for `records`. One is searched for duplicates, and several are linked with one
            another.
        within: Also search each of several sources for duplicates.
        of: Link only the records of this class, and of the classes below it.
        **arguments: How to read and map. The `owl:sameAs` rows of `mappings` overrule the scores,
            and a `judge` decides the doubtful pairs.

    >>> ours = "書名,著者\n羅生門,芥川龍之介\n門,夏目漱石"
    >>> theirs = "タイトル,著者名\n羅生門,芥川竜之介"
    >>> [cluster] = link([ours.encode(), theirs.encode()], input_format="csv")
    >>> cluster.links[0].evidence
    'same: name, author'
    """
    options, settings = separate(arguments)
    reading, selection = reading_for_links(settings, of)
    return links_of(records_in(sources, selection, reading, options), settings, within=within)
