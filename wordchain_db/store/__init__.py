"""This package holds everything that speaks SQL."""
