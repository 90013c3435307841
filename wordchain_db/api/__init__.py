"""The command line and the web pages use these public classes like any other program."""
