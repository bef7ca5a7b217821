"""A page as a tree: parsing it, its visible text and its outline."""
