"""An action as somebody would type it who has read a log."""

import piggyrules as pr


def typed(action):
    tag, _, *numbers = pr.to_dict(action).values()
    return " ".join([tag, *(str(number) for number in numbers if number is not None)])
