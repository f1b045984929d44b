"""Events as sentences; views as text, SVG and HTML; and guidance for players."""

from piggyrules.render.guide import explain, prompt, summary
from piggyrules.render.language import languages
from piggyrules.render.page import to_html
from piggyrules.render.views import tell, to_svg, to_text

__all__ = ["explain", "languages", "prompt", "summary", "tell", "to_html", "to_svg", "to_text"]
