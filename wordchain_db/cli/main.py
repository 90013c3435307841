"""The `wcdb` group, which loads a command only to run it, and turns each error into a message and a status."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

from wordchain_db.cli import common, console
from wordchain_db.cli.console import in_flags
from wordchain_db.errors import GaveUp, NoChain, NoPuzzle, WordchainError

# Each command and its module, under the heading that it has in the help.
COMMANDS = {
    "Solve and play": {
        "chain": "chain",
        "check": "queries",
        "neighbours": "queries",
        "define": "queries",
        "play": "game",
        "rules": "rules",
    },
    "Make puzzles, lessons and games": {"puzzle": "puzzle", "phonics": "phonics", "game": "game"},
    "Study the words": {
        **dict.fromkeys(["words", "distances", "graph", "stats", "longest"], "queries"),
        "serve": "upkeep",
    },
    "Manage word lists": dict.fromkeys(["import", "dictionaries", "add-words", "remove-words", "drop"], "lists"),
    "Maintain the database": dict.fromkeys(["path", "cache", "verify"], "upkeep"),
}
MODULE_OF = {name: module for commands in COMMANDS.values() for name, module in commands.items()}
ALIASES = {"neighbors": "neighbours"}


class Commands(click.Group):
    """Group that lists its commands under headings, imports each on demand, and reports errors."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        if name not in MODULE_OF:
            return None
        members = vars(import_module(f"wordchain_db.cli.{MODULE_OF[name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, MODULE_OF))
        for heading, names in COMMANDS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            rows = [(f"{command.name:{width}}", command.get_short_help_str(70)) for command in commands]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and args[0] not in MODULE_OF | ALIASES:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {name}?" for name in get_close_matches(args[0], MODULE_OF, 1))
            ctx.fail(f"There is no command {args[0]!r}.{hint}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        # click would answer a closed pipe with status 1, which here means "no".
        try:
            with _until_the_pipe_closes():
                super().invoke(ctx)
        finally:
            with _until_the_pipe_closes():
                sys.stdout.flush()

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Run the command, and turn each kind of error into a message and an exit status."""
        if sys.stdout is None:
            _stop(console.FAILED, "Error: Cannot write the output: standard output is closed.")
        console.configure_streams()
        kwargs["standalone_mode"] = False
        # On Windows click expands wildcards, even in quotes, and would take a pattern of letters for one of files.
        kwargs["windows_expand_args"] = "--match" not in sys.argv
        try:
            sys.exit(super().main(*args, **kwargs))
        except (NoChain, NoPuzzle) as no:
            _stop(console.NO, in_flags(no))
        except GaveUp as error:
            _stop(console.GAVE_UP, in_flags(error))
        except WordchainError as error:
            _stop(console.FAILED, f"Error: {in_flags(error)}")
        except click.UsageError as error:
            command = error.ctx.command_path if error.ctx else "wcdb"
            _stop(console.FAILED, f"Error: {error.format_message()}\n'{command} --help' shows how to use it.")
        except click.Abort:
            _stop(console.INTERRUPTED, "Interrupted.")
        except MemoryError:
            _stop(console.FAILED, "Error: Ran out of memory. Try a smaller list or a narrower question.")
        except OSError as error:
            if not error.filename:
                _discard_output()
            _stop(console.FAILED, f"Error: Cannot write {error.filename or 'the output'}: {error.strerror}.")


def _stop(status: int, message: str) -> NoReturn:
    console.note(message)
    sys.exit(status)


@contextmanager
def _until_the_pipe_closes() -> Iterator[None]:
    """End the work quietly once nobody reads it. Windows reports that as an invalid argument."""
    try:
        yield
    except OSError as error:
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or closed_on_windows):
            raise
        _discard_output()


def _discard_output() -> None:
    """Keep Python from trying again, and complaining, at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@common.database_option_with("The database file. Every command takes this too.")
@click.version_option(package_name="wordchain-db", message="wcdb %(version)s")
@click.pass_context
def cli(context: click.Context) -> None:
    """Solve, set and study word chains, in which each step changes one letter.

    \b
    Examples:
      wcdb chain duck ruby --level everyday
      wcdb puzzle --count 6 --level child --clues -o worksheet.html
      wcdb import words.txt
    """
    if context.invoked_subcommand is None:
        console.show(context.get_help())
