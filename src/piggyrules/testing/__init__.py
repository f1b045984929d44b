"""Hypothesis strategies for your own tests. They need the extra ``testing``.

.. versionadded:: 1.1
"""

from piggyrules.core.extra import require as _require

_require("hypothesis", "piggyrules.testing", extra="testing")

from piggyrules.testing.strategies import logs, states, variants  # noqa: E402

__all__ = ["logs", "states", "variants"]
