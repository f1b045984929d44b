"""How pearls is told and drawn."""

from piggyrules.render.games import Renderer
from piggyrules.render.pearls import guide, outline, picture, table, text

RENDERER = Renderer(
    goal=text.goal,
    opening=table.opening,
    tell=text.tell,
    status=text.status,
    table=table.table,
    draw=picture.draw,
    house_rules=text.house_rules,
    outline=outline.OUTLINE,
    made_up=text.made_up,
    summary=guide.summary,
    prompt=guide.prompt,
    explain=guide.explain,
)
