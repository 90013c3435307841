"""The form of each part, as data from which the page builds its fields."""

from wordchain_db import WordDatabase
from wordchain_db.maker.parts import PARTS
from wordchain_db.maker.request import MOST_UPLOAD_BYTES, Json


def describe(database: WordDatabase) -> Json:
    parts = {
        make: {
            "opening": part.opening,
            "fields": [spec._asdict() | {"name": name} for name, spec in part.fields.items() if spec.label],
        }
        for make, part in PARTS.items()
    }
    return {"parts": parts, "dictionaries": list(database), "most_upload_bytes": MOST_UPLOAD_BYTES}
