"""The parts of build_wordnet.py."""
