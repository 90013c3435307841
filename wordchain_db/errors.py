"""Exceptions that wcdb raises, and argument checks. Each message names the cause and the remedy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple, Self

from wordchain_db.messages import Message, Option, Series, quoted
from wordchain_db.words import MAX_WORD_LENGTH, is_word

MAX_PROBLEMS_SHOWN = 10

Fix = Mapping[str, Any]  # the new value of each option, with None for one to leave out


class WordchainError(Exception):
    """Base class of all wcdb errors.

    `facts` holds the values that the error is about, and `options` names the arguments involved. Each of `fixes` is a
    change to the arguments that removes the cause. There may be none.

    It is made from a plain string, from a Message, or from a template and its values as a Message is.
    """

    fixes: Sequence[Fix] = ()
    _advice: Sequence[Message] = ()  # the sentences that name the fixes

    def __init__(self, message: str = "", /, *values: object, **facts: object) -> None:
        super().__init__(Message(message, *values, **facts) if values or facts else message)

    def offering(self, *fixes: Fix) -> Self:
        """Attach these fixes and return the error."""
        self.fixes = fixes
        return self

    def suggesting(self, *fixes: Fix) -> Self:
        """Attach these fixes, name them in the message too, and return the error."""
        if fixes:
            self._advice = [Message("Try {}.", _describe_fixes(fixes))]
        return self.offering(*fixes)

    def __str__(self) -> str:
        return str(self.message)

    @property
    def message(self) -> Message:
        return self.without_fixes.followed_by(*self._advice)

    @property
    def without_fixes(self) -> Message:
        """The message without the suggested fixes, for a front end that offers them in its own way."""
        text = self.args[0]
        return text if isinstance(text, Message) else Message("{}", text)

    @property
    def facts(self) -> dict[str, Any]:
        return self.message.facts

    @property
    def options(self) -> list[str]:
        return self.message.options


class NoChain(WordchainError):
    """Proof that no chain satisfies the query."""


class NoPuzzle(WordchainError):
    """Proof that the dictionary holds too few such puzzles."""


class GaveUp(WordchainError):
    """Search stopped at a time or size limit, so the answer is unknown."""


class BadRequest(WordchainError, ValueError):
    """Invalid argument, or invalid combination of arguments."""


class MissingExtra(BadRequest):
    """Missing optional library that a feature needs."""

    @classmethod
    def of(cls, extra: str, feature: object) -> "MissingExtra":
        """Return the error for a feature, which may be an Option or a Call, that needs this extra."""
        message = Message("{feature} needs the extra {extra!r}.", feature=feature, extra=extra)
        return cls(message.advise('Add it with: pip install "wordchain-db[{}]"', extra))


class DifferentLengths(BadRequest):
    """Words of different lengths, when no move that changes length is allowed."""


class UnknownWord(WordchainError, LookupError):
    """A `word` that is not in the dictionary. `suggestions` holds similar words that are."""

    def __init__(self, message: str, word: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.word = word
        self.suggestions = list(suggestions)


class UnknownDictionary(WordchainError, KeyError):
    """A name that no dictionary has."""


class DictionaryExists(WordchainError):
    """An import that would overwrite words without being told to."""


class UnreadableFile(WordchainError):
    """A file that is missing, broken, too large or not understood."""


class Choice(NamedTuple):
    """One way to read a file: the values for `column` that pick it, and the first few words that it gives."""

    column: list[str]
    words: list[str]


class AmbiguousFile(UnreadableFile):
    """A file that was not read because it is unclear where its words are. `choices` lists the ways to read it."""

    def __init__(self, message: Message, choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)
        self.fixes = [{"column": choice.column} for choice in choices]
        self._advice = [
            Message("\n  {} gives {}", _column_options(column), ", ".join(words)) for column, words in choices
        ]


def _column_options(names: list[str]) -> Message:
    return Message(" ".join(["{}"] * len(names)), *(Option("column", name) for name in names))


class BadRules(WordchainError):
    """A mistake in a rule file."""


class DatabaseError(WordchainError):
    """Failure to open, read or write the database."""


class ReadOnlyDatabase(DatabaseError):
    """A database that can be read but not changed."""


class DamagedDatabase(DatabaseError):
    """A database file that is corrupt, or whose tables disagree."""


class Deadline:
    """Time limit that expires `seconds` after its creation. Long searches check it as they go.

    `advice` is appended to the error message.
    """

    def __init__(self, seconds: float = float("inf"), advice: Message | None = None) -> None:
        self.seconds = seconds
        self.advice = advice
        self.ends = monotonic() + seconds

    def remaining(self) -> float:
        return self.ends - monotonic()

    def check(self) -> None:
        """Raise GaveUp if the deadline has passed."""
        if monotonic() > self.ends:
            raise self.error()

    def error(self) -> GaveUp:
        message = Message("Gave up at the time limit of {seconds:g} s.", seconds=round(self.seconds, 2))
        return GaveUp(message.advise("{}", self.advice) if self.advice else message)


def _describe_fixes(fixes: Sequence[Fix]) -> Series:
    """Return a phrase for each fix. After a "without", an option to add is marked by "with"."""
    phrases, adding = [], "{}"
    for fix in fixes:
        changes = []
        for name, value in fix.items():
            changes.append(Message("without {}" if value is None else adding, Option(name, value)))
            if value is None:
                adding = "with {}"
        phrases.append(Message(" and ".join(["{}"] * len(changes)), *changes))
    return Series(phrases)


def working_fixes(candidates: Sequence[Fix], attempt: Callable[[Fix], object]) -> list[Fix]:
    """Return the candidates with which `attempt` succeeds. If none works alone, try them together."""

    def works(fix: Fix) -> bool:
        try:
            attempt(fix)
        except WordchainError:
            return False
        return True

    if fixes := list(filter(works, candidates)):
        return fixes
    together = {name: value for fix in candidates for name, value in fix.items()}
    if len(candidates) < 2 or not works(together):
        return []
    for name in list(together):  # keep only the changes that are needed
        fewer = {other: value for other, value in together.items() if other != name}
        if len(fewer) > 1 and works(fewer):
            together = fewer
    return [together]


def require_at_least(name: str, value: float | None, least: int = 1) -> None:
    """Raise BadRequest if the option is given and is below `least`."""
    if value is not None and not value >= least:
        error = BadRequest("{} must be {least} or more, not {value}.", Option(name), least=least, value=value)
        raise error.offering({name: least})


def require_at_most(name: str, value: int | None, most: int | None) -> None:
    """Raise BadRequest if the option is given and is above `most`, if there is such a limit."""
    if most and value is not None and value > most:
        raise BadRequest("{} is at most {most:,}.", Option(name), most=most).offering({name: most})


def require_choice(name: str, value: str | None, choices: Iterable[str]) -> str | None:
    """Return the value as the choices spell it, or None if none was given. Raise BadRequest if it is not a choice."""
    if value is None:
        return None
    choice = str(value).strip().lower()
    if choice not in choices:
        error = BadRequest("{} takes {}, not {value}.", Option(name), Series(choices), value=quoted(str(value)))
        raise error.offering({name: None})
    return choice


def require_spelling(words: Iterable[str]) -> None:
    """Raise UnknownWord for the first string that no dictionary could hold."""
    for word in words:
        if not is_word(word):
            raise not_a_word(word)


def not_a_word(text: str) -> UnknownWord:
    template = "{shown} is not a word: a word is 1 to {longest} letters and nothing else."
    return UnknownWord(Message(template, shown=quoted(text), longest=MAX_WORD_LENGTH, word=text), text)


def refuse_problems(problems: Iterable[Message]) -> None:
    """Raise BadRequest listing the first few problems in a user's file, if any. The rest are not consumed."""
    found = list(islice(problems, MAX_PROBLEMS_SHOWN + 1))
    if len(found) > MAX_PROBLEMS_SHOWN:
        found[-1] = Message("There are more.")
    if found:
        raise BadRequest(found[0].followed_by(*found[1:]))


def refuse_together(**options: object) -> None:
    """Raise BadRequest, naming the options, if more than one of them is given."""
    given = [Option(name) for name, value in options.items() if value]
    if len(given) > 1:
        first, second = given[:2]
        error = BadRequest("{} and {} cannot be used together. Leave one out.", first, second)
        raise error.offering({first.name: None}, {second.name: None})
