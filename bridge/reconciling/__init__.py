"""Values against the concepts of a scheme: which one each value names, if any.

`scheme_files` reads a `Scheme`. `candidates` finds and describes the concepts that a value may be,
and `reconciler` turns that into chances. `decisions` and `judging` overrule them. `columns` does it
for a document's columns, and `statements` says the result in RDF.
"""
