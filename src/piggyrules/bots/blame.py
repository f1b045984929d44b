"""Tell a bot's own exceptions from ours.

A bot can raise anything. Unmarked, its ``BrokenPipeError`` would pass for the end of our output,
and its ``SystemExit`` for success. The mark is a note, so the exception keeps its type.
"""

from piggyrules.core.errors import PiggyError

_MARK = "raised by "


def blame(error: BaseException, bot: str) -> None:
    """Ctrl-C is not the bot's fault, and our own errors already say what is wrong."""
    if not isinstance(error, KeyboardInterrupt | PiggyError):
        error.add_note(_MARK + bot)


def culprit(error: BaseException) -> str | None:
    """The bot that raised the error, if one did."""
    notes: list[str] = getattr(error, "__notes__", [])
    return next((note.removeprefix(_MARK) for note in notes if note.startswith(_MARK)), None)
