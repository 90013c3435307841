"""The questions that people ask about chains."""
