"""The seeded shuffle, the same on every platform, in every release and in any language."""

from collections.abc import Sequence
from operator import itemgetter
from struct import unpack
from typing import SupportsIndex, TypeVar

from piggyrules.core.errors import SetupError, show
from piggyrules.core.values import is_unicode, text, whole

T = TypeVar("T")

MAX_SEED_LENGTH = 1024


def shuffle(items: Sequence[T], label: str, seed: str) -> tuple[T, ...]:
    """Sort the items by 8 bytes each of SHAKE-256; the sort is stable, so ties go by index."""
    import hashlib  # It loads OpenSSL, which a game without chance never needs.

    stream = hashlib.shake_256(f"piggyrules/{label}/{seed}".encode()).digest(8 * len(items))
    keys = unpack(f">{len(items)}Q", stream)  # Big-endian numbers sort as their bytes do.
    order = sorted(range(len(items)), key=[*keys].__getitem__)
    return itemgetter(*order)(items) if len(items) > 1 else tuple(items)


def seed_text(seed: str | SupportsIndex) -> str:
    """A seed is text; a whole number stands for its decimal digits."""
    too_long = SetupError(f"a seed may have {MAX_SEED_LENGTH:,} characters at most")
    if not isinstance(seed, str):
        try:
            number = whole(seed)
        except TypeError:
            raise TypeError(f"seed: expected text or a whole number, not {show(seed)}") from None
        if number.bit_length() > 4 * MAX_SEED_LENGTH:  # str() refuses the largest numbers.
            raise too_long
        seed = str(number)
    if len(seed) > MAX_SEED_LENGTH:
        raise too_long
    if not is_unicode(seed):
        raise SetupError("a seed must be valid Unicode, but this one has half a surrogate pair")
    return text(seed)
