"""People's decisions: SSSOM in and out, and which decision wins."""
