"""Telling whether a file is the one that was imported before."""

import os


def file_stamp(path: str) -> str | None:
    """Something that changes whenever a file does. None for a pipe, or for nothing there."""
    if (
        path == "-"
        or not os.path.isfile(path)
        or os.path.abspath(path).startswith(("/dev/fd/", "/dev/stdin", "/proc/"))
    ):
        return None
    status = os.stat(path)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def origin_of(paths: list[str]) -> str | None:
    """The files, in a form that tells the same ones again. A pipe is never the same file."""
    import json

    return json.dumps(sorted(set(map(os.path.realpath, paths)))) if all(map(file_stamp, paths)) else None


def joined_origin(first: str | None, second: str | None) -> str | None:
    """The origin after an append. None if a file came twice, as it may no longer hold its earlier words."""
    import json

    paths = [*json.loads(first), *json.loads(second)] if first and second else []
    return json.dumps(sorted(paths)) if paths and len(set(paths)) == len(paths) else None
