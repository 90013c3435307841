"""Which encoding a file is in, judged on all of it: real lists turn bad a megabyte in."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wordchain_db.errors import BadRequest, UnreadableFile
from wordchain_db.reporting import quoted

BLOCK = 1 << 20
ENOUGH_EVIDENCE = 500_000  # bytes that are not UTF-8
ASCII = bytes(range(128))
ASCII_LETTERS = bytes(byte for byte in ASCII if chr(byte).isalpha())
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
BYTE_ORDER_MARKS = {  # UTF-32's begins with UTF-16's, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
STRAY_BYTES_AS_WESTERN = "wordchain_db.cp1252"


class Encoding(NamedTuple):
    codec: str
    errors: str = "replace"
    note: str = ""

    def __str__(self) -> str:
        return "Windows-1252" if self.codec == "cp1252" else self.codec.upper()


def choose_encoding(data: bytes, named: str | None = None) -> Encoding:
    if named:
        return _checked(data, named)
    if wide := _wide_encoding(data):
        return Encoding(wide)
    if _is_binary(data[:65536]):
        raise UnreadableFile("it is a binary file, not text. Unpack it, or save it as plain text or CSV.")
    good, bad = _utf8_tally(data)
    if not bad:
        return Encoding("utf-8")
    western = _looks_western(data)
    if western and good < bad:
        note = f"Not UTF-8, so read as Windows-1252: {_examples(data)}. If those look wrong, use --encoding."
        return Encoding("cp1252", note=note)
    if western:
        note = "UTF-8 but for a few bytes, which were read as Windows-1252. If that is wrong, use --encoding."
        return Encoding("utf-8", STRAY_BYTES_AS_WESTERN, note)
    if good >= 4 * bad or data.startswith(codecs.BOM_UTF8):
        return Encoding("utf-8", note="UTF-8 but for a few damaged entries. If that is wrong, use --encoding.")
    raise UnreadableFile(
        "it is not in UTF-8, UTF-16 or Windows-1252. Name its encoding, as in --encoding cp1251 for Russian."
    )


def _checked(data: bytes, named: str) -> Encoding:
    try:
        "".encode(named)  # unlike a look-up, this also refuses codecs that are not for text
        for _ in codecs.iterdecode(_blocks(data), named):
            pass
    except LookupError:
        raise BadRequest(f"Unknown --encoding {quoted(named)}. Try one such as cp1251 or iso-8859-2.") from None
    except ValueError as error:
        reason = getattr(error, "reason", error)
        raise UnreadableFile(f"it is not in {named} ({reason}). Try another --encoding.") from error
    return Encoding(codecs.lookup(named).name)


def _blocks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + BLOCK] for start in range(0, len(data), BLOCK))


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 by its mark, or UTF-16 by line ends that are each beside a zero byte."""
    for mark, codec in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return codec
    head = data[:4096]
    if head.count(0) >= 2 and len(data) % 2 == 0:
        for codec, high, low in ("utf-16-le", head[1::2], head[::2]), ("utf-16-be", head[::2], head[1::2]):
            text = head.decode(codec, "replace")
            line_ends = text.count("\n") + text.count("\r")
            mostly_ascii = high.count(0) > 0.9 * len(high)
            whole_lines = line_ends > 0.5 * (head.count(b"\n") + head.count(b"\r"))
            if high.count(0) > low.count(0) and (mostly_ascii or whole_lines) and not CONTROL.search(text.encode()):
                return codec
    return None


def _is_binary(head: bytes) -> bool:
    """A damaged line or two leave a file text. Control bytes throughout do not."""
    lines = head.splitlines()
    damaged = sum(bool(CONTROL.search(line)) for line in lines)
    return head.startswith((b"%PDF-", b"SQLite format 3\0")) or damaged > 0.34 * len(lines)


def _utf8_tally(data: bytes) -> tuple[int, int]:
    """How many characters beyond ASCII are good UTF-8, and how many are not."""
    if data.isascii():
        return 0, 0
    beyond_ascii = replaced = 0
    replacement_signs = data.count("\ufffd".encode())
    for text in codecs.iterdecode(_blocks(data), "utf-8", "replace"):
        beyond_ascii += len(text) - len(text.encode("ascii", "ignore"))
        replaced += text.count("\ufffd")
        if replaced - replacement_signs > ENOUGH_EVIDENCE:
            break
    bad = replaced - replacement_signs
    return beyond_ascii - bad, bad


def _looks_western(data: bytes) -> bool:
    """Mostly ASCII, with its other bytes standing alone or in pairs, as accented letters do."""
    high = letters = in_runs = signs = 0
    for block in _blocks(data):
        high += len(block.translate(None, ASCII))
        letters += len(block) - len(block.translate(None, ASCII_LETTERS))
        if not block.isascii():
            in_runs += sum(map(len, re.findall(rb"[\x80-\xff]{3,}", block)))
            # Signs such as ± and ³ inside words are the letters of some other code page.
            signs += len(re.findall(rb"[\x81\x8d\x8f\x90\x9d\xa1-\xac\xae-\xb3\xb5\xb6\xb8-\xbf][a-z]", block))
        if high > ENOUGH_EVIDENCE:
            break
    few = high <= 3  # too few to say anything
    return high <= letters and (few or (in_runs <= 0.3 * high and signs <= 0.1 * high))


def _examples(data: bytes) -> str:
    found = (match[0].decode("cp1252", "replace") for match in islice(ACCENTED_WORD.finditer(data), 2000))
    words = list(dict.fromkeys(found))
    return ", ".join(words[:: len(words) // 4 + 1])


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(STRAY_BYTES_AS_WESTERN, _as_western)
