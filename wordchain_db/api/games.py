"""Writing a game's folder, and starting a round."""

import datetime
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wordchain_db.api.dictionary import Dictionary
from wordchain_db.api.puzzle_files import puzzle_request
from wordchain_db.chains.neighbours import Snapshot
from wordchain_db.errors import BadRequest, refuse_together
from wordchain_db.game import folder as folders
from wordchain_db.game.folder import Edition
from wordchain_db.game.page import game_page
from wordchain_db.game.round import Round
from wordchain_db.game.words import Pack, pack_of, packs_for
from wordchain_db.messages import Message, Option, Series
from wordchain_db.options import FilePath, seed_text
from wordchain_db.puzzles.request import AUTO, PuzzleOptions, Request
from wordchain_db.puzzles.sets import set_puzzles
from wordchain_db.puzzles.stock import Stock
from wordchain_db.render.phrases import Phrases
from wordchain_db.reporting import Reporter, counted
from wordchain_db.words import Moves

__all__ = ["Pack", "WrittenGame", "game_page", "start_round", "word_pack", "write_game"]

USUAL_DAYS = 365


class WrittenGame(NamedTuple):
    """`page` is the file to open, `days` has each date's solution, and `lengths` are those of its words."""

    page: Path
    days: dict[str, list[str]]
    seed: str
    lengths: list[int]


def write_game(
    snapshot: Snapshot,
    path: FilePath,
    title: str | None,
    phrases: Phrases | FilePath | None,
    afresh: bool,
    options: PuzzleOptions,
) -> WrittenGame:
    before = folders.edition_in(folder := Path(path))
    say = phrases if isinstance(phrases, Phrases) else Phrases(phrases)
    with snapshot(Moves()) as graph:
        name, reporter = os.path.basename(graph.lookups.dictionary), graph.lookups.reporter  # a path is private
    if afresh or not before:
        before = Edition(name, datetime.date.today().isoformat(), seed_text(None))
    if before.dictionary != name:
        clash = Message("The game in {} has the words of {!r}, not {!r}.", str(folder), before.dictionary, name)
        ways = Option("dictionary", before.dictionary), Option("replace")
        raise BadRequest(clash.advise("Choose those with {}, or start anew with {}.", *ways))
    edition = _next_edition(before, options, reporter)
    edition.title = before.title if title is None else title
    edition.phrases = say.own = before.phrases if phrases is None else say.own
    request = Request(**edition.options, count=edition.count, seed=edition.seed, from_=edition.first_day)
    edition.days = {str(puzzle.date): puzzle.solution for puzzle in set_puzzles(snapshot, request)}
    stock = Stock(snapshot, request)
    _keep_days(before, edition, stock)
    packs = packs_for(stock, edition.days.values())
    page = game_page(packs.values(), stock.language, say, title=edition.title, days=edition.days, clued=request.clues)
    folders.write(folder, edition, page, with_notices=stock.is_english)
    return WrittenGame(folder / folders.PAGE, edition.days, edition.seed, sorted(packs))


def _next_edition(before: Edition, options: PuzzleOptions, reporter: Reporter) -> Edition:
    """What is not given is as it was. The setter's other options go together, or none could ever be left off.

    The avoided words only grow, since one that slipped back in might be published.
    """
    asked, unset = puzzle_request(options, reporter), Request()
    names = sorted(options.keys() - {"count", "seed", "from_", "column", "avoid"})
    given = {name: getattr(asked, name) for name in names if getattr(asked, name) != getattr(unset, name)}
    if asked.steps:
        given["steps"] = f"{asked.pars[0]}-{asked.pars[-1]}"
    given = folders.as_recorded(given)
    if given and (dropped := [Option(name) for name in before.options if name not in {*given, "avoid"}]):
        reporter.note(Message("The new days are set without {}, which the game had before.", Series(dropped, "and")))
    setting = given or before.options
    if avoided := list(dict.fromkeys([*before.options.get("avoid", ()), *asked.avoid])):
        setting = setting | {"avoid": avoided}
    usual = None if "pairs" in setting else before.count or (None if "using" in setting else USUAL_DAYS)
    seed = before.seed if asked.seed is None else str(asked.seed)
    first_day = str(asked.first_day or before.first_day)
    return replace(before, first_day=first_day, seed=seed, count=asked.count or usual, options=setting)


def _keep_days(before: Edition, edition: Edition, stock: Stock) -> None:
    def is_playable(solution: list[str]) -> bool:
        return all(word in stock.ladders(len(word)).ranks for word in solution)

    kept = folders.days_to_keep(before, edition, is_playable)
    if differing := sum(edition.days.get(day) != solution for day, solution in kept.items()):
        stayed = Message("Kept the puzzles of {}, which would now be set otherwise.", counted(differing, "day"))
        stock.lookups.reporter.note(stayed.advise("{} sets every day anew.", Option("replace")))
    edition.days = dict(sorted((edition.days | kept).items()))
    if changed := [day for day, solution in before.days.items() if edition.days.get(day) != solution]:
        stock.lookups.reporter.note(f"Changed or dropped {counted(len(changed), 'day')} to come, from {changed[0]}.")


def word_pack(dictionary: Dictionary, length: int) -> Pack | None:
    """For a server, which keeps each from one request to the next."""
    return pack_of(Stock(dictionary._graph, Request()), length)


def start_round(snapshot: Snapshot, ends: list[str], request: Request) -> Round:
    if not ends:
        (puzzle,) = set_puzzles(snapshot, replace(request, level=request.level or AUTO))
        return Round(Stock(snapshot, request), puzzle.start, puzzle.end)
    for name in "length", "steps", "seed":
        refuse_together(ends=ends, **{name: getattr(request, name) is not None})
    stock = Stock(snapshot, request)
    ends = list(map(stock.named_word, ends))
    if len(ends) != 2 or ends[0] == ends[1] or len(set(map(len, ends))) != 1:
        raise BadRequest("Give two different words of one length, or none.")
    return Round(stock, *ends)
