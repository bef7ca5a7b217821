"""The answer to a query, and the forms that it is written in."""

from __future__ import annotations

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from json import dumps
from typing import TYPE_CHECKING, Any, TypeAlias, cast
from typing import Literal as OneOf

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, QueryResultsFormat

from ..extract.errors import UsageError, import_extra
from ..extract.rdf.terms import XSD, Term, Triple, abbreviate
from ..output.columns import aligned
from ..output.spreadsheets import FORMULA

if TYPE_CHECKING:
    import rdflib

log = logging.getLogger("kakehashi")

Form: TypeAlias = OneOf["table", "truth", "graph"]

GRAPH_FORMATS = ("ttl", "nt", "xml", "jsonld")

_STRING = XSD("string")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MOST_HTML_ROWS = 200


class Row(tuple[Any, ...]):
    """One solution, as rdflib terms: `row[0]`, `row["title"]` or `row.title`. Unbound is `None`."""

    _positions: dict[str, int]

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(self._positions[str(key)] if isinstance(key, str) else key)

    # Not __getattr__, or tuple's methods would hide ?count and ?index.
    def __getattribute__(self, name: str) -> Any:
        if name in super().__getattribute__("__dict__").get("_positions", ()):
            return self[name]
        return super().__getattribute__(name)

    def asdict(self) -> dict[str, Any]:
        """The terms by the names of their variables."""
        return dict(zip(self._positions, self, strict=True))


class Results:
    """Rows of terms under the names of their variables.

    CONSTRUCT and DESCRIBE give the columns `subject`, `predicate` and `object`, and a `graph`.
    ASK gives one `answer`, which is also the truth value of the results.
    A cell given as a string or an integer becomes a literal.
    """

    def __init__(
        self,
        variables: Sequence[str],
        rows: Iterable[Sequence[Term | str | int | None]],
        *,
        form: Form = "table",
        is_cut: bool = False,
    ) -> None:
        self.variables = tuple(variables)
        self.terms: list[tuple[Term | None, ...]] = [tuple(map(_term, row)) for row in rows]
        """The rows as pyoxigraph's terms."""
        self.form = form
        self.is_cut = is_cut
        """Whether a limit left rows out."""
        self._positions = {name: position for position, name in enumerate(self.variables)}

    @classmethod
    def of_truth(cls, answer: bool) -> Results:
        """The results of an ASK query."""
        return cls(["answer"], [[Literal(answer)]], form="truth")

    def __len__(self) -> int:
        return len(self.terms)

    def __bool__(self) -> bool:
        return self.terms == [(Literal(True),)] if self.form == "truth" else bool(self.terms)

    def __getitem__(self, position: int) -> Row:
        from ..extract.rdf.rdflib_terms import to_rdflib

        row = Row(None if term is None else to_rdflib(term) for term in self.terms[position])
        row._positions = self._positions
        return row

    def __iter__(self) -> Iterator[Row]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        return f"<Results: {len(self)} × {', '.join(self.variables)}>"

    def __str__(self) -> str:
        return self.to_table()

    @property
    def graph(self) -> rdflib.Graph:
        """The triples of a CONSTRUCT or DESCRIBE query."""
        from ..extract.rdf.rdflib_terms import to_graph

        return to_graph(self._triples())

    def to_pandas(self) -> Any:
        """A data frame, with IRIs and text as strings, and numbers and dates as Python's own."""
        pandas = import_extra("pandas", "pandas")
        from ..extract.rdf.rdflib_terms import to_rdflib

        def value(term: Term | None) -> object:
            if isinstance(term, Literal) and term.datatype.value.startswith(XSD):
                converted = cast("rdflib.Literal", to_rdflib(term)).value
                return term.value if converted is None else converted
            return None if term is None else plain(term)

        rows = [list(map(value, row)) for row in self.terms]
        return pandas.DataFrame(rows, columns=list(self.variables))

    def serialize(self, format: str = "table") -> str:
        """The text of a whole file: `table`, `csv` or `json`, or for triples an RDF syntax too."""
        if format in GRAPH_FORMATS:
            return self.to_rdf(format)
        writers = {
            "table": lambda: f"{self.to_table()}\n",
            "csv": self.to_csv,
            "json": self.to_json,
        }
        if format not in writers:
            raise UsageError(f"unknown format {format!r}: choose from {', '.join(writers)}")
        return writers[format]()

    def to_table(self) -> str:
        """A table for a terminal, with IRIs under the usual prefixes."""
        if self.form == "truth":
            return str(bool(self)).lower()
        return aligned(self.variables, (list(map(shown, row)) for row in self.terms))

    def to_csv(self, *, verbatim: bool = False) -> str:
        """The W3C's CSV. Unless `verbatim`, what a spreadsheet would run gets a leading '."""
        rows = [list(map(plain, row)) for row in self.terms]
        if not verbatim and (count := sum(bool(FORMULA.match(c)) for row in rows for c in row)):
            rows = [[f"'{cell}" if FORMULA.match(cell) else cell for cell in row] for row in rows]
            log.warning("put ' before %d CSV cell(s) that a spreadsheet would run", count)
        text = io.StringIO()
        csv.writer(text).writerows([self.variables, *rows])
        return text.getvalue()

    def to_json(self) -> str:
        """The W3C's JSON, with one solution a line."""
        if self.form == "truth":
            return dumps({"head": {}, "boolean": bool(self)}) + "\n"
        solutions = (
            {
                n: _binding(term)
                for n, term in zip(self.variables, row, strict=True)
                if term is not None
            }
            for row in self.terms
        )
        lines = ",".join(f"\n  {dumps(each, ensure_ascii=False)}" for each in solutions)
        head = dumps({"vars": self.variables}, ensure_ascii=False)
        return f'{{"head": {head}, "results": {{"bindings": [{lines}\n]}}}}\n'

    def convert(self, format: QueryResultsFormat) -> str:
        """The W3C's XML or TSV, which Oxigraph writes."""
        parsed = pyoxigraph.parse_query_results(self.to_json(), QueryResultsFormat.JSON)
        text = (parsed.serialize(format=format) or b"").decode()
        return _checked_xml(text) if format == QueryResultsFormat.XML else text

    def to_rdf(self, format: str = "ttl") -> str:
        """The triples of a CONSTRUCT or DESCRIBE query, as `ttl`, `nt`, `xml` or `jsonld`."""
        from ..output.graphs import dump

        stream = io.BytesIO()
        dump([(None, self._triples())], stream, format)
        return stream.getvalue().decode()

    def _triples(self) -> list[Triple]:
        if self.form != "graph":
            raise UsageError("only CONSTRUCT and DESCRIBE give triples: use table, csv or json")
        return cast(list[Triple], self.terms)

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Iterable[str]) -> str:
            start = f'<{tag} style="text-align: start; white-space: pre-wrap">'
            return f"<tr>{''.join(f'{start}{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        body = "\n".join(line("td", map(shown, row)) for row in self.terms[:_MOST_HTML_ROWS])
        is_long = len(self) > _MOST_HTML_ROWS
        note = f"<p>The first {_MOST_HTML_ROWS} of {len(self):,} rows.</p>" if is_long else ""
        # The classes keep MathJax from typesetting a cell that holds two dollar signs.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", self.variables)}'
            f"</thead><tbody>\n{body}\n</tbody></table>{note}"
        )


def plain(term: Term | None) -> str:
    """A term as the W3C's CSV has it: an IRI in full, and a literal as its text."""
    if isinstance(term, NamedNode | Literal):
        return term.value
    return "" if term is None else str(term)


def shown(term: Term | None) -> str:
    """A term as people read it: an IRI abbreviated, and a literal as its text."""
    return abbreviate(term.value) if isinstance(term, NamedNode) else plain(term)


def _term(cell: Term | str | int | None) -> Term | None:
    if isinstance(cell, pyoxigraph.Triple):  # RDF 1.2, which the formats here cannot hold.
        return Literal(f"<<( {cell} )>>")
    return Literal(cell) if isinstance(cell, str | int) else cell


def _binding(term: Term) -> dict[str, str]:
    if not isinstance(term, Literal):
        return {"type": "bnode" if isinstance(term, BlankNode) else "uri", "value": term.value}
    binding = {"type": "literal", "value": term.value}
    if term.language:
        binding["xml:lang"] = term.language
    elif term.datatype != _STRING:
        binding["datatype"] = term.datatype.value
    return binding


def _checked_xml(text: str) -> str:
    if found := _NOT_IN_XML.search(text):
        raise UsageError(f"XML cannot hold U+{ord(found[0]):04X}, which a value has: ask for JSON")
    return text.replace("\r", "&#13;")
