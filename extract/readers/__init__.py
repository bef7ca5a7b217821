"""One module for each family of input formats. Each has `read(offer) -> Extraction`."""
