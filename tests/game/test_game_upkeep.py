"""Changing a game that has been published."""

import datetime
import json
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain
from pathlib import Path

import networkx
import pytest
from playing import address_of, contents, days_of, manifest_of, publishers_clock
from playwright.sync_api import expect
from support import ROOT, TODAY, graph_of, strings, write

from wordchain_db import UnknownDictionary, UnknownWord, WordDatabase
from wordchain_db.game.folder import locked

LETTERS = [word for number, word in enumerate(strings("abcde", 3)) if number % 3]  # as the game of 0.2 has


def day(ahead, first=TODAY):
    return str(first + datetime.timedelta(ahead))


def changed(before, after):
    return [date for date in before if before[date] != after.get(date)]


def holding(word, days):
    return [date for date, solution in days.items() if word in solution]


def ends_of(days):
    return [frozenset((solution[0], solution[-1])) for solution in days.values()]


@pytest.fixture(scope="module")
def published_year(english_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    with WordDatabase(shutil.copy(english_file, folder)) as db:
        phrases = write(folder / "mine.toml", ["[game]", 'hint = "Nudge"'])
        db["english"].write_game(folder / "site", from_=day(-60), seed="held", phrases=phrases, avoid=["pigs"])
    return folder / "site"


@pytest.fixture
def year(published_year, english):
    """The days of an English game in `site`, which began two months ago."""
    shutil.copytree(published_year, "site")
    return days_of("site")


@pytest.fixture
def weeks(db):
    """The days of a quicker game in `site`, which began three days ago."""
    db.import_words(LETTERS, ranked=True)
    return db["default"].write_game("site", from_=day(-3), days=40, seed="held", steps=3).days


def word_past_and_to_come(days):
    past = set(chain(*(solution for date, solution in days.items() if date < day(0))))
    to_come = Counter(chain(*(solution for date, solution in days.items() if date > day(2))))
    near = set(chain(*(days[day(ahead)] for ahead in range(3))))
    return next(word for word, _ in to_come.most_common() if word in past - near)


# Taking a word out


@pytest.mark.parametrize("how", ["--avoid", "remove-words", "the manifest"])
def test_only_the_days_to_come_that_hold_a_word_change(wcdb, year, english, how):
    word = word_past_and_to_come(year)
    if how == "remove-words":
        assert "Copied 'english' to 'default'" in wcdb(how, word).stderr
    if how == "the manifest":
        with manifest_of("site") as manifest:
            manifest["options"]["avoid"].append(word)
    said = wcdb("game", "site", *[how, word] * (how == "--avoid")).stderr
    after = days_of("site")
    begun, to_come = holding(word, after), changed(year, after)
    assert begun + to_come == holding(word, year) and max(begun) < day(0) < min(to_come) and len(to_come) > 1
    assert re.findall(r"\d{4}-\d\d-\d\d", said) == to_come + begun and f"{word} stays in" in said
    assert all(english.check(after[date]).par == 5 == len(after[date]) - 1 for date in to_come)
    assert len(set(chain(*ends_of(after)))) == 2 * len(after) == 730
    page, manifest = (data.decode() for _, data in sorted(contents("site").items())[:2])
    assert ">Nudge<" in page and "pigs" in json.loads(manifest)["options"]["avoid"]


def test_after_a_word_is_avoided_nothing_more_changes_and_no_puzzle_comes_twice(wcdb, weeks):
    wcdb("game", "site", "--avoid", word_past_and_to_come(weeks))
    written, before = contents("site"), days_of("site")
    assert "day" not in wcdb("game", "site").stderr and contents("site") == written
    assert "day" not in wcdb("game", "site", "--days", 150).stderr
    after = days_of("site")
    assert changed(before, after) == [] and len(set(ends_of(after))) == len(after) == 150


def test_when_most_days_lose_a_word_still_no_puzzle_comes_twice(wcdb, weeks):
    avoided = {solution[1] for solution in list(weeks.values())[6:26]}
    wcdb("game", "site", "--avoid", ",".join(avoided))
    after = days_of("site")
    assert len(changed(weeks, after)) >= 20 and len(set(ends_of(after))) == len(after) == 40
    assert all(avoided.isdisjoint(solution) for date, solution in after.items() if date > day(1))


def test_a_pair_that_is_lost_moves_no_other(wcdb, english):
    pairs = ["head tail", "cat dog", "cold warm", "pig sty", "love hate", "four five"]
    wcdb("game", "site", "--from", day(3), "--pairs", write("pairs.txt", pairs[:5]))
    before = days_of("site")
    wcdb("game", "site", "--avoid", f"dog,{before[day(5)][1]}")
    after = days_of("site")
    assert changed(before, after) == [day(4), day(5)] and list(after) == list(before)
    assert "dog" not in after[day(4)] and english.check(after[day(4)]).valid and after[day(5)][::4] == ["cold", "warm"]
    wcdb("game", "site", "--pairs", write("pairs.txt", pairs))
    ends = [f"{solution[0]} {solution[-1]}" for solution in days_of("site").values()]
    assert ends == [pairs[0], *pairs[2:]]


def test_a_listed_word_that_is_avoided_leaves_the_others_their_days(wcdb, english):
    wcdb("game", "site", "--from", day(3), "--seed", "s", "--using", write("list.txt", ["cold", "ship", "rain", "cat"]))
    before = days_of("site")
    wcdb("game", "site", "--avoid", before[day(3)][0])
    after = days_of("site")
    assert changed(before, after) == [day(3)] and list(after) == list(before)


# Which dictionary


def test_another_dictionary_is_refused_until_the_manifest_names_it(wcdb, year, small):
    written = contents("site")
    said = wcdb("game", "site", status=2).stderr
    assert "not 'default'. Choose those with -d english" in said and contents("site") == written
    wcdb("import", write("more.txt", sorted(set(chain(*year.values())))), "-d", "mine")
    assert 'set "dictionary" to "mine"' in wcdb("game", "site", "-d", "mine", status=2).stderr
    with manifest_of("site") as manifest:
        manifest["dictionary"] = "mine"
    wcdb("game", "site", "-d", "mine")
    assert days_of("site") == year


def test_a_file_is_known_when_edited_or_moved_but_not_by_its_name_alone(wcdb):
    for folder, words in ("one", LETTERS), ("other", LETTERS[5:]):
        Path(folder).mkdir()
        write(f"{folder}/words.txt", words)
    wcdb("game", "site", "-d", "one/words.txt", "--days", 5)
    written = contents("site")
    said = wcdb("game", "site", "-d", "other/words.txt", status=2).stderr
    assert "another file called 'words.txt'" in said and contents("site") == written
    wcdb("game", "site", "-d", write("one/words.txt", LETTERS[1:]))
    wcdb("game", "site", "-d", Path("one").rename("moved") / "words.txt")
    with manifest_of("site") as manifest:
        manifest["word_list"] = json.loads(re.search(r"\[.*\]", said)[0])
    wcdb("game", "site", "-d", "other/words.txt")


# Editing the manifest


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"count": 40', '"count": "30"', '"count" must be a whole number from 1, without quotes'),
        ('"count": 40', '"count": 4000000', '"count" is wrong'),
        ('"count"', '"cuont"', 'no key "cuont". Did you mean "count"?'),
        ('"steps"', '"stpes"', 'no key "stpes". Did you mean "steps"?'),
        ('"3-3"', '"3-3",', "line 7 has a comma too many"),
        ('"held",', '"held"', "line 5 is not valid JSON"),
        ('"3-3"', '"3-3", "avoid": "pig"', '"avoid" must be a list such as'),
        ('"3-3"', '"3-3", "unique": "no"', '"unique" must be true or false'),
        ('"3-3"', '"3-3", "level": "hard"', '"level" is wrong'),
        ('"3-3"', '"3-3", "pairs": [1]', '"pairs" must be a list of pairs'),
        ('"3-3"', '"6-3"', '"steps" is wrong'),
        ('"count": 40', '"avoid": ["pig"]', '"avoid" belongs inside "options"'),
        ('"count": 40', '"count": 40, "count": 50', '"count" comes twice'),
        ('"seed": "held",', "", '"seed" is missing'),
        ('"first_day": "', '"first_day": "soon', '"first_day" must be a date'),
        ('"phrases": {}', '"phrases": {"game.hnit": "x"}', "no phrase 'game.hnit'"),
        ('"phrases": {}', '"phrases": {"game.hint": 1}', '"phrases" must be a table of texts'),
        ('"days": {', '"days": {"Monday": "aab abb",', '"Monday" must be a date'),
        ('"days": {', '"days": {"2099-01-01": 5,', "2099-01-01 must have a chain"),
        ('"days": {', '"days": {"2099-01-01": "aab bbb",', "on 2099-01-01, 'aab' to 'bbb' is not one step"),
        ('"days": {', '"days": {"2099-01-01": "aab abb aab",', "on 2099-01-01, a word comes twice"),
        ('"days": {', '"days": {"2099-01-01": "aab azb",', "on 2099-01-01, 'azb' is not in the dictionary"),
    ],
)
def test_a_slip_in_the_manifest_is_named_and_nothing_is_written(wcdb, weeks, old, new, said):
    path = Path("site/wcdb-game.json")
    path.write_text(path.read_text().replace(old, new, 1))
    written = contents("site")
    error = wcdb("game", "site", status=2).stderr
    assert said in error and "wcdb-game.json" in error and contents("site") == written


def test_an_edit_to_a_day_that_has_begun_is_warned_of(wcdb, weeks):
    for number, has_begun in (0, True), (9, False):
        with manifest_of("site") as manifest:
            manifest["days"][day(number)] = " ".join(reversed(weeks[day(number)]))
        assert ("has begun" in wcdb("game", "site").stderr) == has_begun


def test_a_day_that_was_edited_is_kept_until_it_loses_a_word(wcdb, weeks):
    longer = ["aab", "aac", "abc", "bbc", "bbb", "bab"]
    with manifest_of("site") as manifest:
        manifest["days"][day(9)] = " → ".join(longer).upper()
    assert "'aac' is a word that the game avoids" in wcdb("game", "site", "--avoid", "aac", status=2).stderr
    assert f"Kept {day(9)} as it was edited. Its par is 1" in wcdb("game", "site").stderr
    assert days_of("site") == weeks | {day(9): longer}
    wcdb("game", "site", "--seed", "other")
    assert days_of("site")[day(9)] == longer and days_of("site")[day(10)] != weeks[day(10)]
    wcdb("game", "site", "--avoid", "aac")
    assert "aac" not in days_of("site")[day(9)]


# The folder and the length of the series


@pytest.mark.parametrize(
    "names", [[".git/HEAD"], [".git/HEAD", "README.md", "LICENSE"], [".wcdb-game.json.wcdb-draft"]]
)
def test_a_fresh_repository_or_a_killed_runs_draft_is_no_obstacle(wcdb, small, names):
    for path in map(Path("site").joinpath, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    wcdb("game", "site", "--days", 1)
    assert len(days_of("site")) == 1
    assert all(Path("site", name).exists() != name.endswith("draft") for name in names)


def test_days_is_a_total_and_an_end_within_a_month_is_announced(wcdb, weeks):
    assert "last day" not in wcdb("game", "site", "--days", 36).stderr
    assert f"The last day of the series is {day(31)}." in wcdb("game", "site", "--days", 35).stderr
    assert list(days_of("site")) == [day(ahead) for ahead in range(-3, 32)]


# What the players see


def test_a_past_day_keeps_its_par_and_its_words_whatever_is_edited(new_player, db):
    db.import_words(["aaa", "aab", "abb", "cbb", "cbc", "xbb", "xbx"])
    words = db["default"]
    words.write_game("site", from_=day(-2), pairs=[("aaa", "cbc"), ("abb", "xbx")])
    words.add_words(["aac", "abc"])
    words.remove_words("aab")
    words.write_game("site")
    player = new_player().open(f"{address_of('site')}?day={day(-2)}")
    expect(player.score).to_have_text("Steps 0 · Par 4")
    player.enter("aab")
    assert player.chain == ["aaa", "aab"]
    player.press("Undo")
    player.enter("aac", "abc", "cbc")
    expect(player.verdict).to_have_text("Solved under par!")
    player.open(f"{address_of('site')}?start=aaa&end=abb").enter("aab")
    expect(player.message).to_have_text("aab is not in the word list.")


def test_a_game_of_the_last_release_is_carried_on_with_its_players(wcdb, new_player):
    shutil.copytree(ROOT / "tests" / "fixtures" / "game-0.2", "site")
    before = days_of("site")
    first, second, third = list(before)[:3]
    player = new_player()
    player.at(first).open(address_of("site")).enter(*before[first][1:])
    player.at(second).open(address_of("site")).enter(before[second][1])
    with publishers_clock(second):
        assert "another file" in wcdb("game", "site", "-d", write("abcd.txt", strings("xyz", 3)), status=2).stderr
        wcdb("game", "site", "-d", write("abcd.txt", LETTERS), "--days", 20)
    assert changed(before, days_of("site")) == [] and "aab" not in chain(*days_of("site").values())
    player.open(address_of("site")).enter(*before[second][2:])
    player.at(third).open(address_of("site")).press("Nudge")
    player.enter(*before[third][1:])
    assert (player.page.title(), player.figures()["Streak"]) == ("Ours", 3)


def test_a_month_of_edits_to_a_game_of_the_last_release_leaves_a_players_history_whole(wcdb, new_player, db_path):
    first, released = datetime.date(2027, 3, 1), ROOT / "tests" / "fixtures" / "release-3"
    shutil.copy(released / "words.db", db_path)
    days = days_of(shutil.copytree(released / "game", "site"))
    wcdb("import", "-", "--replace", "--ranked", input=wcdb("words").stdout)  # the game was set with --top

    def avoid(ahead):
        return ["--avoid", ahead[1]]

    def remove(ahead):
        wcdb("remove-words", ahead[0])

    def add(_):
        wcdb("add-words", f"zz{next(new_letters)}")

    def rewrite(ahead):
        with manifest_of("site") as manifest:
            manifest["days"][holding(ahead[0], days)[-1]] = " ".join(reversed(ahead))

    def extend(_):
        return ["--days", len(days) + 7]

    player, played, new_letters = new_player(), {}, iter("abcdef")
    for number, edit in enumerate([avoid, remove, add, rewrite, extend] * 6):
        date = day(number, first)
        played[date] = days[date]
        words = wcdb("words").stdout.split()
        par = networkx.shortest_path_length(graph_of(words), days[date][0], days[date][-1])
        player.at(date).open(address_of("site")).enter(days[date][1])
        with publishers_clock(date):
            wcdb("game", "site", *edit(days[day(number + 2, first)]) or ())
        days = days_of("site")
        player.open(address_of("site")).enter(*played[date][2:])
        assert player.figures() == {"Steps": 4, "Par": par, "Hints": 0, "Streak": number + 1}
    assert played.items() <= days.items() and list(days) == [day(number, first) for number in range(60 + 6 * 7)]
    player.press("Archive")
    assert player.figures("#record") == {"Played": 30, "Solved": 30, "Streak": 30, "Best streak": 30}


def test_a_shorter_series_does_not_speak_of_days_that_an_avoided_word_would_have_moved(wcdb, weeks):
    wcdb("game", "site", "--avoid", weeks[day(5)][1])
    notes = wcdb("game", "site", "--days", 20).stderr
    assert "Dropped 20 days" in notes and "Kept" not in notes


def test_setting_a_begun_day_by_hand_keeps_a_players_solve_and_streak(wcdb, weeks, new_player):
    player = new_player()
    for date in day(-1), day(0):
        player.at(date).open(address_of("site")).enter(*weeks[date][1:])
    with manifest_of("site") as manifest:
        manifest["days"][day(0)] = " ".join(weeks[day(20)])
    wcdb("game", "site")
    assert player.open(address_of("site")).chain[:3] == weeks[day(0)][:3] and player.figures()["Streak"] == 2
    assert new_player().open(address_of("site")).ends == weeks[day(20)][::3]


def test_a_player_is_told_of_the_removed_word_that_cut_their_chain(wcdb, weeks, new_player):
    start, first, *_, end = weeks[day(5)]
    address = f"{address_of('site')}?start={start}&end={end}"
    player = new_player().open(address)
    player.enter(first)
    wcdb("remove-words", first)
    with manifest_of("site") as manifest:
        manifest["days"] = {date: solution for date, solution in manifest["days"].items() if first not in solution}
    wcdb("game", "site")
    player.page.reload()
    assert player.chain == [start]
    expect(player.message).to_contain_text(first)


def test_enter_does_not_reopen_a_panel_that_was_closed_with_the_mouse(weeks, new_player):
    player = new_player().open(address_of("site"))
    for name in "Archive", "Close":
        player.page.get_by_role("button", name=name, exact=True).last.click()
    player.enter(weeks[day(0)][1])
    assert player.chain == weeks[day(0)][:2] and not player.page.locator("dialog[open]").count()


@pytest.mark.parametrize("error", [UnknownDictionary, UnknownWord])
def test_a_run_that_waited_for_another_sees_the_words_as_they_now_are(db, db_path, error):
    db.import_words(LETTERS)
    db["default"].write_game("site", days=10, start="aab")
    before = contents("site")
    with ThreadPoolExecutor() as threads, WordDatabase(db_path) as other:
        with locked("site"):
            run = threads.submit(db["default"].write_game, "site", days=12)
            wait([run], timeout=0.3)
            other.drop("default") if error is UnknownDictionary else other["default"].remove_words("aab")
        with pytest.raises(error):
            run.result()
    assert contents("site") == before
