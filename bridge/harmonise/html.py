"""Records and their coverage as tables in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .coverage import Coverage


def _table(header: Iterable[str], rows: Iterable[Iterable[str]], caption: str) -> str:
    head = "".join(f'<th style="text-align:left">{escape(name)}</th>' for name in header)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    # Jupyter would set the text between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto"><table>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{caption}</p></div>"
    )


def _cell(text: str, share: float = 0) -> str:
    shade = f";background:rgba(46,139,87,{0.1 + 0.25 * share:.2f})" if share else ""
    return f'<td style="text-align:left{shade}">{escape(text)}</td>'


def records_html(names: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> str:
    caption = f"The first {len(rows)} of " * (total > len(rows)) + f"{total:,} records"
    return _table(names, (map(_cell, row) for row in rows), caption)


def coverage_html(coverage: Coverage) -> str:
    rows = (
        [
            _cell(source),
            _cell(f"{coverage.count(source):,}"),
            *(_cell(coverage.cell(source, term), share) for term, share in shares.items()),
            _cell(", ".join(coverage.unmapped(source))),
        ]
        for source, shares in coverage.items()
    )
    caption = "Each cell has the heading that gave the term."
    return _table(["source", "records", *coverage.terms, "no term"], rows, caption)
