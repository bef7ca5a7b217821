"""Candidate terms and senses, their scores, and the choice among them."""
