"""Word lists as people have them: bytes, then text, then one shape for the whole file, then entries, then words."""
