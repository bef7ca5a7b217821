"""`--values`: the columns of a document, each against its scheme."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from ..extract.options import Options
from ..extract.rdf.iris import resolve
from ..extract.rdf.terms import abbreviate
from ..extract.records import Cells, Field, Label, RecordIds, RecordSet
from ..layouts import Layout
from ..lexicon.vocabulary import split_iri
from ..mapping.documents import MappedDocument, MappedRecordSet, ReconciledColumn, ValueLink
from ..mapping.model import Mapping
from ..mapping.vocabulary_files import read_vocabulary
from ..names.folding import fold
from ..review.judge import Judge
from ..settings import Settings
from .judging import judge_values
from .model import ConceptMatch, ReconciledValue
from .reconciler import Reconciler
from .scheme_files import read_scheme
from .scored_columns import ScoredColumn
from .statements import CONCEPT, scheme_statements

_SEPARATOR = re.compile(r"\s*(?:[;；|｜、\n]|\s[/／]\s)\s*")
_MAYBE_SEPARATOR = re.compile(r"\s*[,，/／・]\s*")
_SHOWN = 3
_WRITTEN = 0.7
"""The least score of a concept that goes into the data, where no one sees the score beside it."""


def with_concepts(
    document: MappedDocument, settings: Settings, options: Options, warn: Callable[[str], None]
) -> MappedDocument:
    """The document, with the concepts of the columns that the settings name."""
    record_sets = list(document.record_sets)
    for name, file in settings.value_schemes:
        reconciler, is_found = reconciler_for(file, settings, options), False
        for n, mapped in enumerate(record_sets):
            for place in _places(mapped, name):
                column = _reconciled(mapped, place, reconciler, settings, warn)
                record_sets[n] = mapped = replace(mapped, concepts=[*mapped.concepts, column])
                is_found = True
        if record_sets and not is_found and not _is_a_field(name, settings):
            warn(f"--values names the column {name!r}, and none has that heading or term")
    return replace(document, record_sets=record_sets)


def reconciled_cells(
    file: str,
    settings: Settings,
    options: Options,
    heading: str,
    cells: Sequence[str | tuple[str, ...]],
    warn: Callable[[str], None],
) -> ReconciledColumn:
    """As `with_concepts`, for a column that stands in no document."""
    texts = [each if isinstance(each, str) else "\n".join(each) for each in cells]
    ids = RecordIds("_:", range(len(texts)))
    field = Field(Label(heading, CONCEPT), Cells(ids, texts))
    alone = MappedRecordSet(RecordSet("", "records", ids, [field]), [None])
    return _reconciled(alone, 0, reconciler_for(file, settings, options), settings, warn)


def _is_a_field(name: str, settings: Settings) -> bool:
    """A source need not have a column for a layout's field, which `--set` may fill."""
    layouts = (v for v in map(read_vocabulary, settings.vocab_files) if isinstance(v, Layout))
    return any(field.name == name for layout in layouts for field in layout.fields)


def reconciler_for(file: str, settings: Settings, options: Options) -> Reconciler:
    """One for all the documents of a run, until a file changes."""
    files = [Path(each) for each in (file, *settings.mapping_files)]
    states = tuple(each.stat().st_mtime_ns for each in files if each.is_file())
    shared = Settings(
        mappings=tuple(settings.mapping_files), lexicon=settings.lexicon, without=settings.without
    )
    # A local table's codes are named beside the inputs, if those have a public address.
    folder = options.base and (f"{options.base.rstrip('/')}/" if options.roots else options.base)
    base = resolve(quote(files[0].name), folder) if folder and files[0].is_file() else None
    own = Options(base=base.value if base else None, catalog=options.catalog, fetch=options.fetch)
    return _reconciler(file, shared, own, (states, Path.cwd(), Judge.of(settings)))


@lru_cache(8)
def _reconciler(file: str, settings: Settings, options: Options, _: object) -> Reconciler:
    return Reconciler(read_scheme(file, options), settings, _WRITTEN)


def _places(mapped: MappedRecordSet, name: str) -> list[int]:
    """The fields that have this heading, or else this term."""
    fields = {n: f for n, f in enumerate(mapped.records.fields) if f.label.role == "property"}
    by_heading = [n for n, field in fields.items() if fold(field.label.text) == fold(name)]
    return by_heading or [n for n, f in fields.items() if name in _terms(f, mapped.mappings[n])]


def _terms(field: Field, mapping: Mapping | None) -> Iterator[str]:
    asserted = [each for each in mapping.terms if each.asserted] if mapping else ()
    yield from (each.name for each in asserted)
    for iri in [each.iri for each in asserted] if mapping else [field.label.iri.value]:
        yield from (iri, abbreviate(iri), split_iri(iri)[1])


def _reconciled(
    mapped: MappedRecordSet,
    place: int,
    reconciler: Reconciler,
    settings: Settings,
    warn: Callable[[str], None],
) -> ReconciledColumn:
    field = mapped.records.fields[place]
    cells = field.values.by_record()
    pieces = {cell: _pieces(cell, reconciler) for cell in dict.fromkeys(cells)}
    texts = list(dict.fromkeys(text for each in pieces.values() for text in each))
    if judge := Judge.of(settings):
        judge_values(reconciler, texts, judge)
    found = dict(zip(texts, reconciler.reconcile_all(texts), strict=True))
    if settings.only_reviewed:
        found |= {text: ReconciledValue(text) for text, x in found.items() if not x.decided_by}
    known = {text: _link(text, each.match) for text, each in found.items()}
    by_cell = {cell: tuple(map(known.__getitem__, each)) for cell, each in pieces.items()}
    links = list(map(by_cell.__getitem__, cells))
    namesakes = {text for text, each in found.items() if _are_namesakes(each)}
    for row, cell in enumerate(cells if namesakes else ()):
        if not namesakes.isdisjoint(pieces[cell]):
            around = _around(mapped, place, row)
            links[row] = tuple(
                _link(text, reconciler.reconcile(text, context=around).match)
                if text in namesakes
                else known[text]
                for text in pieces[cell]
            )
    every = dict.fromkeys(link for each in dict.fromkeys(links) for link in each)
    missing = list(dict.fromkeys(link.text for link in every if not link.iri))
    if missing:
        shown = ", ".join(f"“{text}”" for text in missing[:_SHOWN])
        scheme = reconciler.scheme.short_name
        warn(
            f"{field.label.text}: {len(missing):,} of {len(texts):,} values have no concept in "
            f"{scheme}, such as {shown}"
        )
    used = dict.fromkeys(link.iri for link in every if link.iri)
    statements = list(scheme_statements(reconciler.scheme, used))
    return ScoredColumn(place, links, statements, reconciler=reconciler, values=found)


def _pieces(cell: str | Sequence[str], reconciler: Reconciler) -> list[str]:
    """A cell's values. A comma parts them only if each part is a concept's own name."""
    found = []
    for text in [cell] if isinstance(cell, str) else cell:
        for piece in [text] if reconciler.knows(text) else _SEPARATOR.split(text):
            parts = _MAYBE_SEPARATOR.split(piece)
            is_list = parts[1:] and not reconciler.knows(piece) and reconciler.are_a_list(parts)
            found += parts if is_list else [piece]
    return [each for each in map(str.strip, found) if each]


def _are_namesakes(found: ReconciledValue) -> bool:
    is_open = not found.match and not found.decided_by
    return is_open and sum(each.score for each in found.concepts) > 0.9


def _around(mapped: MappedRecordSet, place: int, row: int) -> tuple[str, ...]:
    others: Iterable[Field] = (f for n, f in enumerate(mapped.records.fields) if n != place)
    return tuple(value.text for field in others for value in field.values.of_record(row))


def _link(text: str, match: ConceptMatch | None) -> ValueLink:
    if match is None:
        return ValueLink(text)
    return ValueLink(text, match.iri, match.label, match.score, "; ".join(match.evidence))
