"""The data from which the replay page's script shows a game."""

import json
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, count

from piggyrules.render.games import renderer
from piggyrules.render.moves import Following
from piggyrules.render.views import picture
from piggyrules.render.words import Words


def film(moves: Following, words: Words, labels: Mapping[str, str]) -> str:
    """The game as JSON that can stand in a ``script`` element. Nothing in it is stored twice.

    ``texts`` has sentences and lines of SVG, to which the rest refers by number. Each of the
    ``shapes`` lists the lines of one layer. Each of the ``frames`` is a move's story, the picture's
    title, and then a layer's number and its new shape for each layer that changed. ``sections``
    has the heading and note that stand before a move, ``marks`` the mark on a move, and ``words``
    the labels that the script needs.
    """
    texts: dict[str, int] = defaultdict(count().__next__)
    shapes: dict[tuple[int, ...], int] = defaultdict(count().__next__)
    shown: dict[int, str] = {}
    frames, sections, marks = [], {}, {}
    game, beginning = renderer(moves.view()), words.say("The game begins.")
    for number, events in chain([(0, ())], moves):
        view, scores = moves.view(), moves.scores()
        story = " ".join(game.tell(events, view, words) if number else [beginning])
        drawing = picture(events, view, words, scores)
        frame = [texts[story], texts[drawing.title]]
        for index, layer in enumerate(drawing.layers):
            if shown.get(index) != layer:
                shown[index] = layer
                frame += index, shapes[tuple(texts[line] for line in layer.split("\n"))]
        frames.append(_json(frame))  # As text, a million frames take far less memory.
        if game.outline and (section := game.outline.section(events, view, words, scores)):
            sections[number + 1] = [texts[text] for text in section]
        if game.outline and (mark := game.outline.mark(events)):
            marks[number] = mark
    parts = {"shapes": [*shapes], "texts": [*texts], "sections": sections, "marks": marks}
    rest = ",\n".join(f'"{key}":{_json(part)}' for key, part in (parts | {"words": labels}).items())
    return f'{{"frames":[{",".join(frames)}],\n{rest}}}'.replace("<", "\\u003c")


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
