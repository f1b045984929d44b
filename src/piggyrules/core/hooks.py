"""What Jupyter and pydantic ask of a value, but only an upper layer can answer.

The package's ``__init__`` fills these in, so that no import here has to point upward.
"""

from collections.abc import Callable
from typing import Any

picture: Callable[[Any], str]
"""The SVG of a view or a state."""
