"""Measure wcdb beside its peers, and print a table of ratios: python scripts/benchmark.py [GROUP...]

It measures the `wcdb` that is installed beside this Python, and needs the `test` extra and Debian's
wamerican, wamerican-insane and wukrainian. It exits with 1 if a target is missed.
"""

import http.client
import json
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from timing import ENVIRONMENT, Job, Result, compare, run

LISTS = {
    "wamerican": "/usr/share/dict/american-english",
    "wamerican-insane": "/usr/share/dict/american-english-insane",
    "wukrainian": "/usr/share/dict/ukrainian",
}
WCDB = Path(sys.executable).with_name("wcdb")
FLOOR = Job([sys.executable, "-c", "import sqlite3, click"])
QUICK_ROUNDS = 61
CLIENTS, REQUESTS = 8, 2_000

scratch = tempfile.TemporaryDirectory()
FOLDER = Path(scratch.name)


class Row(NamedTuple):
    work: str
    figure: float
    most: float
    unit: str
    detail: str = ""

    def __str__(self) -> str:
        figure = f"{self.figure:.0f}" if self.unit == "MB" else f"{self.figure:.2f}"
        verdict = "" if self.figure <= self.most else " MISSED"
        return f"| {self.work} | {figure} {self.unit} | {self.most:.3g}{verdict} | {self.detail} |"


def wcdb(path: Path, *arguments: str | Path, prepare: Callable[[], object] = lambda: None) -> Job:
    return Job([WCDB, *arguments, "--db", path], prepare)


def peer(*arguments: str | Path, prepare: Callable[[], object] = lambda: None) -> Job:
    return Job([sys.executable, Path(__file__).resolve().with_name("peers.py"), *arguments], prepare)


@cache
def database(name: str) -> Path:
    path = FOLDER / f"{name}.db"
    run(wcdb(path, "import", LISTS[name]) if name in LISTS else wcdb(path, "chain", "duck", "ruby"))
    return path


def sql(path: Path, statement: str) -> list[tuple[str, ...]]:
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def afresh(name: str, *arguments: str | Path) -> Job:
    """A command that finds the cache empty."""
    path = database(name)
    return wcdb(path, *arguments, prepare=lambda: [sql(path, f"delete from {t}") for t in ("chains", "graph_results")])


def versus(
    work: str,
    ours: Job,
    theirs: Job,
    unit: str,
    most: float,
    rounds: int = QUICK_ROUNDS,
    agree: Callable[[str, str], bool] | None = None,
) -> Row:
    ratio, mine, other = compare(ours, theirs, rounds)
    if agree and not agree(mine.output, other.output):
        raise RuntimeError(f"{work}: the two sides gave different answers")
    return Row(work, ratio, most, f"× {unit}", f"{mine.seconds * 1000:,.0f} ms, {other.seconds * 1000:,.0f} ms")


def start_up() -> Iterator[Row]:
    question = "chain", "duck", "ruby"
    for name in "wamerican", "wamerican-insane":
        path = database(name)
        yield versus(f"`chain duck ruby`, cached, {name}", wcdb(path, *question), FLOOR, "floor", 1.25)
        yield versus(f"the same with `--no-cache`, {name}", wcdb(path, *question, "--no-cache"), FLOOR, "floor", 1.25)
        yield versus(f"the same asked for the first time, {name}", afresh(name, *question), FLOOR, "floor", 1.3)
    yield versus("`rules gnat now`", Job([WCDB, "rules", "gnat", "now"]), FLOOR, "floor", 1.3)
    puzzles = wcdb(database("english"), "puzzle", "--count", "100", "--seed", "benchmark")
    yield versus("100 puzzles from `english`", puzzles, FLOOR, "floor", 5, 21)
    phonics = wcdb(database("english"), "phonics", "--stage", "long-vowels", "--count", "10", "--seed", "benchmark")
    yield versus("10 phonics chains, `long-vowels`", phonics, FLOOR, "floor", 4, 21)


def search() -> Iterator[Row]:
    def same_length(ours: str, theirs: str) -> bool:
        return len(ours.split()) == len(theirs.split())

    name = "wamerican-insane"
    for start, end, faster in ("duck", "ruby", 1.5), ("charge", "comedo", 3.5):
        ours, theirs = wcdb(database(name), "chain", start, end, "--no-cache"), peer("chain", LISTS[name], start, end)
        yield versus(f"{start} to {end}, {name}", ours, theirs, "a tight script", 1 / faster, 21, same_length)
    crowded = Path(shutil.copy(database(name), FOLDER / "crowded.db"))
    question = "chain", "duck", "ruby", "--no-cache", "-d", "english"
    run(wcdb(crowded, *question))
    yield versus(
        f"`english` in a file with {name}", wcdb(crowded, *question), wcdb(database("english"), *question), "alone", 1.2
    )


def imports() -> Iterator[Row]:
    path = FOLDER / "import.db"

    def remove() -> None:
        path.unlink(missing_ok=True)

    def per_row(name: str) -> tuple[float, Result]:
        result = run(wcdb(path, "import", LISTS[name], prepare=remove))
        return result.seconds / int(sql(path, "select count(*) from patterns")[0][0]), result

    ours = wcdb(path, "import", LISTS["wamerican"], prepare=remove)
    yield versus(
        "`import` of wamerican",
        ours,
        peer("insert_all", LISTS["wamerican"], path, prepare=remove),
        "`insert_all`",
        1 / 4,
        5,
    )
    first = wcdb(path, "chain", "-d", LISTS["wamerican"], "duck", "ruby", prepare=remove)
    script = peer("chain", LISTS["wamerican"], "duck", "ruby")
    yield versus("the first `chain -d FILE` on wamerican, import included", first, script, "a tight script", 20, 9)
    for name, most in ("wamerican-insane", 1.5), ("wukrainian", 2):
        rounds = [(*per_row(name), per_row("wamerican")[0]) for _ in range(3)]
        ratio = statistics.median(large / small for large, _, small in rounds)
        seconds = statistics.median(result.seconds for _, result, _ in rounds)
        yield Row(f"`import` of {name}, for each pattern row", ratio, most, "× wamerican", f"{seconds:.1f} s in all")
        yield Row(f"`import` of {name}, peak memory", max(result.megabytes for _, result, _ in rounds), 300, "MB")


@cache
def pairs_file() -> Path:
    """10,000 connected five-letter pairs. A child makes them, since a large parent would count in children's memory."""
    path = FOLDER / "pairs.txt"
    path.write_text(run(peer("connected_pairs", LISTS["wamerican"], "10000")).output)
    return path


def pairs() -> Iterator[Row]:
    def same_steps(ours: str, theirs: str) -> bool:
        chains = [json.loads(line)["chain"] for line in ours.splitlines()]
        return list(map(len, chains)) == [len(json.loads(line)) for line in theirs.splitlines()]

    ours, theirs = (
        afresh("wamerican", "chain", "--pairs", pairs_file()),
        peer("pairs", LISTS["wamerican"], pairs_file()),
    )
    yield versus("`--pairs`, 10,000 five-letter pairs, wamerican", ours, theirs, "networkx", 1, 7, same_steps)
    many = FOLDER / "many.txt"
    many.write_text(pairs_file().read_text() * 50)
    result = run(wcdb(database("wamerican"), "chain", "--pairs", many))
    yield Row("`--pairs`, 500,000 pairs, peak memory", result.megabytes, 200, "MB")


def graph() -> Iterator[Row]:
    def same_table(ours: str, theirs: str) -> bool:
        return [str(figure) for row in json.loads(ours) for figure in row.values()] == theirs.split()

    def same_steps(ours: str, theirs: str) -> bool:
        return bool(json.loads(ours)["steps"] == int(theirs))

    yield versus(
        "`stats`, wamerican",
        afresh("wamerican", "stats", "--json"),
        peer("stats", LISTS["wamerican"]),
        "networkx",
        1 / 3,
        11,
        same_table,
    )
    name = "wamerican-insane"
    ours, theirs = afresh(name, "longest", "--length", "5", "--json"), peer("diameter", LISTS[name], "5")
    yield versus(f"`longest --length 5`, {name}", ours, theirs, "networkx", 1 / 10, 3, same_steps)
    lengths = sql(database(name), "select distinct length(word) from words")
    results = [run(afresh(name, "longest", "--length", str(length))) for (length,) in lengths]
    slowest = f"the slowest took {max(result.seconds for result in results):.1f} s"
    yield Row(f"`longest`, every length of {name}, peak memory", max(r.megabytes for r in results), 500, "MB", slowest)


@contextmanager
def served(name: str) -> Iterator[str]:
    """The host and port of `wcdb serve` on this database."""
    job = afresh(name, "serve", "--port", "0")
    job.prepare()
    with subprocess.Popen(job.command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=ENVIRONMENT) as server:
        try:
            assert server.stdout
            yield urlsplit(server.stdout.readline().decode()).netloc
        finally:
            server.terminate()


def web() -> Iterator[Row]:
    questions = [line.split() for line in pairs_file().read_text().splitlines()[:REQUESTS]]
    routes = (
        [f"/-/wordchain.json?start={start}&end={end}" for start, end in questions],
        [f"/wamerican/patterns.json?pattern=_{start[1:]}" for start, _ in questions],
    )
    times: tuple[list[float], list[float]] = [], []
    with served("wamerican") as host, ThreadPoolExecutor(CLIENTS) as clients:
        for first in range(0, REQUESTS, 200):  # by turns, as elsewhere
            for paths, taken in zip(routes, times, strict=True):
                taken += clients.map(lambda path: fetch(host, path), paths[first : first + 200])
    ours, theirs = map(statistics.median, times)
    work = f"`/-/wordchain.json`, {REQUESTS:,} different pairs, {CLIENTS} clients"
    yield Row(work, ours / theirs, 2, "× a `patterns` look-up", f"{ours * 1000:.0f} ms, {theirs * 1000:.0f} ms")
    yield from web_pages()
    yield from players()


def web_pages() -> Iterator[Row]:
    def beside(work: str, path: str, theirs: Callable[[], float], unit: str, most: float, rounds: int) -> Row:
        times = [(fetch(host, path), theirs()) for _ in range(rounds)]
        mine, other = (statistics.median(side) * 1000 for side in zip(*times, strict=True))
        return Row(
            work, statistics.median(a / b for a, b in times), most, f"× {unit}", f"{mine:,.0f} ms, {other:,.0f} ms"
        )

    def getting(path: str) -> Callable[[], float]:
        return lambda: fetch(host, path)

    def running(job: Job) -> Callable[[], float]:
        return lambda: run(job).seconds

    file = database("english")
    with served("english") as host:
        row = getting("/english/neighbours?word=duck")
        yield beside(
            "the solver page, ores to sank", "/-/wordchain?start=ores&end=sank&add_remove=1", row, "a table page", 5, 21
        )
        yield beside(
            "`neighbours` of duck, sorted", "/english/neighbours?word=duck&_sort=neighbour", row, "unsorted", 1.5, 21
        )
        dump = running(peer("csv_of", file, "select * from neighbours"))
        yield beside("the CSV of `neighbours`, `english`", "/english/neighbours.csv", dump, "a tight script", 3, 5)
    with served("english") as host:  # one round, as the next would find the levels remembered
        levels = "/english.csv?sql=select count(*) from words where word_level(word) = 'early'"
        listing = running(wcdb(file, "words", "--format", "csv"))
        yield beside("`word_level` of every word of `english`", levels, listing, "`words --format csv`", 3, 1)


def players() -> Iterator[Row]:
    def seconds_for(count: int) -> float:
        with served("wamerican-insane") as host, ThreadPoolExecutor(count) as crowd:
            return max(crowd.map(fetch, [host] * count, ["/-/wordchain/play?seed=s"] * count))

    rounds = [(seconds_for(50), seconds_for(1)) for _ in range(5)]
    fifty, one = (statistics.median(side) * 1000 for side in zip(*rounds, strict=True))
    work = "the game on a new server, the last of 50 players at once, wamerican-insane"
    yield Row(work, statistics.median(a / b for a, b in rounds), 3, "× one player", f"{fifty:,.0f} ms, {one:,.0f} ms")


def fetch(host: str, path: str) -> float:
    began = time.perf_counter()
    with closing(http.client.HTTPConnection(host, timeout=30)) as connection:
        connection.request("GET", quote(path, safe="/?=&"))
        response = connection.getresponse()
        body = response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} failed with {response.status}: {body!r}")
    return time.perf_counter() - began


def main(wanted: list[str]) -> int:
    groups = {group.__name__: group for group in (start_up, search, imports, pairs, graph, web)}
    if not set(wanted) <= groups.keys():
        sys.exit(f"The groups are: {' '.join(groups)}")
    print("| Work | Measured | At most | Median times |\n|---|---|---|---|")
    missed = False
    with scratch:
        for name in wanted or groups:
            for row in groups[name]():
                print(row, flush=True)
                missed |= row.figure > row.most
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
