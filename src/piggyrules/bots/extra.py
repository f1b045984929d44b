from piggyrules.core.extra import require as require
