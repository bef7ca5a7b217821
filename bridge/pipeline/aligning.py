"""`align`, and what it returns."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..alignment import formats
from ..alignment.aligner import THRESHOLD, correspondences
from ..alignment.result import Correspondences
from ..extract.errors import UsageError, import_extra
from ..extract.model import uncollected
from ..extract.options import Options
from ..extract.sources.loading import Input
from ..output.files import replacing
from ..settings import File, JudgeArguments, Settings

if TYPE_CHECKING:
    import pandas

_WRITERS = {
    "table": formats.as_table,
    "sssom": formats.as_sssom,
    "oaei": formats.as_oaei,
    "ttl": formats.as_turtle,
}
_EXTENSIONS = {".tsv": "sssom", ".rdf": "oaei", ".xml": "oaei", ".ttl": "ttl"}


class Alignment(Correspondences):
    """The correspondences between two vocabularies, and the forms that they are handed over in."""

    def serialize(self, format: str = "table") -> str:
        """As "table", "sssom", "oaei" or "ttl"."""
        if format not in _WRITERS:
            raise UsageError(f"there is no format {format!r}: choose from {', '.join(_WRITERS)}")
        return _WRITERS[format](self)

    def write(self, path: str | PathLike[str] | None = None, format: str | None = None) -> None:
        """Write to a file or standard output. The format defaults to the extension's."""
        text = self.serialize(format or _EXTENSIONS.get(Path(path or "").suffix.lower(), "table"))
        with replacing(path) as stream:
            stream.write(text.encode(errors="replace"))

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each correspondence."""
        return import_extra("pandas", "pandas").DataFrame([link.as_json() for link in self])

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, in which to see and correct the links."""
        from ..display.alignment_cards import write_alignment_report

        write_alignment_report(self, path)

    def _repr_html_(self) -> str:
        from ..display.alignment_picture import alignment_html

        return alignment_html(self)


@uncollected()
def align(
    source: Input,
    target: Input,
    *,
    mappings: File | Sequence[File] = (),
    threshold: float = THRESHOLD,
    lexicon: File | None = None,
    without: Sequence[str] = (),
    catalog: File | None = None,
    fetch: bool = False,
    **judge: Unpack[JudgeArguments],
) -> Alignment:
    """Find which classes, properties and SKOS concepts of two vocabularies correspond.

    Args:
        source: A path, a URL, bytes, an open file or an `rdflib.Graph`, in English or Japanese, or
            else "dc" or "schema".
        target: Another such vocabulary, or "wordnet".
        mappings: SSSOM files, whose rows overrule the scores.
        threshold: The least score of a link that is kept.
        lexicon: A lexicon from `lexicon build`, in place of the built-in one.
        without: Sources of the lexicon to leave unused, such as "wnja".
        catalog: A catalog that says where imported ontologies are.
        fetch: Fetch the imports that are not at hand.
        **judge: `judge`, `judge_model` and `judge_timeout`, for a language model that decides the
            doubtful terms.

    >>> ours = '<urn:x:a> a <http://www.w3.org/2002/07/owl#Class> ; '
    >>> ours += '<http://www.w3.org/2000/01/rdf-schema#label> "図書館" .'
    >>> [(link.relation, link.target.iri) for link in align(ours.encode(), "schema")]
    [('=', 'https://schema.org/Library')]
    """
    settings = Settings(mappings=mappings, lexicon=lexicon, without=without, **judge)
    options = Options(catalog=catalog, fetch=fetch)
    return Alignment(**vars(correspondences(source, target, threshold, settings, options)))
