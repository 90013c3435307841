"""These read word lists as people keep them: bytes become text, text becomes rows, and a layout finds the words."""
