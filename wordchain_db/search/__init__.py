"""Searches over any graph of strings. They know nothing of words, SQL or the command line."""
