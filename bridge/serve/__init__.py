"""Kakehashi for browsers, SPARQL clients and agents. Each server needs its own extra."""
