"""Events as sentences; views as text, SVG and HTML."""

from piggyrules.render.page import to_html
from piggyrules.render.views import tell, to_svg, to_text

__all__ = ["tell", "to_html", "to_svg", "to_text"]
