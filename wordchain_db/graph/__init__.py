"""This package measures all the words of one length, and picks parts of the graph to draw or export."""
