"""This package makes chains for teaching reading, in which a step is one sound."""
