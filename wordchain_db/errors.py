"""Every error that wcdb raises on purpose. Each message names the cause and the way out."""

from collections.abc import Sequence


class WordchainError(Exception):
    """The base of all the others."""


class NoChain(WordchainError):
    """It is proved that no chain answers the question."""


class NoPuzzle(WordchainError):
    """It is proved that the dictionary holds too few such puzzles."""


class GaveUp(WordchainError):
    """A search reached a limit on time or size, so the answer is unknown."""


class BadRequest(WordchainError, ValueError):
    """The arguments make no sense, alone or together."""


class DifferentLengths(BadRequest):
    """The words differ in length, and no move that changes length is allowed."""


class UnknownWord(WordchainError, LookupError):
    """`word` is not in the dictionary. `suggestions` holds near words that are."""

    def __init__(self, message: str, word: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.word = word
        self.suggestions = list(suggestions)


class UnknownDictionary(WordchainError, KeyError):
    """No dictionary has that name."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put it in quotes


class DictionaryExists(WordchainError):
    """An import would overwrite words, and was not told to."""


class UnreadableFile(WordchainError):
    """A file is missing, broken, too large or not understood."""


class BadRules(WordchainError):
    """A rule file has a mistake in it."""


class DatabaseError(WordchainError):
    """The database cannot be opened, read or written."""


class ReadOnlyDatabase(DatabaseError):
    """The database can be read but not changed."""


class DamagedDatabase(DatabaseError):
    """The file is corrupt, or its tables disagree."""


def require_at_least(least: int, **options: float | None) -> None:
    """Refuse any of the named options that is given and is below `least`."""
    for name, value in options.items():
        if value is not None and not value >= least:
            raise BadRequest(f"--{name.replace('_', '-')} must be {least} or more, not {value}.")


def refuse_together(options: dict[str, object]) -> None:
    """Refuse, by name, to be given more than one of these."""
    given = [name for name, value in options.items() if value]
    if len(given) > 1:
        raise BadRequest(f"{given[0]} and {given[1]} cannot be used together. Leave one out.")
