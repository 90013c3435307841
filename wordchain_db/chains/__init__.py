"""This package answers the questions that people ask about chains."""
