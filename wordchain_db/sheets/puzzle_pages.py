"""The pages of a sheet of puzzles. Lengths are in millimetres, and type sizes in points."""

import itertools
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import Any

from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.sheets.pages import (
    BOLD,
    GAP,
    Block,
    Design,
    Page,
    Room,
    TextBox,
    even_parts,
    levelled,
    text_height,
    text_width,
    type_size,
)
from wordchain_db.sheets.support import LESS, MARKS, STANDARD, Line, lines_of, lines_of_also, word_bank
from wordchain_db.words import Moves

# A chain is split if its rows or rungs would have to be lower.
LOWEST_ROW, LOWEST_RUNG, TALLEST_RUNG = 7, 10.5, 32
RAILS, RAIL_ENDS, RUNG, BADGE = 11, 9, 4.4, 15  # a guided ladder's rails across and down, a rung, and its number
# The heights to try for a row on a spelling list's sheet. The first gives each ladder a whole page.
SPELLING_ROWS = 999, 20, 18, 16, 15, 14, 13, 12, 11, 10.6
CRAMPED_ROW, TALLEST_ALSO = 12, 15  # a lower row than the first is worse than a second page
SPELLING_PAGES = 2
ALSO_NUMBER = 9  # the width of the number before a word that is on no rung

Numbered = Sequence[tuple[int, Puzzle]]
Facts = dict[str, Any]


def title_of(puzzle: Puzzle, say: Phrases) -> str:
    """Return the title of a guided ladder."""
    return puzzle.title or say.fill("ladder.title", start=puzzle.shown(puzzle.start))


def steps_text(puzzle: Puzzle, say: Phrases) -> str:
    return say.fill("step" if puzzle.steps == 1 else "steps", steps=puzzle.steps)


def heading_of(puzzle: Puzzle, say: Phrases) -> str:
    """Return a guided ladder's title, or else the question that names a puzzle's ends and par."""
    if puzzle.moves:
        return title_of(puzzle, say)
    start, end = puzzle.shown(puzzle.start), puzzle.shown(puzzle.end)
    return say.fill("question", start=start, end=end, steps=steps_text(puzzle, say))


class PuzzlePages:
    """Layout of a set's cover, questions and answers, as blocks for the macros of puzzles.html."""

    def __init__(self, puzzles: Sequence[Puzzle], design: Design, say: Phrases, *, has_name: bool) -> None:
        self.design, self.say = design, say
        self.numbered = list(enumerate(puzzles, 1))
        self.runs = [list(run) for _, run in groupby(self.numbered, lambda pair: bool(pair[1].moves))]
        self.name = say["name"] if has_name else ""
        self.most_pages = 1  # of a spelling sheet so far: a thinner version would show who has less help

    def cover(self) -> list[Page]:
        design = self.design
        rules = " ".join(dict.fromkeys(self._rules(run, STANDARD) for run in self.runs))
        title = TextBox.fitted(design.title, design.size * 3, Room(design.room.width, 60), bold=True)
        return design.page("cover").filled([Block(0, 0, {"title": title, "rules": design.paragraph(rules)})], 999)

    def questions(self, support: str, mark: str) -> Iterator[Page]:
        """Yield the pages for the pupils of one level of support, each with that level's mark if it has one."""
        design = self.design
        for run in self.runs:
            intro = "" if design.is_book else self._rules(run, support)
            if run[0][1].moves:
                page = design.page("guided", name=self.name, running=True, mark=mark)
                yield from self._guided_pages(run, support, intro, page)
            else:
                page = design.page("ladder", name=self.name, intro=intro, mark=mark)
                yield from self._classic_pages(run, support, page)

    def answers(self, versions: Sequence[str]) -> list[Page]:
        """Return the answer key, which says what the marks mean if there are several versions."""
        say, puzzles = self.say, [puzzle for _, puzzle in self.numbered]
        notes = []
        if len(versions) > 1:
            notes.append(say.fill("support_key", **MARKS))
        if not any(puzzle.moves or (puzzle.clues and LESS not in versions) for puzzle in puzzles):
            notes.append(say["answers_note"])
        page = self.design.page("answer", heading=say["answers"], intro=" ".join(notes))
        return page.filled(self._answer_blocks(page.room), 3)

    def _rules(self, run: Numbered, support: str) -> str:
        """Return the instructions for a run of puzzles of one kind."""
        puzzles = [puzzle for _, puzzle in run]
        if puzzles[0].moves:
            key = "guided_instructions"
        elif not all(Moves().allow(*step) for puzzle in puzzles for step in pairwise(puzzle.solution)):
            key = "mixed_instructions"
        elif support != LESS and any(puzzle.clues for puzzle in puzzles):
            key = "clue_instructions"
        else:
            key = "instructions"
        return str(self.say[key])

    def _label(self, number: int, puzzle: Puzzle) -> Facts:
        """Return what is printed above a ladder of either kind."""
        say = self.say
        return {
            "number": number,
            "puzzle": puzzle,
            "label": say.fill("puzzle", number=number),
            "steps": steps_text(puzzle, say),
            "date": say.date(puzzle.date) if puzzle.date else "",
            "difficulty": say["difficulty"] if self.design.is_book and puzzle.difficulty else "",
        }

    def _question(self, number: int, puzzle: Puzzle, support: str) -> Facts:
        """Return a ladder's label, with its lines and word bank at one level of support."""
        lines = lines_of(puzzle, support, self.say)
        return self._label(number, puzzle) | {
            "lines": lines,
            "letters": max(len(line.letters) for line in lines),
            "bank": word_bank(lines, support, self.say),
            "has_clues": bool(puzzle.clues) and support != LESS,
        }

    def _classic_pages(self, run: Numbered, support: str, page: Page) -> list[Page]:
        """Return pages of classic ladders, with the largest boxes that take no more paper."""
        design = self.design
        questions = [self._question(number, puzzle, support) for number, puzzle in run]
        # Each part of a label is as wide as in any other puzzle, so that the columns line up.
        widths = [max(column) for column in zip(*(_label_widths(each, design) for each in questions), strict=True)]

        def blocks(box: float) -> Iterator[Block]:
            for question in questions:
                yield from _classic(question, list(filter(None, widths)), box, design, page.room)

        return page.best_filled(blocks, design.boxes, stretch=40)

    def _guided_pages(self, run: Numbered, support: str, intro: str, page: Page) -> list[Page]:
        """Return a page for each guided ladder, or the shared pages of a spelling list."""
        design, room = self.design, page.room
        ladders: list[Facts] = []
        for number, puzzle in run:
            facts = self._question(number, puzzle, support)
            texts = {
                "title": design.heading(title_of(puzzle, self.say)),
                "intro": design.paragraph("" if ladders and puzzle.listed is not None else intro),
                "bank": design.paragraph(facts["bank"]),
            }
            heading = design.label + sum(text.height + 2 for text in texts.values() if text.text) + 4
            ladders.append(facts | texts | {"heading": heading})
        if run[-1][1].listed is not None:
            return self._spelling_pages(ladders, support, page)
        return page.filled((block for ladder in ladders for block in _guided(ladder, design, room)), 0)

    def _spelling_pages(self, ladders: list[Facts], support: str, page: Page) -> list[Page]:
        """Return ladders and the list's other words, on two pages if rows of any usable height allow that.

        Those words follow the last ladder. Some go under the first only if that saves a page or cramped rows.
        """
        design, room = self.design, page.room
        also = list(enumerate(lines_of_also(ladders[-1]["puzzle"].also or ())))
        scale = 2 if design.is_large else 1

        def ladder_blocks(ladder: Facts, row: float) -> list[Block]:
            height = min(ladder["heading"] + RAIL_ENDS + row * scale * len(ladder["lines"]), room.height)
            return list(_guided(ladder, design, Room(room.width, height)))

        laid_out = {row: [ladder_blocks(ladder, row) for ladder in ladders] for row in SPELLING_ROWS}

        def pages(row: float, under_first: int) -> list[Page]:
            (first, *others), height = laid_out[row], min(row, TALLEST_ALSO) * scale
            early = self._also_blocks(also[:under_first], support, height, room)
            late = self._also_blocks(also[under_first:], support, height, room)
            return page.filled(itertools.chain(first, early, *others, late), 0)

        def badness(choice: tuple[float, int]) -> tuple[float, ...]:
            row, under_first = choice
            count = len(pages(row, under_first))
            extra_pages, is_split = max(count - SPELLING_PAGES, 0), under_first > 0
            return extra_pages, -min(row, CRAMPED_ROW), is_split, max(count, self.most_pages), -row

        can_share = len(ladders) == 2 and len(also) < 20
        best = pages(*min(product(SPELLING_ROWS, range(len(also) + 1) if can_share else [0]), key=badness))
        self.most_pages = len(best)
        return best

    def _also_blocks(self, placed: list[tuple[int, Line]], support: str, height: float, room: Room) -> Iterator[Block]:
        """Yield a row of boxes beside each word's clue. The first carries the heading, to keep them together."""
        if not placed:
            return
        lines = [line for _, line in placed]
        design, letters = self.design, max(len(line.letters) for line in lines)
        box = min(height - 3, design.boxes[1], room.width * 0.52 / letters)
        beside = room.width - letters * box - ALSO_NUMBER - 5
        bank = design.paragraph(word_bank(lines, support, self.say))
        facts = {"macro": "also", "box": box, "letters": letters, "row": height, "bank": bank}
        heading = design.label + 4 + (bank.height + 2 if bank.text else 0)
        for place, line in placed:
            size = TextBox.fitted(line.clue, design.size, Room(beside, height - 0.6)).size
            own = {"place": place, "line": line, "size": size, "heading": heading}
            yield Block(room.width, height + heading, facts | own)
            heading = 0

    def _answer_blocks(self, room: Room) -> Iterator[Block]:
        """Yield each puzzle's answer. The type is a little smaller throughout if that keeps every chain to one line."""
        design = self.design
        indent = text_width(f"{len(self.numbered)}.", design.size * BOLD) + 3
        labels = [self._label(number, puzzle) for number, puzzle in self.numbered]
        chains = [f"{' → '.join(map(it['puzzle'].shown, it['puzzle'].solution))} {it['date']}" for it in labels]
        width = room.width - indent
        fitting = type_size(design.size, lambda size: all(text_width(chain, size) < width for chain in chains))
        largest = fitting if fitting >= design.size - 2 and not design.is_large else design.size
        for label, chain in zip(labels, chains, strict=True):
            puzzle = label["puzzle"]
            title = title_of(puzzle, self.say) if puzzle.moves else ""
            yield _answer(label | {"title": title, "indent": indent, "also": []}, chain, largest, room)
            words = [f"({number})\u00a0{entry['word']}" for number, entry in enumerate(puzzle.also or (), 1)]
            for part in even_parts(len(words), 100) if words else ():
                also = words[part.start : part.stop]
                facts = label | {"title": self.say["also"], "indent": indent, "also": also}
                yield _answer(facts, " – ".join(also), largest, room)


def _answer(facts: Facts, text: str, largest: float, room: Room) -> Block:
    """Return one entry of the answer key, in the largest type with which it fits a page."""

    def height(size: float) -> float:
        width, has_bold_words = room.width - facts["indent"], bool(facts["puzzle"].listed)
        return text_height(facts["title"], size, width, bold=True) + text_height(text, size, width, has_bold_words) + 2

    size = type_size(largest, lambda size: height(size) <= room.height)
    return Block(room.width, height(size), facts | {"size": size})


def _guided(facts: Facts, design: Design, room: Room) -> Iterator[Block]:
    """Yield a ladder that fills the room and is read from the bottom up, in parts if it is very long."""
    lines: list[Line] = facts["lines"]
    letters, down = facts["letters"], room.height - facts["heading"] - RAIL_ENDS
    parts = even_parts(len(lines), down / (LOWEST_RUNG * (2 if design.is_large else 1)))
    even = min(down / len(parts[0]), TALLEST_RUNG)
    box = min(even - RUNG, design.boxes[-1], (room.width * 0.44 - RAILS) / letters)
    beside = room.width - letters * box - RAILS - BADGE

    def needs(part: range, size: float) -> list[float]:
        heights = (
            text_height(lines[at].clue or "_", size, beside)
            + text_height(lines[at].instruction, size * 0.85, beside, True)
            for at in part
        )
        return [max(box + RUNG, height + 1.2) for height in heights]

    def fits(size: float) -> bool:
        if size > design.size:  # rungs are made uneven only to keep the type from shrinking
            return max(needs(range(len(lines)), size)) < even + 0.01
        return all(sum(needs(part, size)) < down + 0.01 for part in parts)

    size = type_size(max(design.size, 15), fits)
    for part in parts:
        heights = levelled(needs(part, size), min(down, TALLEST_RUNG * len(part)))
        yield Block(*room, facts | {"box": box, "size": size, "rungs": list(zip(part, heights, strict=True))})


def _classic(facts: Facts, widths: list[float], box: float, design: Design, room: Room) -> Iterator[Block]:
    """Yield a ladder that is read from the top down, in parts if it is very long."""
    lines, letters, has_clues = facts["lines"], facts["letters"], facts["has_clues"]
    is_stacked = not has_clues or sum(widths) + 2 * GAP > room.width
    heading = design.label + ((len(widths) - 1) * design.line if is_stacked else 0)
    box = min(box, (room.width * 0.55 if has_clues else room.width - GAP) / letters)

    def width_of(box: float) -> float:
        return room.width if has_clues else min(room.width - GAP, max(letters * box, *widths))

    bank_width = width_of(box)
    bank = TextBox.fitted(facts["bank"], design.size - 1, Room(bank_width, room.height / 3))
    below = GAP + (bank.height + 2 if bank.text else 0)
    down = room.height - heading - below
    parts = even_parts(len(lines), down / LOWEST_ROW)
    box = min(box, down / len(parts[0]))
    beside = room.width - letters * box - 5

    def heights(part: range, size: float) -> list[float]:
        return [max(box, text_height(lines[place].clue, size, beside) + 1.2) for place in part]

    size = type_size(design.size, lambda size: all(sum(heights(part, size)) < down + 0.01 for part in parts))
    width = bank_width if bank.text else width_of(box)
    facts = facts | {"box": box, "size": size, "width": width, "bank": bank}
    facts |= {"heading": heading, "is_stacked": is_stacked}
    for part in parts:
        rungs = list(zip(part, heights(part, size), strict=True))
        height = heading + sum(heights(part, size)) + below
        yield Block(min(width + GAP, room.width), height, facts | {"rungs": rungs, "height": height})


def _label_widths(facts: Facts, design: Design) -> list[float]:
    """Return the width of a label's first line, of its date and of its difficulty."""
    first = text_width(facts["label"], design.size * BOLD) + text_width(f"  {facts['steps']}", design.size * 0.8)
    details = facts["date"], facts["difficulty"] and f"{facts['difficulty']} ★★★★★"
    return [first, *(text_width(text, design.size * 0.7) for text in details)]
