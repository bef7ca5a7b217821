"""Kakehashi turns the words that people put on their data into vocabulary to reason with."""
