"""Where the database is when nobody says."""

import os
import sys


def database_path(path: str | os.PathLike[str] | None = None) -> str:
    """The absolute form of the path given, else of `WCDB_DATABASE`, else one in the user's data folder."""
    chosen = path or os.environ.get("WCDB_DATABASE") or os.path.join(_data_folder(), "wordchain.db")
    return ":memory:" if chosen == ":memory:" else os.path.abspath(os.path.expanduser(chosen))


def _data_folder() -> str:
    # platformdirs knows the same, but every command would pay for importing it.
    folder = os.environ.get("XDG_DATA_HOME", "")
    if os.path.isabs(folder):
        return folder
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA", "~/AppData/Local")
    return "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
