"""One table model for pages, CSV files and workbooks.

    delimited, workbooks ─► Sheet ─ roles ─► Region ─ shapes ─► TableStructure ─ fields ─► RecordSet
    html ─► Grid ─────────────┘

A `Grid` has a page's cells where a browser would draw them, and a `Sheet` has text in columns. A
`Region` is one table with a role for each row, and a `TableStructure` has its records under
headings.
"""
