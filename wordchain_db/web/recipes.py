"""The SQL recipes of docs/sql.md, with parameters in place of the example words."""

import re
from collections.abc import Mapping

from wordchain_db import WordDatabase
from wordchain_db.maker.request import dictionary_in

PARAMETERS = "pattern", "word", "start", "end", "dictionary", "other"  # in the order that a form asks for them

CROSSWORD = """\
select word from words
where dictionary = :dictionary and word like :pattern
order by rank nulls last, word"""

NEIGHBOURS = """\
select neighbour from neighbours
where dictionary = :dictionary and word = :word
order by neighbour"""

SHARED = """\
select word from words where dictionary = :dictionary
intersect
select word from words where dictionary = :other"""

SHORTEST_CHAIN = """\
select key as step, value as word from shortest_chains, json_each(chain)
where dictionary = :dictionary and start_word = :start and end_word = :end"""

BEST_CHAIN = """\
select key as step, value as word
from json_each(wordchain(:start, :end, :dictionary))"""


def _with_normalised_parameters(sql: str) -> str:
    """Normalise each parameter as the solver does: `Duck ` is duck, and a blank dictionary is the default."""
    sql = re.sub(r":(pattern|word|start|end)\b", r"word_spelling(\g<0>, :dictionary)", sql)
    return re.sub(r":(dictionary|other)\b", r"dictionary_name(\g<0>)", sql)


def _recipe(title: str, description: str, sql: str) -> dict[str, object]:
    return {
        "title": title,
        "description": f"{description} Leave the dictionary blank for the default.",
        "sql": _with_normalised_parameters(sql),
        "params": [name for name in PARAMETERS if f":{name}" in sql],
        "hide_sql": True,  # or it would push the form off the screen
    }


RECIPES = {
    "crossword": _recipe("Crossword matches", "Give a pattern such as d__k.", CROSSWORD),
    "neighbours_of": _recipe("Neighbours of a word", "Give a word such as duck.", NEIGHBOURS),
    "shared_words": _recipe("Words that two dictionaries share", "Name two dictionaries.", SHARED),
    "shortest_chain": _recipe("A shortest chain in pure SQL", "Give two words.", SHORTEST_CHAIN),
    "best_chain": _recipe("The best chain, by wordchain()", "Give two words.", BEST_CHAIN),
}


def require_answer(database: WordDatabase, parameters: Mapping[str, str]) -> None:
    """Raise the error that the solver would for a recipe's parameters, such as for an unknown word."""
    words = dictionary_in(database, parameters.get("dictionary"))
    dictionary_in(database, parameters.get("other"))
    if word := parameters.get("word"):
        words.require(word)
    if parameters.get("start") and parameters.get("end"):
        words.chain(parameters["start"], parameters["end"])
