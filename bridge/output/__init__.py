"""Writing: RDF syntaxes, whole files, terminal columns and progress bars."""
