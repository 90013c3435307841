"""The options that commands share, and opening what they name."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

import wordchain_db
from wordchain_db.cli.console import Console, show
from wordchain_db.errors import DatabaseError, WordchainError
from wordchain_db.options import GraphOptions, Spec, specs_of
from wordchain_db.words import is_word, words_in

if TYPE_CHECKING:
    from wordchain_db import WordDatabase

Command = TypeVar("Command", bound=Callable[..., Any])
FILES_READ = "wcdb.files"  # the context's key for the files that were read with the options, and which option read each


def chosen_path(db: str | None) -> str:
    """The database's path, by `--db` after the command or before it."""
    return wordchain_db.database_path(db or click.get_current_context().find_root().params.get("db"))


def open_database(db: str | None, *, verbose: bool = False, must_exist: bool = False) -> "WordDatabase":
    """The database, which stays open until the command ends."""
    path = chosen_path(db)
    if must_exist and not os.path.exists(path):
        raise DatabaseError(f"There is no database at {path}. Name one with --db.")
    return click.get_current_context().with_resource(wordchain_db.WordDatabase(path, reporter=Console(verbose)))


def complete_names(context: click.Context, _: click.Parameter, typed: str) -> list[Any]:
    """Dictionary names for the shell, or failing those files. It creates no database."""
    from click.shell_completion import CompletionItem

    names = {"english"}
    path = wordchain_db.database_path(context.params.get("db") or context.find_root().params.get("db"))
    if os.path.exists(path):
        try:
            with wordchain_db.WordDatabase(path) as database:
                names.update(database)
        except WordchainError:
            return []
    matching = [CompletionItem(name) for name in sorted(names) if name.startswith(typed)]
    return matching or [CompletionItem(typed, type="file")]


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, is_flag=True, help=help)


def printing_flag(*names: str, text: Callable[[click.Context], str], help: str) -> Callable[[Command], Command]:
    """A flag that prints something in place of running the command.

    It serves for help and the version too, since click's own would load translations on every run.
    """

    def print_and_exit(context: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not context.resilient_parsing:
            show(text(context).removesuffix("\n"))
            context.exit()

    return click.option(*names, is_flag=True, is_eager=True, expose_value=False, callback=print_and_exit, help=help)


def number(name: str, help: str, default: int | None = None) -> Callable[[Command], Command]:
    usual = "" if default is None else f" Without it: {default:,}."
    return click.option(name, type=int, metavar="N", default=default, help=help + usual)


def choice_of(names: Sequence[str]) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def option_for(name: str, spec: Spec) -> Callable[[Any], Any]:
    """The command line's form of one of the library's options."""
    flag_name = "--" + name.replace("_", "-")
    match spec.kind:
        case "switch":
            return flag(flag_name, help=spec.help)
        case "number":
            return number(flag_name, spec.help)
        case "choice":
            return click.option(flag_name, type=choice_of(spec.choices), help=spec.help)
        case "word set":
            return click.option(
                flag_name, metavar="WORD|FILE", multiple=True, callback=_with_files_read, help=spec.help
            )
    return click.option(flag_name, metavar="WORD", multiple=True, help=spec.help)


def _with_files_read(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    """A file's words stand in for its name. A name that could be words is taken for those, so ./rude forces a file."""
    words: list[str] = []
    for text in texts:
        if context.resilient_parsing or all(map(is_word, words_in(text))) or not os.path.isfile(text):
            words.append(text)
        else:
            words += wordchain_db.read_words(text, reporter=Console())
            context.meta.setdefault(FILES_READ, {})[text] = option.name
    return words


def options_of(group: type) -> Callable[[Command], Command]:
    return options(*(option_for(name, spec) for name, spec in specs_of(group).items()))


def level_option(help: str) -> Callable[[Any], Any]:
    return option_for("level", specs_of(GraphOptions)["level"]._replace(help=help))


def avoid_option() -> Callable[[Any], Any]:
    return option_for("avoid", specs_of(GraphOptions)["avoid"])


def title_option() -> Callable[[Any], Any]:
    return click.option("--title", metavar="TEXT", help="The heading of the sheet or page.")


def seed_option() -> Callable[[Any], Any]:
    return click.option("--seed", metavar="TEXT", help="The same text, such as a date, gives the same again.")


def dictionary_option(help: str, metavar: str = "NAME") -> Callable[[Any], Any]:
    return click.option("-d", "--dictionary", metavar=metavar, shell_complete=complete_names, help=help)


help_option: Callable[[Any], Any] = printing_flag("-h", "--help", text=click.Context.get_help, help="Show this help.")
database_option = click.option("--db", metavar="PATH", help="The database file; see 'wcdb path'.")
json_option = click.option("--json", is_flag=True, help="Print JSON.")
reading_options: Callable[[Any], Any] = options(
    dictionary_option("A dictionary or a word-list file. Without it: default, or failing that english.", "NAME|FILE"),
    database_option,
)
