"""One table model for HTML, CSV, TSV and xlsx.

    html, delimited, workbooks ─► Grid ─ shapes ─► Layout ─ fields ─► Extraction

A `Grid` has the cells where a browser would draw them. A `Layout` has them as records under
headings.
"""
