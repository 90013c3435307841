"""The part of a Dictionary that makes games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from wordchain_db.api.words import Words
from wordchain_db.options import FilePath

if TYPE_CHECKING:
    from wordchain_db.game.round import PlayOptions, Round
    from wordchain_db.game.words import Pack
    from wordchain_db.game.writing import GameOptions, WrittenGame


class Games(Words):
    def write_game(self, folder: FilePath, **options: Unpack[GameOptions]) -> WrittenGame:
        """Write a daily game as static files, or carry on the one that is in the folder.

        Whatever is not given is as it was last time, and a day that has begun keeps its puzzle.

        Parameters
        ----------
        folder : str or path
            It must be new, empty or a game's.
        **options
            Any of `GameOptions`, which are those of `puzzles` and a few more. `from_` is today unless given.

        Returns
        -------
        WrittenGame

        Raises
        ------
        BadRequest
            If the folder holds anything else, or a game of another dictionary.
        NoPuzzle, GaveUp, UnknownWord
            As `puzzles` does.
        """
        from wordchain_db.api.files import puzzle_request
        from wordchain_db.game.writing import GameOptions, write_game

        setting = self._validated(options, GameOptions)
        own = {name: setting.pop(name, None) for name in ("title", "phrases", "replace")}
        setting["count"] = setting.pop("days", setting.get("count"))
        return write_game(self._snapshot, folder, puzzle_request(setting, self._store.reporter), **own)

    def play(self, *ends: str, **options: Unpack[PlayOptions]) -> Round:
        """Begin a round of the game.

        Parameters
        ----------
        *ends : str
            The start and the end. With none, a puzzle is set.
        **options
            Any of `PlayOptions`: `length`, `steps` and `seed` for setting it, and the words to set and hint from.

        Returns
        -------
        Round

        Raises
        ------
        NoChain, NoPuzzle, UnknownWord
        """
        from wordchain_db.game.round import PlayOptions, start_round
        from wordchain_db.puzzles.request import Request

        return start_round(self._snapshot, list(ends), Request(**self._validated(options, PlayOptions)))


def word_pack(dictionary: Games, length: int) -> Pack | None:
    """Return the game's words of one length for a server, which keeps each pack from one request to the next."""
    from wordchain_db.game.words import pack_of
    from wordchain_db.puzzles.pool import WordPool
    from wordchain_db.puzzles.request import Request

    return pack_of(WordPool(dictionary._snapshot, Request()), length)
