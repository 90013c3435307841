"""The second kind of puzzle turns one word into another by rewriting rules."""
