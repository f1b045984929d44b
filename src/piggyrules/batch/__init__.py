"""Many races of whistle at once, as NumPy arrays. It needs the extra ``bots``."""

from piggyrules.core.extra import require as _require

_require("numpy", "a batch")

from piggyrules.batch.batch import Batch, start  # noqa: E402

__all__ = ["Batch", "start"]
