"""The public classes, which the command line and the web pages use like any other program."""
