"""From readings to RDF: the axioms of a document, and the `jp:` ontology."""
