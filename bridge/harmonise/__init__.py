"""Records: one clean table, or publishable JSON-LD, from many sources."""
