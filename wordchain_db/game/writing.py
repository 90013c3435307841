"""Writing a game, or carrying on the one that is in a folder."""

import dataclasses
import datetime
import os
from pathlib import Path
from typing import Annotated, NamedTuple

from wordchain_db.errors import BadRequest
from wordchain_db.game import folder as folders
from wordchain_db.game.folder import GameManifest
from wordchain_db.game.page import game_page
from wordchain_db.game.words import packs_for
from wordchain_db.messages import Message, Option, Series
from wordchain_db.options import File, FilePath, Spec, seed_text
from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.pool import WordPool
from wordchain_db.puzzles.request import PuzzleOptions, Request
from wordchain_db.puzzles.sets import set_puzzles
from wordchain_db.render.options import TextOptions
from wordchain_db.reporting import Reporter, counted
from wordchain_db.source import (
    Snapshot,
)

USUAL_DAYS = 365


class GameOptions(PuzzleOptions, TextOptions, total=False):
    """These are the keyword arguments of a daily game."""

    days: Annotated[
        int | None,
        Spec("number", "Days", "How many days. Without it: 365, or one for each pair or word.", excludes=("count",)),
    ]
    replace: Annotated[bool, Spec("switch", "", "Forget the game that is in the folder, past days too.")]


class WrittenGame(NamedTuple):
    """`page` is the file to open, `days` has each date's solution, and `lengths` are those of its words."""

    page: Path
    days: dict[str, list[str]]
    seed: str
    lengths: list[int]


def write_game(
    snapshot: Snapshot,
    path: FilePath,
    asked: Request,
    title: str | None,
    phrases: Phrases | File | None,
    replace: bool,
) -> WrittenGame:
    before = folders.manifest_in(folder := Path(path))
    say = phrases if isinstance(phrases, Phrases) else Phrases(phrases)
    with snapshot() as source:
        name, reporter = os.path.basename(source.name), source.reporter  # a path is private
    if replace or not before:
        before = GameManifest(name, datetime.date.today().isoformat(), seed_text(None))
    if before.dictionary != name:
        clash = Message("The game in {} has the words of {!r}, not {!r}.", str(folder), before.dictionary, name)
        ways = Option("dictionary", before.dictionary), Option("replace")
        raise BadRequest(clash.advise("Choose those with {}, or start anew with {}.", *ways))
    manifest = _next_manifest(before, asked, reporter)
    manifest.title = before.title if title is None else title
    manifest.phrases = say.own = before.phrases if phrases is None else say.own
    request = Request(**manifest.options, count=manifest.count, seed=manifest.seed, from_=manifest.first_day)
    manifest.days = {str(puzzle.date): puzzle.solution for puzzle in set_puzzles(snapshot, request)}
    pool = WordPool(snapshot, request)
    _keep_days(before, manifest, pool)
    packs = packs_for(pool, manifest.days.values())
    page = game_page(packs.values(), pool.language, say, title=manifest.title, days=manifest.days, clued=request.clues)
    folders.write(folder, manifest, page, with_notices=bool(pool.lexicon))
    return WrittenGame(folder / folders.PAGE, manifest.days, manifest.seed, sorted(packs))


def _next_manifest(before: GameManifest, asked: Request, reporter: Reporter) -> GameManifest:
    """What is not given is as it was. The setter's other options go together, or none could ever be left off.

    The avoided words only grow, since one that slipped back in might be published.
    """
    given = {
        name: value for name, value in sorted(asked.given.items()) if name not in ("count", "seed", "from_", "avoid")
    }
    if asked.steps:
        given["steps"] = f"{asked.pars[0]}-{asked.pars[-1]}"
    given = folders.as_recorded(given)
    if given and (dropped := [Option(name) for name in before.options if name not in {*given, "avoid"}]):
        reporter.note(Message("The new days are set without {}, which the game had before.", Series(dropped, "and")))
    setting = given or before.options
    if avoided := list(dict.fromkeys([*before.options.get("avoid", ()), *(asked.avoid or ())])):
        setting = setting | {"avoid": avoided}
    usual = None if "pairs" in setting else before.count or (None if "using" in setting else USUAL_DAYS)
    seed = before.seed if asked.seed is None else str(asked.seed)
    first_day = str(asked.first_day or before.first_day)
    return dataclasses.replace(before, first_day=first_day, seed=seed, count=asked.count or usual, options=setting)


def _keep_days(before: GameManifest, manifest: GameManifest, pool: WordPool) -> None:
    def is_playable(solution: list[str]) -> bool:
        return all(word in pool.ladders(len(word)).ranks for word in solution)

    kept = folders.days_to_keep(before, manifest, is_playable)
    if differing := sum(manifest.days.get(day) != solution for day, solution in kept.items()):
        stayed = Message("Kept the puzzles of {}, which would now be set otherwise.", counted(differing, "day"))
        pool.source.reporter.note(stayed.advise("{} sets every day anew.", Option("replace")))
    manifest.days = dict(sorted((manifest.days | kept).items()))
    if changed := [day for day, solution in before.days.items() if manifest.days.get(day) != solution]:
        pool.source.reporter.note(f"Changed or dropped {counted(len(changed), 'day')} to come, from {changed[0]}.")
