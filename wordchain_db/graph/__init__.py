"""Figures about all the words of one length, and parts of the graph to draw or export."""
