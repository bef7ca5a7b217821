"""`reconcile`, and what it returns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from os import PathLike
from typing import TYPE_CHECKING, Unpack, overload

from ..extract.errors import UsageError, import_extra
from ..extract.options import Options
from ..extract.sources.loading import Input
from ..harmonise.formats import as_csv
from ..output.files import Destination, chosen_format, replacing
from ..reconciling import formats
from ..reconciling.decisions import ValueDecisions
from ..reconciling.judging import judge_values
from ..reconciling.model import ReconciledValue
from ..reconciling.reconciler import LIMIT, THRESHOLD, Reconciler
from ..reconciling.scheme_files import read_scheme
from ..review.judge import Judge
from ..review.writer import file_at, locked
from ..settings import File, JudgeArguments, Settings

if TYPE_CHECKING:
    import pandas

_NAMES = ("value", "iri", "label", "score", "evidence")


def _as_csv(values: Iterable[ReconciledValue], _: Reconciler) -> str:
    rows = [
        (each.value, m.iri, m.label, f"{m.score:g}", "; ".join(m.evidence))
        if (m := each.match)
        else (each.value, "", "", "", "")
        for each in values
    ]
    return "".join(as_csv(_NAMES, [list(zip(*rows, strict=True))]))


_WRITERS = {
    "table": formats.as_table,
    "csv": _as_csv,
    "jsonl": formats.as_json_lines,
    "sssom": formats.as_sssom,
}
_EXTENSIONS = {"": "table", ".txt": "table", ".csv": "csv", ".jsonl": "jsonl", ".tsv": "sssom"}


def format_for(path: Destination, format: str | None) -> str:
    """The format that was asked for, or else the one that a file's extension names."""
    return chosen_format(path, format, _EXTENSIONS, "values")


class Reconciliation(Sequence[ReconciledValue]):
    """Each value with its concepts, in the order in which the values were given."""

    def __init__(self, values: Iterable[ReconciledValue], reconciler: Reconciler) -> None:
        self._values, self._reconciler = list(values), reconciler

    @overload
    def __getitem__(self, index: int) -> ReconciledValue: ...
    @overload
    def __getitem__(self, index: slice) -> list[ReconciledValue]: ...
    def __getitem__(self, index: int | slice) -> ReconciledValue | list[ReconciledValue]:
        return self._values[index]

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"<Reconciliation with {self._reconciler.scheme.short_name}: {self.summary}>"

    @property
    def summary(self) -> str:
        return f"{sum(bool(each.match) for each in self):,} of {len(self):,} values have a concept"

    def serialize(self, format: str = "table") -> str:
        """The text of the result.

        Args:
            format: "table", "csv", "jsonl" or "sssom".
        """
        return _WRITERS[format_for(None, format)](self, self._reconciler)

    def write(self, path: str | PathLike[str] | None = None, format: str | None = None) -> None:
        """Write the result.

        Args:
            path: A file, or None for standard output.
            format: As for `serialize`. By default the extension names it, and .tsv is SSSOM.
        """
        format = format_for(path, format)
        is_update = format == "sssom" and file_at(path, self._reconciler.decisions.files)
        with locked(path if is_update else None):
            text = (self._with_files_as_they_are() if is_update else self).serialize(format)
            with replacing(path) as stream:
                stream.write(text.encode(errors="replace"))

    def _with_files_as_they_are(self) -> Reconciliation:
        """So that an update keeps what another run or an editor has saved since this one began."""
        before, now = self._reconciler.decisions, copy(self._reconciler)
        now.decisions = ValueDecisions(now.scheme, [file.name for file in before.files])
        judged = {value: each for value, each in before.chosen.items() if each.model}
        now.decisions.chosen = judged | now.decisions.chosen
        return Reconciliation(self, now)

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, in which to see and correct the concepts.

        Args:
            path: The file. The page's download is a file for `mappings`.
        """
        from ..display.value_cards import write_value_report

        write_value_report(self, self._reconciler, path)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each value, with its asserted concept if it has one."""
        rows = [
            {"value": each.value, **(each.match.as_json() if each.match else {})} for each in self
        ]
        return import_extra("pandas", "pandas").DataFrame(rows, columns=_NAMES)


def reconcile(
    scheme: Input,
    values: str | Iterable[object],
    *,
    mappings: File | Sequence[File] = (),
    threshold: float = THRESHOLD,
    limit: int = LIMIT,
    lexicon: File | None = None,
    without: Sequence[str] = (),
    base: str | None = None,
    catalog: File | None = None,
    fetch: bool = False,
    **judge: Unpack[JudgeArguments],
) -> Reconciliation:
    r"""Find the concept of a scheme that each value names, if it names one.

    Args:
        scheme: SKOS, an ontology with individuals, or a table of codes and labels, as a path, a
            URL, bytes, an open file or an `rdflib.Graph`.
        values: One text or many, such as a column of a data frame. `None` and NaN are empty.
        mappings: SSSOM files, whose reviewed rows overrule the scores.
        threshold: The least score of an asserted concept.
        limit: The most concepts to give for one value.
        lexicon: A lexicon from `kakehashi lexicon build`.
        without: Sources of the lexicon to leave unused: "wnja".
        base: The IRI under which a table's codes name its concepts.
        catalog: An XML catalog that says where the scheme's imports are.
        fetch: Whether to fetch the imports that are remote.
        **judge: `judge`, `judge_model` and `judge_timeout` name a language model that decides
            the doubtful values.

    >>> table = "code,label\n1,Picture books\n2,Novels\n3,Maps\n".encode()
    >>> [each.match and each.match.label for each in reconcile(table, ["絵本", "3", "tax"])]
    ['Picture books', 'Maps', None]
    """
    if limit < 1:
        raise UsageError(f"the limit is at least 1 concept, not {limit}")
    settings = Settings(mappings=mappings, lexicon=lexicon, without=without, **judge)
    options = Options(base=base, catalog=catalog, fetch=fetch)
    reconciler = Reconciler(read_scheme(scheme, options), settings, threshold)
    texts = [values] if isinstance(values, str) else list(map(_text, values))
    if asked := Judge.of(settings):
        judge_values(reconciler, texts, asked)
    return Reconciliation(reconciler.reconcile_all(texts, limit=limit), reconciler)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # pandas makes floats of a column of codes that has a gap.
    is_empty = not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>")
    return "" if is_empty else str(value)
