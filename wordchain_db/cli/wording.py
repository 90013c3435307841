"""The library's options and calls, as the command line names them."""

from wordchain_db.messages import Call, Option, Wording, worded

FLAGS = {"database": "--db", "dictionary": "-d", "name": "-d", "first_day": "--from", "ends": "START END"}
COMMANDS = {"import_file": "import", "rules_text": "rules --print-rules"}


class Flags(Wording):
    def option(self, option: Option) -> str:
        flag = FLAGS.get(option.name) or "--" + option.name.replace("_", "-")
        return flag if option.value is None or option.value is True else f"{flag} {_typed(option.value)}"

    def call(self, call: Call) -> str:
        command = COMMANDS.get(call.name) or call.name.replace("_", "-")
        return f"`{' '.join(['wcdb', command, *map(_typed, call.arguments), *map(self.option, call.options)])}`"


def in_flags(message: object) -> str:
    return worded(message, Flags())


def _typed(value: object) -> str:
    from shlex import quote

    return quote(str(value))
