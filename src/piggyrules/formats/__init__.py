"""Values to and from plain data and YAML. Users import these names from ``piggyrules``."""

from piggyrules.formats.builtins import builtin_variant, builtin_variants
from piggyrules.formats.from_plain import (
    action_from_dict,
    event_from_dict,
    state_from_dict,
    view_from_dict,
)
from piggyrules.formats.to_plain import to_dict
from piggyrules.formats.variant_files import (
    dump_variant,
    load_variant,
    parse_variant,
    variant_from_dict,
)

__all__ = [
    "action_from_dict",
    "builtin_variant",
    "builtin_variants",
    "dump_variant",
    "event_from_dict",
    "load_variant",
    "parse_variant",
    "state_from_dict",
    "to_dict",
    "variant_from_dict",
    "view_from_dict",
]
