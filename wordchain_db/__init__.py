"""Solve, set and study word chains, with dictionaries kept in SQLite.

with WordDatabase("words.db") as db:
    db["english"].chain("duck", "ruby")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordchain_db.api.database import WordDatabase as WordDatabase
    from wordchain_db.api.dictionary import Dictionary as Dictionary
    from wordchain_db.api.files import read_pair_batches as read_pair_batches
    from wordchain_db.api.files import read_words as read_words
    from wordchain_db.api.games import WrittenGame as WrittenGame
    from wordchain_db.api.importer import ImportReport as ImportReport
    from wordchain_db.chains.answer import Answer as Answer
    from wordchain_db.chains.check import Verdict as Verdict
    from wordchain_db.chains.definitions import Definition as Definition
    from wordchain_db.errors import BadRequest as BadRequest
    from wordchain_db.errors import BadRules as BadRules
    from wordchain_db.errors import DamagedDatabase as DamagedDatabase
    from wordchain_db.errors import DatabaseError as DatabaseError
    from wordchain_db.errors import DictionaryExists as DictionaryExists
    from wordchain_db.errors import DifferentLengths as DifferentLengths
    from wordchain_db.errors import GaveUp as GaveUp
    from wordchain_db.errors import MissingExtra as MissingExtra
    from wordchain_db.errors import NoChain as NoChain
    from wordchain_db.errors import NoPuzzle as NoPuzzle
    from wordchain_db.errors import ReadOnlyDatabase as ReadOnlyDatabase
    from wordchain_db.errors import UnknownDictionary as UnknownDictionary
    from wordchain_db.errors import UnknownWord as UnknownWord
    from wordchain_db.errors import UnreadableFile as UnreadableFile
    from wordchain_db.errors import WordchainError as WordchainError
    from wordchain_db.game.round import Round as Round
    from wordchain_db.graph.stats import LengthStats as LengthStats
    from wordchain_db.graph.subgraph import Subgraph as Subgraph
    from wordchain_db.messages import Message as Message
    from wordchain_db.messages import Wording as Wording
    from wordchain_db.messages import worded as worded
    from wordchain_db.options import ChainOptions as ChainOptions
    from wordchain_db.options import GraphOptions as GraphOptions
    from wordchain_db.options import MoveOptions as MoveOptions
    from wordchain_db.phonics.maker import PhonicsChain as PhonicsChain
    from wordchain_db.puzzles.puzzle import Puzzle as Puzzle
    from wordchain_db.puzzles.request import PuzzleOptions as PuzzleOptions
    from wordchain_db.readers.table import FileReport as FileReport
    from wordchain_db.render.exports import to_csv as to_csv
    from wordchain_db.render.exports import to_dot as to_dot
    from wordchain_db.render.page import to_pdf as to_pdf
    from wordchain_db.render.phonics import phonics_script as phonics_script
    from wordchain_db.render.phonics import phonics_sheet as phonics_sheet
    from wordchain_db.render.phrases import Phrases as Phrases
    from wordchain_db.render.svg import to_svg as to_svg
    from wordchain_db.render.tables import csv_lines as csv_lines
    from wordchain_db.render.worksheet import worksheet as worksheet
    from wordchain_db.reporting import Reporter as Reporter
    from wordchain_db.rules.files import load_rules as load_rules
    from wordchain_db.rules.files import rules_text as rules_text
    from wordchain_db.rules.rule import Rule as Rule
    from wordchain_db.rules.rule import RuleSet as RuleSet
    from wordchain_db.rules.solver import RuleSearch as RuleSearch
    from wordchain_db.rules.solver import Solution as Solution
    from wordchain_db.rules.solver import solve_rules as solve_rules
    from wordchain_db.serving import serve as serve
    from wordchain_db.store.location import database_path as database_path
    from wordchain_db.words import normalise as normalise

# Each name is loaded on first use, so that a command pays only for the modules that it needs.
_EXPORTS = {
    "api.database": "WordDatabase",
    "api.dictionary": "Dictionary",
    "api.files": "read_pair_batches read_words",
    "api.games": "WrittenGame",
    "api.importer": "ImportReport",
    "chains.answer": "Answer",
    "chains.check": "Verdict",
    "chains.definitions": "Definition",
    "errors": "BadRequest BadRules DamagedDatabase DatabaseError DictionaryExists DifferentLengths GaveUp "
    "MissingExtra NoChain NoPuzzle ReadOnlyDatabase UnknownDictionary UnknownWord UnreadableFile WordchainError",
    "game.round": "Round",
    "graph.stats": "LengthStats",
    "graph.subgraph": "Subgraph",
    "messages": "Message Wording worded",
    "options": "ChainOptions GraphOptions MoveOptions",
    "readers.table": "FileReport",
    "phonics.maker": "PhonicsChain",
    "puzzles.puzzle": "Puzzle",
    "puzzles.request": "PuzzleOptions",
    "render.exports": "to_csv to_dot",
    "render.page": "to_pdf",
    "render.phonics": "phonics_script phonics_sheet",
    "render.phrases": "Phrases",
    "render.svg": "to_svg",
    "render.tables": "csv_lines",
    "render.worksheet": "worksheet",
    "reporting": "Reporter",
    "rules.files": "load_rules rules_text",
    "rules.rule": "Rule RuleSet",
    "rules.solver": "RuleSearch Solution solve_rules",
    "serving": "serve",
    "store.location": "database_path",
    "words": "normalise",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
