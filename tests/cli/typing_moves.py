"""An action as somebody would type it who has read a log."""

import piggyrules as pr
from piggyrules.cli import typed_moves
from piggyrules.render.words import Words


def typed(action):
    tag, _, *numbers = pr.to_dict(action).values()
    return " ".join([tag, *(str(number) for number in numbers if number is not None)])


def parse(line, view, language="en"):
    return typed_moves.parse_move(line, view, Words(view, None, language=language))


def offered(view, language="en"):
    return typed_moves.moves_on_offer(view, Words(view, None, language=language))
