"""A whole game as text, move by move."""

from collections.abc import Iterator
from typing import Literal, SupportsIndex

from piggyrules.logs import Log
from piggyrules.render.games import renderer
from piggyrules.render.language import ENGLISH
from piggyrules.render.moves import Following
from piggyrules.render.views import to_text, wrapped
from piggyrules.render.words import Words
from piggyrules.sheets import has_made_up_moves


def story(
    log: Log,
    viewer: SupportsIndex | Literal["all"] | None,
    upto: SupportsIndex | None,
    language: str = ENGLISH,
) -> Iterator[str]:
    """Text to print, piece by piece: an introduction, each move, and the table at the end."""
    moves = Following(log, viewer, upto)
    first = moves.view()
    game, words = renderer(first), Words(first, log.names, language=language)
    rules = game.goal(first, words), *game.house_rules(first, words)
    for paragraph in words.introduction(), *rules, *game.opening(first, words):
        yield wrapped(paragraph, indent=0)
    if has_made_up_moves(log):
        yield wrapped(game.made_up(words), indent=0)
    width = len(str(moves.count))
    for number, events in moves:
        sentences = ("\n" + " " * (width + 2)).join(game.tell(events, moves.view(), words))
        gap = "\n" if number == 1 else ""
        yield f"{gap}{number:{width}}. {sentences}"
    yield "\n" + words.plural(
        "The table after {count} move:", "The table after {count} moves:", moves.count
    )
    yield to_text(moves.view(), names=log.names, language=language)
