"""What stands around the words: titles, licence text and signatures."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from wordchain_db.readers.entries import holds_word
from wordchain_db.readers.header import names_columns

EDGE = 1_000  # lines at each end in which a frame is looked for
SAMPLE = 2_000  # lines from between the ends on which the shape is judged
SAMPLED_WIDTH = 2_000

RULE = re.compile(r"\s*(--|([-=*_~+])\2\2(\2{0,2}|.*\2\2\2))\s*$")
RULE_SIGNS = "-=*_~+"
FIELDS = re.compile(r"\t|[;|]\S|,[^\s\d]|\D,\d")
HEADWORD = re.compile(r"""["']?\S+["']?(\s\s|:\s|\s[-–—=]\s)|[A-Z]{2,}\s+\W?[a-z]""")


@dataclass
class Body:
    """Where the words lie among the lines, and a sample of them in order."""

    start: int
    stop: int
    sample: list[str]

    def of(self, lines: Iterable[str], framing: Callable[[str], None]) -> Iterator[str]:
        """The body's lines that are not blank. The lines around it go to `framing`."""
        for number, line in enumerate(lines):
            if line and not line.isspace() and not (line.lstrip()[0] in RULE_SIGNS and RULE.match(line)):
                if self.start <= number < self.stop:
                    yield line
                else:
                    framing(line)


def find_body(lines: Iterable[str]) -> Body:
    survey, total = _survey(line[:SAMPLED_WIDTH] for line in lines)
    blocks = _blocks(survey)
    if not blocks:
        return Body(0, total, [])
    core = max(blocks, key=lambda block: (_records(survey, block), len(block)))
    outlines = Counter(_outline(survey[number]) for number in core)
    usual = {outline for outline, count in outlines.items() if count >= 0.05 * len(core)}
    above = _frame_depth(survey[: core.start], usual, titled=len(usual) == 1 and len(core) >= 3)
    below = _frame_depth(survey[core.stop :][::-1], usual, titled=False)
    # A header may be set apart as a title is, but it says what the figures mean.
    above = next((n for n in range(max(above - 3, 0), above) if names_columns(survey[n])), above)
    sample = [line for line in survey[above : len(survey) - below] if line.strip() and not RULE.match(line)]
    return Body(above, total - below, sample)


def _survey(lines: Iterator[str]) -> tuple[list[str], int]:
    """Both ends whole, with runs of lines from between them; and how many lines there are."""
    head = list(islice(lines, EDGE))
    total = len(head)
    runs: list[list[str]] = []
    latest: deque[list[str]] = deque()
    while stretch := list(islice(lines, EDGE)):
        total += len(stretch)
        latest.append(stretch)
        if len(latest) > 2:
            runs.append([line for line in latest.popleft()[:20] if line.strip() and not RULE.match(line)])
    middle = [line for run in runs[:: len(runs) * 20 // SAMPLE + 1] for line in run]
    tail = [line for stretch in latest for line in stretch]
    return head + middle + tail, total


def _blocks(lines: list[str]) -> list[range]:
    """The runs of lines between blank lines and rules. In a double-spaced file a blank line parts nothing."""
    blank = [not line.strip() for line in lines]
    spaced = len(lines) >= 6 and sum(blank) >= len(lines) // 2 and not any(map(_is_sentence, lines[:1]))
    parting = [(is_blank and not spaced) or bool(RULE.match(line)) for is_blank, line in zip(blank, lines, strict=True)]
    runs = (list(numbers) for parts, numbers in groupby(range(len(lines)), parting.__getitem__) if not parts)
    return [range(run[0], run[-1] + 1) for run in runs]


def _records(lines: list[str], block: range) -> int:
    """How many of a block's lines are not prose. One alone may well be a title."""
    count = sum(not _is_sentence(lines[number]) for number in block)
    return count if count > max(1, len(block) / 2) else 0


def _frame_depth(margin: list[str], usual: set[str], *, titled: bool) -> int:
    """How many lines of the margin, which runs from the file's edge inward, are no part of the list."""
    margin = margin[:EDGE]
    depth = 0
    for number, line in enumerate(margin):
        if RULE.match(line):
            fenced = [line for line in margin[depth:number] if line.strip()]
            underlined_title = titled and len(fenced) == 1
            belongs = sum(_outline(line) in usual for line in fenced) > len(fenced) / 2
            if _are_words(fenced) or (belongs and not underlined_title):
                break
            depth = number + 1
    inner = margin[depth:]
    reach = 0
    for block in _blocks(inner):
        lines = [inner[number] for number in block if inner[number].strip()]
        unusual = not any(_outline(line) in usual for line in lines)
        plain = _are_words(lines) or (len(lines) == 1 and lines[0].strip().isalpha())
        prose = sum(_is_sentence(line) and _outline(line) not in usual for line in lines) >= len(lines) / 2
        if prose or (unusual and len(lines) <= 8 and (not plain or (titled and len(lines) == 1))):
            reach = block.stop
        elif not unusual or len(lines) > 2:
            break
    return depth + reach


def _are_words(lines: list[str]) -> bool:
    """Whether the lines are a list of their own, in whatever case, and not a heading or a signature."""
    words = sum(holds_word(line) and not line.rstrip().endswith((",", ":")) for line in lines)
    return words >= 2 and words > 0.6 * len(lines)


def _is_sentence(line: str) -> bool:
    return len(line.split(None, 4)) > 3 and not FIELDS.search(line) and not HEADWORD.match(line)


def _outline(line: str) -> str:
    """What kind of line this is, so that one can be seen to stand out from the list."""
    if FIELDS.search(line):
        return "fields"
    tokens = line.split()
    first = next((token for token in tokens if token.lower() != token.upper()), "")
    case = "upper" if first.isupper() else "lower" if first == first.lower() else "title"
    if len(tokens) <= 1:
        return f"{case} word" if holds_word(line) else "sign"
    return f"{case} {'and figure' if tokens[0][0].isdigit() or tokens[-1][-1].isdigit() else 'text'}"
