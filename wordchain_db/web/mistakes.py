"""Mistyped words in the solver's form, and links to the questions that were probably meant."""

from typing import Any, NamedTuple

from wordchain_db import Dictionary, Message, UnknownWord, worded
from wordchain_db.messages import Option
from wordchain_db.reporting import some_of
from wordchain_db.web import forms
from wordchain_db.web.wording import PAGE

MOST_WORDS_HELPED = 3


class Mistake(NamedTuple):
    """What is wrong, and for each suggestion the query that asks again with it."""

    text: str
    links: dict[str, str]


def avoided_in_vain(words: Dictionary, args: Any) -> list[UnknownWord]:
    """A note on the words to avoid that are not in the dictionary, and so change nothing."""
    unknown = [word for word in dict.fromkeys(forms.words(args, "avoid")) if word not in words]
    if len(unknown) > MOST_WORDS_HELPED:
        template = "{} names words that are not in the dictionary: {}."
        return [UnknownWord(Message(template, Option("avoid"), some_of(unknown, 10)))]
    notes = []
    for word in unknown:
        try:
            words.require(word)
        except UnknownWord as error:
            note = Message("{} names {!r}, which is not in the dictionary.", Option("avoid"), word)
            notes.append(UnknownWord(note, error.word, error.suggestions))
    return notes


def with_links(error: UnknownWord, words: Dictionary, args: Any) -> Mistake:
    def asking_with(suggestion: str) -> str:
        corrected = {
            name: " ".join(suggestion if words.spelling(word) == error.word else word for word in typed)
            for name in ("start", "end", "via", "avoid")
            if (typed := forms.words(args, name))
        }
        return forms.query(args, **corrected)

    if not error.suggestions:
        return Mistake(worded(error, PAGE), {})
    statement = Message(error.message.template, *error.message.values, **error.facts)  # the links are the advice
    return Mistake(worded(statement, PAGE), {word: asking_with(word) for word in error.suggestions})
