"""How pearls is told and drawn. ``guide`` and ``text`` restate its rules for children."""

from piggyrules.core.known_keys import KnownKeys
from piggyrules.pearls import Variant
from piggyrules.render.games import Renderer
from piggyrules.render.pearls import guide, picture, text, view_text

KNOWN_KEYS = KnownKeys(
    "the text for players",
    Variant,
    "name display keep penalty joker cards_in_play colors tiles cards head_start tie_break "
    "take_turns",
)

PART = Renderer(
    known_keys=KNOWN_KEYS,
    goal=text.goal,
    tell=text.tell,
    status=text.status,
    table=view_text.table,
    draw=picture.draw,
    house_rules=text.house_rules,
    heading=text.heading,
    mark=text.mark,
    mark_labels=text.mark_labels,
    made_up=text.made_up,
    summary=guide.summary,
    prompt=guide.prompt,
    explain=guide.explain,
)
