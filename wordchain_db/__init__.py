"""Solve, set and study word chains, with dictionaries kept in SQLite.

>>> with WordDatabase("words.db") as db:
...     db["english"].chain("cat", "dog")
['cat', 'cot', 'dot', 'dog']

Glossary
--------
step    One move from a word to the next, usually a change of one letter.
par     The fewest steps between two words.
rank    How common a word is. Rank 1 is the commonest.
level   Who knows a word: `early` (a child of 7), `child` (a child of 10) or `everyday` (any adult).
rung    A word that a pupil fills in on a guided ladder.
unfit   Not suitable for a class. Such a word is never offered unless the user names it.
"""

import lazy_loader

# Each name in __init__.pyi is imported on first use, so that a command loads only the modules that it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
