"""Chains for teaching reading, in which a step is one sound."""
