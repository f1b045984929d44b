"""What a view or a state shows of itself in Jupyter."""

from typing import Any

from piggyrules.core.game import GameState
from piggyrules.engine import view
from piggyrules.render.views import to_svg


def picture(view_or_state: Any) -> str:
    """The SVG of a view. A state is shown as a spectator sees it, since notebooks get shared."""
    is_state = isinstance(view_or_state, GameState)
    return to_svg(view(view_or_state, None) if is_state else view_or_state)
