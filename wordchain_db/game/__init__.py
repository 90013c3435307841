"""The game: its words, its page and folder, and a round of it in Python."""
