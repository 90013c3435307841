"""These search graphs of strings. They know nothing of SQL or the command line."""
