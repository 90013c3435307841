"""A limit on time that long searches look at as they go."""

from time import monotonic

from wordchain_db.errors import GaveUp
from wordchain_db.messages import Message


class Deadline:
    """Runs out `seconds` after it is made. `advice` ends the message that says so."""

    def __init__(self, seconds: float = float("inf"), advice: Message | None = None) -> None:
        self.seconds = seconds
        self.advice = advice
        self.ends = monotonic() + seconds

    def remaining(self) -> float:
        return self.ends - monotonic()

    def check(self) -> None:
        if monotonic() > self.ends:
            raise self.error()

    def error(self) -> GaveUp:
        message = Message("Gave up at the time limit of {seconds:g} s.", seconds=round(self.seconds, 2))
        return GaveUp(message.advise("{}", self.advice) if self.advice else message)
