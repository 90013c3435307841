"""The library's options and calls, as the command line names them."""

from wordchain_db.messages import Call, Option, Wording, worded

ODD_FLAGS = {"database": "--db", "dictionary": "-d", "name": "-d", "ends": "START END"}
ODD_COMMANDS = {"import_file": "import", "rules_text": "rules --print-rules"}


class Flags(Wording):
    def option(self, option: Option) -> str:
        flag = ODD_FLAGS.get(option.name) or "--" + option.name.rstrip("_").replace("_", "-")
        return flag if option.value is None or option.value is True else f"{flag} {_typed(option.value)}"

    def call(self, call: Call) -> str:
        command = ODD_COMMANDS.get(call.name) or call.name.replace("_", "-")
        return f"`{' '.join(['wcdb', command, *map(_typed, call.arguments), *map(self.option, call.options)])}`"


FLAGS = Flags()


def in_flags(message: object) -> str:
    return worded(message, FLAGS)


def _typed(value: object) -> str:
    from shlex import quote

    return quote(str(value))
