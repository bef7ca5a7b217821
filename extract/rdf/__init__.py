"""RDF terms, IRIs, the names of labels and of graphs, and parsing."""
