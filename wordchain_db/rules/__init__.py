"""The second kind of puzzle: one word into another by rewriting rules."""
