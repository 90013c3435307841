"""This package sets puzzles from a dictionary."""
