"""Tables in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape


def html_table(header: Iterable[str], rows: Iterable[Iterable[str]], caption: str) -> str:
    head = "".join(f'<th style="text-align:left">{escape(name)}</th>' for name in header)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    # Jupyter would set the text between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto"><table>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{caption}</p></div>"
    )


def html_cell(text: str, share: float = 0) -> str:
    shade = f";background:rgba(46,139,87,{0.1 + 0.25 * share:.2f})" if share else ""
    return f'<td style="text-align:left{shade}">{escape(text)}</td>'


def records_html(names: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> str:
    caption = f"The first {len(rows)} of " * (total > len(rows)) + f"{total:,} records"
    return html_table(names, (map(html_cell, row) for row in rows), caption)
