"""How whistle is told and drawn. ``guide`` and ``text`` restate its rules for children."""

from piggyrules.core.known_keys import KnownKeys
from piggyrules.render.games import Renderer
from piggyrules.render.whistle import guide, picture, text
from piggyrules.whistle import Variant

KNOWN_KEYS = KnownKeys(
    "the text for players",
    Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)

PART = Renderer(
    known_keys=KNOWN_KEYS,
    goal=text.goal,
    tell=text.tell,
    status=text.status,
    table=text.table,
    draw=picture.draw,
    house_rules=text.house_rules,
    heading=text.heading,
    mark=text.mark,
    mark_labels=text.mark_labels,
    summary=guide.summary,
    prompt=guide.prompt,
    explain=guide.explain,
)
