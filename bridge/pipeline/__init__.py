"""The stages in order, and the results that the Python API gives."""
