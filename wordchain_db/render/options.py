"""The options of a sheet, which change how it looks and never what is on it."""

from typing import Annotated, TypedDict

from wordchain_db.options import File, Spec
from wordchain_db.phrases import Phrases

PAPERS = "a4", "letter"


class TextOptions(TypedDict, total=False):
    """These give the words on a sheet or a game's page."""

    title: Annotated[str | None, Spec("text", "Title", "The heading of the sheet or page.")]
    phrases: Annotated[Phrases | File | None, Spec("file", "", "Your own text in place of the English, in TOML.")]


class SheetOptions(TextOptions, total=False):
    """These are the keyword arguments of a document that can be printed."""

    paper: Annotated[str | None, Spec("choice", "Paper", "A PDF's size.", choices=PAPERS, default=PAPERS[0])]
