"""The players' language. English stands in the source, and each other one in ``catalogs``.

To make a text translatable, hand it to ``say`` or ``plural`` as a literal: that is how the tests
find it. Write whole sentences, since other languages order and inflect their words otherwise. A
placeholder is for a name, a number, a list or a counted thing, and never for part of a clause.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.render.po import Translations, parse_catalog

ENGLISH = "en"
_CATALOGS = files("piggyrules.render") / "catalogs"


class Language:
    """What can be said in one language. What its catalog lacks or has wrong stays English."""

    def __init__(self, code: str, catalog: Translations) -> None:
        self.code, self._catalog = code, catalog

    def say(self, text: str, /, *, context: str = "", **values: object) -> str:
        """The text, with its ``{placeholders}`` filled in. ``context`` tells equal texts apart."""
        forms = self._catalog.entries.get((context, text))
        return (forms[0] if forms else text).format_map(values)

    def plural(
        self, one: str, many: str, count: int, /, *, context: str = "", **values: object
    ) -> str:
        """The same for a text that depends on a number, which it can show as ``{count}``."""
        forms = self._catalog.entries.get((context, one, many))
        text = forms[self._catalog.form_for(count)] if forms else one if count == 1 else many
        return text.format(count=self.number(count), **values)

    def number(self, value: float, decimals: int = 0) -> str:
        """``1,234.5``."""
        text = f"{value:,.{decimals}f}"
        if text.isdigit():
            return text
        comma = self.say(",", context="between thousands")
        point = self.say(".", context="before decimals")
        return text.translate({ord(","): comma, ord("."): point})

    def percent(self, share: float, decimals: int = 0) -> str:
        """``12.5%`` for 0.125."""
        return self.say("{number}%", number=self.number(100 * share, decimals))

    def chance(self, share: float) -> str:
        """The chance of something that is still open, which is never ``0%`` or ``100%``."""
        if 0 < round(100 * share) < 100:
            return self.percent(share)
        if share < 0.5:
            return self.say("under {percent}", percent=self.percent(0.01))
        return self.say("over {percent}", percent=self.percent(0.99))

    def all_of(self, things: Iterable[object]) -> str:
        """``1, 2 and 3``."""
        *others, last = map(str, things)
        if not others:
            return last
        return self.say("{others} and {last}", others=self.series(others), last=last)

    def one_of(self, things: Iterable[object]) -> str:
        """``1, 2 or 3``."""
        *others, last = map(str, things)
        if not others:
            return last
        return self.say("{others} or {last}", others=self.series(others), last=last)

    def series(self, things: Iterable[str]) -> str:
        """``1, 2, 3``."""
        return self.say(", ", context="between the things of a list").join(things)


@cache
def languages() -> tuple[str, ...]:
    """The codes that ``language`` can be, with English first.

    >>> from piggyrules.render import languages
    >>> languages()[0], "de" in languages()
    ('en', True)
    """
    names = (file.name for file in _CATALOGS.iterdir())
    return ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def language_tag(code: str) -> str:
    """The code as the web writes it: gettext's ``pt_BR`` is ``pt-BR``."""
    return code.replace("_", "-")


def language_of(code: str) -> Language:
    if not isinstance(code, str):
        raise TypeError(f'language: expected a code such as "de", not {show(code)}')
    return _loaded(code)


@cache
def _loaded(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, Translations())
    if code not in languages():
        raise SetupError(f"language must be {listing(languages())}, not {show(code)}")
    name = f"{code}.po"
    return Language(code, parse_catalog((_CATALOGS / name).read_text("utf-8-sig"), name))
