"""Options that several commands share, and the opening of the database."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from wordchain_db import Dictionary, WordDatabase, database_path
from wordchain_db.cli.console import Console, flag_of, show
from wordchain_db.errors import DatabaseError, WordchainError
from wordchain_db.options import Spec, specs_of
from wordchain_db.words import is_word, words_in

Command = TypeVar("Command", bound=Callable[..., Any])

# Keys of the context's `meta`, which holds what the options say for the whole run.
DATABASE = "wcdb.database"  # the last --db
FILES_READ = "wcdb.files"  # each file that an option names, with the option's name


def chosen_path() -> str:
    """Return the database's path, by `--db` after the command or before it."""
    return database_path(click.get_current_context().meta.get(DATABASE))


def open_database(*, verbose: bool = False, must_exist: bool = False) -> WordDatabase:
    """Return the database, which stays open until the command ends."""
    path = chosen_path()
    if must_exist and not os.path.exists(path):
        raise DatabaseError("There is no database at {path}. Name one with --db.", path=path)
    return click.get_current_context().with_resource(WordDatabase(path, reporter=Console(verbose)))


def open_dictionary(name_or_file: str | None) -> Dictionary:
    """Return the dictionary that `-d` names, or the default."""
    return open_database().dictionary(name_or_file)


def complete_names(context: click.Context, option: click.Parameter, typed: str) -> list[Any]:
    """Return dictionary names for the shell, or failing those files. It creates no database."""
    from click.shell_completion import CompletionItem

    names = {"english"}
    path = database_path(context.meta.get(DATABASE))
    if os.path.exists(path):
        try:
            with WordDatabase(path) as database:
                names.update(database)
        except WordchainError:
            return []
    matching = [CompletionItem(name) for name in sorted(names) if name.startswith(typed)]
    return matching or [CompletionItem(typed, type="file")]


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Return several options as one decorator."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, is_flag=True, help=help)


def printing_flag(*names: str, text: Callable[[click.Context], str], help: str) -> Callable[[Command], Command]:
    """Return a flag that prints something in place of running the command."""

    def print_and_exit(context: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not context.resilient_parsing:
            show(text(context).removesuffix("\n"))
            context.exit()

    return click.option(*names, is_flag=True, is_eager=True, expose_value=False, callback=print_and_exit, help=help)


def option_for(name: str, spec: Spec, *aliases: str) -> Callable[[Any], Any]:
    """Return the flag for an option of the library. One that is left out is None, so the library's default holds."""
    kinds: dict[str, dict[str, Any]] = {
        "switch": {"is_flag": True},
        "number": {"type": int, "metavar": "N"},
        "numbers": {"type": int, "metavar": "N", "multiple": True},
        "seconds": {"type": float, "metavar": "N"},
        "choice": {"type": click.Choice(spec.choices, case_sensitive=False)},
        "text": {"metavar": "TEXT"},
        "texts": {"metavar": "TEXT", "multiple": True},
        "date": {"metavar": "DATE"},
        "word set": {"metavar": "WORD|FILE", "multiple": True, "callback": _words_or_files},
        "word list": {"metavar": "WORD", "multiple": True},
        "file": {"metavar": "FILE", "type": click.Path(readable=False), "callback": noting_file},
    }
    settings: dict[str, Any] = kinds[spec.kind] | ({"metavar": spec.metavar} if spec.metavar else {})
    default = f"{spec.default:,}" if isinstance(spec.default, int) else spec.default
    help = f"{spec.help} Default: {default}." if default else spec.help
    return click.option(flag_of(name), *aliases, name, help=help, **settings)


def noting_file(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """Record that an option names a file to read, so that `-o` cannot overwrite it."""
    context.meta.setdefault(FILES_READ, {})[path] = option.name
    return path


def _words_or_files(
    context: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> list[str | os.PathLike[str]]:
    """Return the texts, with a Path for each file. Text that could be words is never a file, but ./rude may be one."""
    words: list[str | os.PathLike[str]] = []
    for text in texts:
        if context.resilient_parsing or all(map(is_word, words_in(text))) or not os.path.isfile(text):
            words.append(text)
        else:
            from pathlib import Path

            words.append(Path(text))
            noting_file(context, option, text)
    return words


def options_of(table: type, **aliases: str) -> Callable[[Command], Command]:
    """Return a flag for each option of a table, as one decorator. `aliases` gives some a second flag."""
    typed = {name: spec for name, spec in specs_of(table).items() if spec.kind != "function"}
    return options(*(option_for(name, spec, *aliases.get(name, "").split()) for name, spec in typed.items()))


def database_option_with(help: str) -> Callable[[Any], Any]:
    """Return `--db`. Commands do not receive it, since `open_database` finds it."""

    def remember(context: click.Context, _: click.Parameter, path: str | None) -> None:
        if path:
            context.meta[DATABASE] = path

    return click.option("--db", metavar="PATH", expose_value=False, callback=remember, help=help)


def dictionary_option(help: str, metavar: str = "NAME") -> Callable[[Any], Any]:
    """Return `-d`, which refuses two different names where click would take the last."""

    def only_one(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> str | None:
        if len(set(names)) > 1:
            raise click.BadParameter(f"a command uses one dictionary, not {len(set(names))}.")
        return names[0] if names else None

    return click.option(
        "-d",
        "--dictionary",
        metavar=metavar,
        multiple=True,
        callback=only_one,
        shell_complete=complete_names,
        help=help,
    )


database_option = database_option_with("The database file; see 'wcdb path'.")
json_option = click.option("--json", is_flag=True, help="Print JSON.")
reading_options: Callable[[Any], Any] = options(
    dictionary_option("A dictionary or a word-list file. Default: the one named default, else english.", "NAME|FILE"),
    database_option,
)
