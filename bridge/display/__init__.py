"""Results for people: summaries, and reports in which to correct the readings and links."""
