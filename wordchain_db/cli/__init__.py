"""The command line takes arguments in and gives text out."""
