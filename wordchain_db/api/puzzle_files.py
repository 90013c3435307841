"""Reading the files that a request for puzzles names."""

import os
from collections.abc import Mapping
from typing import Any

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option
from wordchain_db.puzzles.request import PuzzleOptions, Request
from wordchain_db.reporting import Reporter


def puzzle_request(options: PuzzleOptions, reporter: Reporter) -> Request:
    pairs, using, column = options.get("pairs"), options.get("using"), options.get("column") or ()
    if isinstance(pairs, str | os.PathLike):
        from wordchain_db.readers.pairs import read_pairs

        pairs = read_pairs(os.fspath(pairs))
    if isinstance(using, str | os.PathLike):
        from wordchain_db.api.files import read_words

        using = read_words(using, column=column, reporter=reporter)
    elif column:
        raise BadRequest(Message("{} needs a file in {}.", Option("column"), Option("using")))
    read: dict[str, Any] = {
        **options,
        "pairs": None if pairs is None else list(pairs),
        "using": using if using is None or isinstance(using, Mapping) else dict.fromkeys(using),
    }
    read.pop("column", None)
    return Request(**read)
