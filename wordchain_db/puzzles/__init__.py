"""Setting puzzles from a dictionary."""
