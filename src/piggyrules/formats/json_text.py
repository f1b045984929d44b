"""Plain data to one line of JSON that is safe in a file and on a terminal."""

import json
import re

# Controls, line separators, direction overrides and surrogates. The set is spelled out, and not
# left to str.isprintable, so that every Python version writes the same bytes.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def json_line(data: object, *, ascii_only: bool = False) -> str:
    line = json.dumps(data, ensure_ascii=ascii_only, allow_nan=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def joined(text: str) -> str:
    """Text as JSON gives it back: the two halves of a surrogate pair become one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
