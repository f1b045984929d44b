"""How pearls is told and drawn."""

from piggyrules.render.games import Renderer
from piggyrules.render.pearls import outline, picture, text

RENDERER = Renderer(
    goal=text.goal,
    opening=text.opening,
    tell=text.tell,
    status=text.status,
    table=text.table,
    draw=picture.draw,
    house_rules=text.house_rules,
    outline=outline.OUTLINE,
    made_up="This game comes from a score sheet, so its digs are made up.",
)
