"""This package makes the game's words, page and folder, and plays a round of it in Python."""
