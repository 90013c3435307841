"""The library's options as a page and a query name them. A visitor is told of nothing that a visitor cannot do."""

from wordchain_db.messages import Call, Option, Wording
from wordchain_db.web.forms import FIELDS

LABELS = {name: spec.label for name, spec in FIELDS.items()} | {"dictionary": "Dictionary", "length": "Letters"}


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
QUERY = Parameters(LABELS | {"count": ""})
NO_OPTIONS = Labels({})
