"""Events as sentences; views as text, SVG and HTML."""

from piggyrules.render.views import tell, to_svg, to_text

__all__ = ["tell", "to_svg", "to_text"]
