"""Word lists as people keep them: bytes become text, text becomes rows of cells, and a layout finds the words."""
