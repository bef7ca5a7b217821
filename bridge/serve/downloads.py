"""Files to take away. In each, users' text stays text when a spreadsheet opens it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..extract.errors import UsageError
from ..harmonise import formats
from ..harmonise.result import Records
from ..output.workbooks import write_workbook
from ..query import Results
from ..query.results import plain
from .negotiation import RDF_TYPES
from .site import Reply, Site

RECORD_FORMATS = {
    "csv": "CSV",
    "xlsx": "Excel",
    "jsonl": "JSON Lines",
    "jsonld": "JSON-LD",
    "ttl": "Turtle",
}
ROW_FORMATS = {"csv": "CSV", "xlsx": "Excel", "json": "JSON"}
GRAPH_FORMATS = {"ttl": "Turtle", "jsonld": "JSON-LD", "xml": "RDF/XML", "nt": "N-Triples"}

_MEDIA_TYPES = {
    **{format: media_type for media_type, format in RDF_TYPES.items()},
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/sparql-results+json",
    "jsonl": "application/jsonl",
    "geojson": "application/geo+json",
}


def too_long(site: Site, advice: str) -> Reply:
    """A file is whole or refused: it has no way to say that rows are missing."""
    cause = f"the answer has more than {site.most_rows:,} rows: {advice}"
    return Reply.refusal(422, f"{cause}, or raise the server's --max-rows")


def of_records(site: Site, records: Records, name: str, format: str) -> Reply:
    """What `kakehashi records --unmapped` writes."""
    _check(format, [*RECORD_FORMATS, "geojson"])
    if len(records) > site.most_rows:
        return too_long(site, "take them a document at a time")
    with TemporaryDirectory() as folder:
        records.write(path := Path(folder, "records"), format)
        return _file(path.read_bytes(), name, format)


def of_results(results: Results, name: str, format: str) -> Reply:
    """The answer to a query, or the hits of a search."""
    _check(format, [*ROW_FORMATS, *(GRAPH_FORMATS if results.form == "graph" else ())])
    if format not in ("csv", "xlsx"):
        return _file(results.serialize(format).encode(), name, format)
    return of_rows(
        results.variables, [list(map(plain, row)) for row in results.terms], name, format
    )


def of_rows(header: Sequence[str], rows: Sequence[Sequence[str]], name: str, format: str) -> Reply:
    _check(format, ["csv", "xlsx"])
    if format == "csv":
        text = "".join(formats.as_csv(header, [list(zip(*rows, strict=True))]))
        return _file(text.encode(errors="replace"), name, format)
    with TemporaryDirectory() as folder:
        write_workbook(path := Path(folder, "rows"), header, rows, len(rows))
        return _file(path.read_bytes(), name, format)


def _check(format: str, offered: Iterable[str]) -> None:
    if format not in offered:
        raise UsageError(f"this comes as {', '.join(offered)}, and not as {format!r}")


def _file(content: bytes, name: str, format: str) -> Reply:
    stem = "".join(each if each.isalnum() or each == "-" else "_" for each in name[:60])
    return Reply(content, _MEDIA_TYPES[format], filename=f"{stem or 'records'}.{format}")
