"""How whistle is told and drawn."""

from piggyrules.render.games import Renderer
from piggyrules.render.whistle import guide, outline, picture, text

RENDERER = Renderer(
    goal=text.goal,
    opening=text.opening,
    tell=text.tell,
    status=text.status,
    table=text.table,
    draw=picture.draw,
    house_rules=text.house_rules,
    outline=outline.OUTLINE,
    summary=guide.summary,
    prompt=guide.prompt,
    explain=guide.explain,
)
