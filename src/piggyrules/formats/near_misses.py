"""Names for what word processors, web pages and chat windows slip into a file."""

import unicodedata


def stray_character(text: str, *, quotes: bool = True) -> str | None:
    """The first character of ``text`` that is invisible, or that only looks like a quote."""
    for character in text:
        code = f"U+{ord(character):04X}"
        if character == "\xa0":
            return f"a non-breaking space ({code}) in place of a plain one"
        if quotes and character in "\u2018\u2019\u201c\u201d\u201e":
            return f"a curly quote ({code}) in place of a straight one"
        if character == "\0":
            return f"a NUL character ({code}), as a binary or damaged file has"
        if not character.isprintable() and character not in "\t\n":
            name = unicodedata.name(character, "control character").lower()
            return f"an invisible {name} ({code})"
    return None
