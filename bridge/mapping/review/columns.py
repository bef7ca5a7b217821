"""The columns of a file that maps labels, and what stands in them."""

from ..model import LinkType, Role

COLUMNS = (
    *("subject_id", "subject_label", "subject_type", "subject_category"),
    *("predicate_id", "predicate_modifier", "object_id", "object_label"),
    *("mapping_justification", "confidence", "comment"),
    *("via", "samples", "object_source", "other", "sources"),
)
PREDICATES = {
    "subPropertyOf": "rdfs:subPropertyOf",
    "subClassOf": "rdfs:subClassOf",
    "relation": "dc:relation",
}
BELOW: dict[Role, LinkType] = {"property": "subPropertyOf", "class": "subClassOf"}
SUBJECT_TYPES = {"property": "rdf property", "class": "rdfs class"}
