"""The maker's four parts: the options that each shows, and their labels in a teacher's words."""

from typing import NamedTuple

from wordchain_db import (
    ChainOptions,
    GameOptions,
    PhonicsOptions,
    PuzzleOptions,
    PuzzleSheetOptions,
    SheetOptions,
    Spec,
    specs_of,
)

MAX_ON_A_SHEET = 500  # a browser takes too long to lay out more
DICTIONARY = Spec("choice", "Language", "")
ENDS = {"start": Spec("text", "From", ""), "end": Spec("text", "To", "")}

# The label and hint of an option whose table speaks to someone at a terminal. Any other keeps the table's own.
WORDS = {
    "avoid": ("Words to keep out", "Only what holds one of them is replaced."),
    "days": ("Days", ""),
    "focus": ("Today’s spelling", "Half the words or more will have it."),
    "from_": ("First day", "Gives a dated puzzle for each day from this one."),
    "layout": ("Layout", ""),
    "length": ("Letters in a word", ""),
    "level": ("Age", ""),
    "max_steps": ("Most steps", ""),
    "pairs": ("My own first and last words", "Two words a line. Each pair gets a puzzle."),
    "paper": ("Paper", ""),
    "related": ("Ends that belong together", "Such as cold and warm."),
    "redo": ("", ""),
    "seed": ("Shuffle code", "The same choices with the same code give the same result."),
    "spelling": ("Spelling", ""),
    "start": ("First word", ""),
    "end": ("Last word", ""),
    "steps": ("Steps", "Or 3-6, easy to hard."),
    "support": ("Help on the sheet", ""),
    "title": ("Title", ""),
    "top": ("Commonest words only", "Such as 2000, for the 2,000 commonest."),
    "unique": ("One answer only", "Otherwise a pupil may find another that is as short."),
    "via": ("Pass through", "Words to visit on the way, in order."),
    "words": ("Words in a chain", ""),
}
CHOICE_WORDS = {
    "level": {"early": "5–7", "child": "8–10", "everyday": "11+", "auto": "Any"},
    "paper": {"a4": "A4", "letter": "US Letter", "a5": "A5", "6x9": "6 × 9 in"},
    "layout": {"class": "Worksheet", "book": "Book", "large": "Large print"},
    "support": {"all": "All three, with one answer key"},
    "spelling": {"us": "American", "uk": "British"},
    "stage": {"cvc": "Single letters", "long-vowels": "Long vowels"},
    "dictionary": {"english": "English", "spanish": "Spanish", "french": "French", "german": "German"},
}
# What an empty field shows.
EXAMPLES = {
    "chains": "cat cot dot dog",
    "count": "Auto",
    "days": "365",
    "length": "Any",
    "max_steps": "Any",
    "pairs": "cold warm\nhead tail",
    "steps": "Any",
    "top": "All",
    "using": "ship\ntrain\nfrog",
}
FOLDED_FIRST = "length", "steps", "start", "end", "related", "unique", "clues", "spelling", "avoid"
KEEP_THE_DRAW = "count", "clues", "avoid"  # a change to one of these, or to the look, is an edit of the set


class Part(NamedTuple):
    """One tab of the maker. `specs` are the options that choose the words, and `opening` is its first request.

    The form begins with the fields in `first`. Each of `folds` has a title and fields. The rest go under "More choices"
    or "Title and paper".
    """

    specs: dict[str, Spec]
    sheet_options: dict[str, Spec]
    opening: dict[str, str]
    first: tuple[str, ...]
    folds: dict[str, tuple[str, ...]]

    @property
    def fields(self) -> dict[str, Spec]:
        return {"dictionary": DICTIONARY} | self.specs | self.sheet_options

    def has_field(self, name: str) -> bool:
        return name in self.fields and bool(self.fields[name].label)


def choice_label(name: str, choice: str) -> str:
    return CHOICE_WORDS.get(name, {}).get(choice) or (choice if name == "dictionary" else choice.capitalize())


def _offered(table: type, without: tuple[str, ...] = (), **own_words: tuple[str, str]) -> dict[str, Spec]:
    """Return the options that a visitor may give. One with no label is no field, but an address may hold it."""
    specs = {name: spec for name, spec in specs_of(table).items() if spec.kind != "function" and name not in without}
    words = {name: text for name, text in (WORDS | own_words).items() if name in specs}
    if "count" in specs:
        specs["count"] = specs["count"]._replace(most=MAX_ON_A_SHEET)
    return specs | {name: specs[name]._replace(label=label, help=hint) for name, (label, hint) in words.items()}


OWN_WORDS = "My own words", "Type or paste a list, such as this week’s spellings."
PARTS = {
    "puzzle": Part(
        _offered(
            PuzzleOptions,
            count=("How many", ""),
            clues=("Clued", ""),
            using=OWN_WORDS,
            chains=("My own chains", "One chain a line."),
        ),
        _offered(PuzzleSheetOptions),
        opening={"level": "child", "clues": "1", "count": "6"},
        first=("guided", "level", "support", "count", "dictionary"),
        folds={"My own words": ("using",), "My own chains": ("chains",)},
    ),
    "phonics": Part(
        _offered(
            PhonicsOptions,
            count=("How many chains", ""),
            letters=("Spellings taught", ""),
            stage=("Add a whole stage", ""),
            using=("Words to practise", "Chains use these where they can."),
            chains=("My own chains", "One chain a line."),
        ),
        _offered(SheetOptions),
        opening={"sequence": "ufli", "lesson": "45", "count": "3"},
        first=("sequence", "lesson", "letters", "focus", "count", "words"),
        folds={"Check my own chain": ("check",), "Print my own chains": ("chains",)},
    ),
    "game": Part(
        _offered(
            GameOptions,
            without=("count", "replace"),
            avoid=("Words to keep out", ""),
            using=OWN_WORDS,
            from_=("First day", ""),
            clues=("Show clues", "Each word’s clue is shown without asking for a hint."),
        ),
        {},
        opening={"level": "everyday"},
        first=("title", "dictionary", "level"),
        folds={},
    ),
    "chain": Part(
        ENDS | _offered(ChainOptions, without=("no_cache",), avoid=("Words to keep out", "")),
        {},
        opening={"start": "cold", "end": "warm"},
        first=("start", "end", "dictionary"),
        folds={},
    ),
}
