"""Ladders for a spelling list, which hold as many of its words as will fit.

listed    A word of the list.
link      Any other word on the ladder. At most two stand between one listed word and the next.
also      The listed words that are on no rung. They follow the last ladder, each with a clue.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice, repeat
from random import Random

from wordchain_db.lexicon.language import Lexicon
from wordchain_db.puzzles.guided import GuidedBuilder, as_guided
from wordchain_db.puzzles.moves import CHANGE_END, CHANGE_START, CHANGE_TWO, move_between
from wordchain_db.puzzles.puzzle import CluedWord, Puzzle
from wordchain_db.puzzles.rungs import holds
from wordchain_db.puzzles.vocabulary import Vocabulary, blanked_meaning
from wordchain_db.search.walk import layers_from, paths_from
from wordchain_db.sets import Used, words_of
from wordchain_db.words import LEVELS, is_english, length_of, mentions, normalise

DEFAULT_LADDERS = 2
MIN_RUNGS, MAX_RUNGS = 4, 12
MAX_LINKS_IN_A_ROW = 2
MAX_TARGETS = 60  # the words of a long list that one ladder tries for
WALKS, TRIES_FOR_EACH_WALK = 120, 30
LISTED_WORTH = 3.5  # more than two links cost, so that a word is always worth reaching
MOVE_COSTS = {CHANGE_TWO: 0.3, CHANGE_START: 0.5, CHANGE_END: 0.6}  # a small step shows a pattern best
CLUED_ENDINGS = "ing", "est", "ed", "er", "s"  # those that a clue can show after its stem's clue


class SpellingList:
    """A list's words by their stored form. `printed` has each as a sheet prints it, and `clues` those that have one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        lexicon, typed = vocabulary.lexicon, list(vocabulary.request.using)
        texts = dict(zip(vocabulary.source.normalise(typed), typed, strict=True))
        names = _names(texts, vocabulary.source.known(texts), lexicon)
        words = [word for word in texts if word not in vocabulary.avoided]
        self.printed = {word: names.get(word) or lexicon.shown(word) for word in words}
        found = vocabulary.clues_by_word(words)
        self.clues: dict[str, str] = {}
        for word in words:
            clue = found.get(word)
            if word in names and not vocabulary.listed[word]:  # a turkey's clue is no use for Turkey
                clue = lexicon.clue_of(names[word])
            elif clue and not vocabulary.listed[word]:
                clue = _clue_by_stem(word, lexicon) or clue
            if clue and not mentions(clue, vocabulary.avoided):
                self.clues[word] = clue


def _names(texts: dict[str, str], known: Set[str], lexicon: Lexicon) -> dict[str, str]:
    """Return the words that keep a capital, each as it is printed.

    A capital on a word of the dictionary is taken for a habit of typing, unless the list shows that it is meant.
    """
    capitalised = {word for word, text in texts.items() if not text.islower() and lexicon.shown(word) == word}
    is_mixed = any(map(str.islower, texts.values()))
    has_name_clue = {word for word in texts if lexicon.clue_of(word.capitalize())}
    names = (capitalised | has_name_clue) - known
    is_list_of_names = len(names) >= len(capitalised & known) and len(names) > (len(texts) / 2 if is_mixed else 0)
    if is_list_of_names:
        names |= capitalised
    elif names or is_mixed:
        names |= capitalised & has_name_clue
    as_typed = {word for word in names if is_mixed and normalise(texts[word]) == word != texts[word]}
    return {word: texts[word] if word in as_typed else word.capitalize() for word in names}


def _clue_by_stem(word: str, lexicon: Lexicon) -> str | None:
    """Return a child's clue for an English form that has only an adult's definition, from the clue of its stem."""
    if lexicon.clue_of(word) or not (is_english(lexicon.code) and lexicon.is_within(word, "child")):
        return None
    stems = [stem for stem in lexicon.lemmas(word) if lexicon.clue_of(stem) and lexicon.level_of(stem)]
    stems = [stem for stem in stems if not lexicon.is_s_form(stem)]  # tensest is not from tens
    ending = next(filter(word.endswith, CLUED_ENDINGS), None)
    if not (stems and ending):
        return None
    stem = min(stems, key=lambda stem: (LEVELS.index(str(lexicon.level_of(stem))), -len(stem), stem))
    return blanked_meaning(f"{lexicon.clue_of(stem)} (+ {ending})", word, lexicon)


class SpellingBuilder(GuidedBuilder):
    """Builder of ladders whose answers are the words of `using`."""

    def __init__(self, vocabulary: Vocabulary, seed: str) -> None:
        super().__init__(vocabulary, seed)
        self.list = SpellingList(vocabulary)
        self.wide = self._rungs(True)  # with the dull words, since a list of plurals needs plurals as links
        # A rung with no clue would stop the climb, so such a word follows the ladders.
        self.on_graph = [
            word for word in self.list.clues if word in self.wide.graph.words and self._has_length_asked(word)
        ]
        self.neighbours = cache(self._neighbours)
        self.is_link = cache(self._is_link)

    def positions(self, first: int, count: int | None) -> Iterable[int]:
        return range(first, first + count if count else DEFAULT_LADDERS)

    def steps_at(self, position: int) -> int | None:
        return super().steps_at(position) if self.request.pars else None

    @cached_property
    def expected_count(self) -> int:
        return self.request.count or DEFAULT_LADDERS

    def next_item(self, position: int, used: Used, rng: Random) -> Puzzle | None:
        """Return a ladder of words that are on none yet. A ladder that nobody asked for must hold at least two."""
        steps, unplaced = self.steps_at(position), [word for word in self.on_graph if word not in used.words]
        if used.chains and not self.request.count:
            words = LadderSearch(self, unplaced, steps, used, rng).best(at_least=2)
            return self._ladder(words) if words and words[0] not in self.list.printed else None
        return self._any_ladder(unplaced, steps, used, rng)

    def replacement(
        self, item: Puzzle, others: Sequence[Puzzle], rejected: Iterable[Sequence[str]] = ()
    ) -> Puzzle | None:
        """Return another ladder for the words that the others lack. Any that it leaves out go to `also`."""
        elsewhere = words_of(others)
        used = Used([*rejected, *(other.words for other in others), item.words])
        unplaced = [word for word in self.on_graph if word not in elsewhere]
        return self._any_ladder(unplaced, item.steps if self.request.pars else None, used, self._rng(*item.words))

    def _any_ladder(self, unplaced: list[str], steps: int | None, used: Used, rng: Random) -> Puzzle | None:
        """Return a ladder of the unplaced words, or else of any listed ones, or else a short one of other words."""
        for targets in unplaced, sorted(self.on_graph, key=used.words.__getitem__):
            if words := LadderSearch(self, targets, steps, used, rng).best(at_least=1):
                return self._ladder(words)
        slots = [slot._replace(steps=steps or MIN_RUNGS + 1) for slot in self.related_slots(used)]
        plain = self.fill(slots, used, rng)
        return plain and self._with_list(plain)

    def _ladder(self, words: list[str]) -> Puzzle:
        clues = [self.wide.clues.get(word) for word in words]
        ladder = as_guided(self.vocabulary, Puzzle.of(words, clues=clues))
        if any(holds(str(ladder.title), word) for word in self.list.printed):
            ladder = replace(ladder, title=None)
        return self._with_list(ladder)

    def _with_list(self, ladder: Puzzle) -> Puzzle:
        """Give a ladder the whole list. `share_out` then leaves each word in one place."""
        also = [CluedWord(word=text, clue=self.list.clues.get(word)) for word, text in self.list.printed.items()]
        return replace(ladder, listed=[], also=also)

    def _has_length_asked(self, word: str) -> bool:
        return self.request.length in (None, length_of(word))

    def _neighbours(self, word: str) -> list[str]:
        graph = self.wide.graph
        near = graph.by_any_move(word) | graph.by_an_end(word)
        return sorted(other for other in near if other in self.list.clues or self.is_link(other))

    def _is_link(self, word: str) -> bool:
        """Return whether a word may stand between listed ones. Its clue must not spell one of them out."""
        if word in self.list.printed or word not in self.wide.links:
            return False
        if self.lexicon and not self.lexicon.clue_of(word):  # it has only an adult's definition
            return False
        return not any(self.wide.gives_away(word, listed) for listed in self.on_graph[:MAX_TARGETS] if len(listed) > 2)

    def is_fair(self, word: str, answer: str) -> bool:
        """Return whether a step may be taken. One that only adds an ending may be just what the list teaches."""
        if answer in self.list.printed:
            return word != answer + "s"
        return self.wide.is_fair(word, answer)


class LadderSearch:
    """One search for a ladder: many random walks, each always heading for the nearest word not yet on it."""

    def __init__(
        self, builder: SpellingBuilder, targets: Sequence[str], steps: int | None, used: Used, rng: Random
    ) -> None:
        self.builder, self.used, self.rng = builder, used, rng
        self.targets = list(targets[:MAX_TARGETS])
        self.min_rungs, self.max_rungs = steps or MIN_RUNGS, steps or MAX_RUNGS
        self.distances: dict[str, dict[str, int]] = {}  # from each word to the targets within reach of it
        for target in self.targets:
            for distance, layer in enumerate(islice(layers_from(target, self._links_beside), MAX_LINKS_IN_A_ROW + 1)):
                for word in layer:
                    self.distances.setdefault(word, {})[target] = distance

    def best(self, at_least: int) -> list[str] | None:
        """Return the cheapest new ladder that has so many targets, or None."""
        walks = [self._walk(target) for target in self.targets for _ in range(WALKS // len(self.targets))]
        ladders = (self._with_lead_in(walk) for walk in sorted(walks, key=self._cost)[: WALKS // 4])
        found = [
            words
            for words in ladders
            if tuple(words) not in self.used.chains and sum(word in self.targets for word in words[1:]) >= at_least
        ]
        return min(found, key=self._order, default=None)

    def _order(self, words: list[str]) -> tuple[bool, bool, float]:
        """Return a sort key. It is worst to print a listed word as the given one, and next worst to be too short."""
        return words[0] in self.targets, len(words) <= self.min_rungs, self._cost(words[1:])

    def _links_beside(self, words: Set[str]) -> set[str]:
        return {other for word in words for other in self.builder.neighbours(word) if self.builder.is_link(other)}

    def _walk(self, first: str) -> list[str]:
        """Return the cheapest of a few random paths from one target that end on a target."""
        self.builder.vocabulary.source.deadline.check()
        paths = islice(paths_from(first, self._next_rungs), TRIES_FOR_EACH_WALK)
        return min((list(path) for path in paths if path[-1] in self.targets), key=self._cost)

    def _next_rungs(self, words: list[str]) -> Iterator[str]:
        """Yield the words that may come next, first those nearest to a target."""
        links_so_far = next(count for count, word in enumerate(reversed(words)) if word in self.targets)
        most_links = min(MAX_LINKS_IN_A_ROW - links_so_far, self.max_rungs - len(words) - 1)
        costs = {}
        for word in self.builder.neighbours(words[-1]):
            reachable = [links for target, links in self.distances.get(word, {}).items() if target not in words]
            if word not in words and reachable and min(reachable) <= most_links:
                costs[word] = min(reachable) + _move_cost(words[-1], word) + self._word_cost(word) + self.rng.random()
        return (word for word in sorted(costs, key=costs.__getitem__) if self.builder.is_fair(words[-1], word))

    def _with_lead_in(self, walk: list[str]) -> list[str]:
        """Put a given word below a walk, so that its first word is an answer, and more if the ladder is too short."""
        builder, wanted = self.builder, max(self.min_rungs + 1 - len(walk), 1)

        def below(path: list[str]) -> Iterator[str]:
            links = self._links_beside({path[-1]}).difference(path, walk) if len(path) <= wanted else set()
            costs = {
                word: self._word_cost(word) + _move_cost(word, path[-1]) + self.rng.random() / 4
                for word in sorted(links)
            }
            return (word for word in sorted(costs, key=costs.__getitem__) if builder.is_fair(word, path[-1]))

        lead_in = max(map(list, islice(paths_from(walk[0], below), wanted * 3)), key=len)
        return [*reversed(lead_in[1:]), *walk]

    def _cost(self, words: Sequence[str]) -> float:
        word_costs = (-LISTED_WORTH if word in self.targets else 1 + self._word_cost(word) / 2 for word in words)
        return sum(word_costs) + sum(map(_move_cost, words, words[1:])) / 2

    def _word_cost(self, word: str) -> float:
        """Return a cost of up to about 1 for a link that is dull, or is on another ladder."""
        if word in self.targets:
            return 0
        return self.builder.wide.cost(word) / 3 + min(self.used.words.get(word, 0), 1) / 2


def _move_cost(word: str, other: str) -> float:
    return MOVE_COSTS.get(str(move_between(word, other)), 0)


def list_of(ladders: Iterable[Puzzle]) -> dict[str, str | None]:
    """Return the words of the list that some ladders were made for, as they are printed, with their clues."""
    entries: dict[str, str | None] = {}
    for ladder in ladders:
        clues = dict(zip(map(ladder.shown, ladder.words), ladder.clues or (), strict=False))
        for text in ladder.listed or ():
            entries.setdefault(text, clues.get(text))
        for entry in ladder.also or ():
            entries.setdefault(entry["word"], entry["clue"])
    return entries


def share_out(entries: dict[str, str | None], ladders: list[Puzzle], avoided: Set[str]) -> list[Puzzle]:
    """Return the ladders with each word of a list on its rung, or else in the last one's `also`."""
    texts = {normalise(text, ladders[0].language): text for text in entries}
    clues = {word: entries[text] for word, text in texts.items() if not mentions(entries[text] or "", avoided)}
    shared = []
    for ladder in ladders:
        own = zip(ladder.words, ladder.clues or repeat(None), strict=False)
        listed = [texts[word] for word in ladder.words[1:] if word in texts]
        with_clues = [clues.get(word) if word in texts else clue for word, clue in own]
        shared.append(replace(ladder, clues=with_clues, listed=listed, also=None))
    left_out = {word for ladder in ladders for word in ladder.words[1:]} | set(avoided)
    also = [CluedWord(word=text, clue=clues.get(word)) for word, text in texts.items() if word not in left_out]
    return [*shared[:-1], replace(shared[-1], also=also)]
