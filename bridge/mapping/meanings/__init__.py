"""A heading against the fields of a vocabulary that no precedent names: both read as meanings."""
