"""A short reader for each shape that a word list can have."""
