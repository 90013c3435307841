"""Taking the comments out of a list."""

import re
from collections.abc import Iterable, Iterator

from wordchain_db.readers.header import names_columns

LONGEST_COMMENT = 1_000  # lines
COMMENT = re.compile(r"\s*(#|//|;|%\s|%%|--\s+\S|!\s)")
BLOCK_COMMENTS = {"/*": "*/", "<!--": "-->"}
END_COMMENT = re.compile(r" (#|//) .*| #\w.*")
HEADING = re.compile(r"[A-Z][a-z]+:\s*$")


def uncommented(lines: Iterable[str]) -> Iterator[str]:
    """The lines with their comments taken out. A comment that is never closed hides only its first line."""
    hidden: list[str] = []
    closing, previous = "", ""
    for line in lines:
        if closing:
            hidden.append(line)
            if closing in line:
                closing, hidden = "", []
            elif len(hidden) > LONGEST_COMMENT:
                yield from hidden
                closing, hidden = "", []
        elif line.isalpha():
            yield line
        elif line.lstrip().startswith(tuple(BLOCK_COMMENTS)):
            closing = BLOCK_COMMENTS["/*" if "/*" in line else "<!--"]
            closing = "" if closing in line or "\t" in line else closing
        elif line.startswith("#") and names_columns(line):
            yield line.lstrip("# ")
        elif _is_comment(line) or (not previous and HEADING.match(line)):
            pass
        else:
            yield END_COMMENT.sub("", line) if " #" in line or " //" in line else line
        previous = line
    yield from hidden


def _is_comment(line: str) -> bool:
    """A row whose first cell is empty, or is headed #, is no comment."""
    return bool(COMMENT.match(line)) and not re.match(r";[^;\s]*[^\W]|#[,;\t]\w", line)
