"""The library's options as a page and a query name them. A visitor is told of nothing that a visitor cannot do."""

from wordchain_db.messages import Call, Option, Wording
from wordchain_db.web.forms import FIELDS

LABELS = {name: spec.label for name, spec in FIELDS.items()} | {"dictionary": "Dictionary", "length": "Letters"}
CHOICE_LABELS = {"early": "early: age 7", "child": "child: age 10", "everyday": "everyday: adult"}

LOCKED = "The words are being changed. Try again in a moment."
OVERLOADED = (
    "The server is busy: this question waited {waited:.2g} s behind others, and the time limit is {limit:g} s. "
    "Try again in a moment."
)
CUT_SHORT = (
    "A write to the database was cut short, and this server may only read. "
    "To roll it back, its owner must open the file once with write access: any wcdb command on it does that."
)


class Labels(Wording):
    """For a form that has these fields."""

    def __init__(self, labels: dict[str, str]) -> None:
        self.labels = labels

    def option(self, option: Option) -> str | None:
        if option.name not in self.labels:
            return None
        return f"“{self.labels[option.name]}”" + ("" if option.value is None else f" at {option.value}")

    def call(self, call: Call) -> None:
        return None


class Parameters(Labels):
    def option(self, option: Option) -> str | None:
        if option.name not in self.labels:
            return None
        return option.name if option.value is None else f"{option.name}={option.value}"


PAGE = Labels(LABELS)
QUERY = Parameters(LABELS | {"count": "", "meanings": ""})
NO_OPTIONS = Labels({})
