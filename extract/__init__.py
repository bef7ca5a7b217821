"""Bytes to triples and labels: what a page, a table or a graph says, and no more."""
