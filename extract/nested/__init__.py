"""Records that come as trees: JSON, XML, and the libraries' formats.

JSON, XML ─► a tree ─ lists ─► a listing ─ columns ─► columns ─ recording ─► a record set
MARC, MODS... ─ envelopes ─ crosswalks ─► a listing
"""
