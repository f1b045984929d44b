"""Spare piglets, apples and the scenery of the ring. Each is drawn around the origin."""

from piggyrules.render.art import DARK_GRASS, DARK_MUD, DARK_WOOD, HEAD, MUD, SHADOW, SKIN
from piggyrules.render.svg import GOLD, INK, stroke

_SHUT_EYES = stroke("M-10-4q3 3 6 0M6-4q3 3 6 0", INK, 1.6)

SPARE = (
    f'{SHADOW}<g {SKIN}><path d="M-26 9c-8 1-10-7-5-8s4 6-3 4" fill="none"/>'
    '<path d="M-20 23c-12-6-8-27 12-27s26 14 20 27z"/>'
    '<path d="M-9 23q0-5-7-5t-5 5z" fill="#f2a3b0"/></g>'
    '<path d="M-17 4h2M-9 9h.1M-8 2h.1" stroke="#b98a6a" stroke-width="4.5" opacity=".7"/>'
    f'<g transform="translate(13 8) rotate(12) scale(.92)">{HEAD}{_SHUT_EYES}</g>'
    + stroke("M-12-15h6l-6 7h6M-2-26h8l-8 9h8", "#2f4a7a", 2)
)
"""A piglet without a player (W3), asleep."""

APPLE = (
    '<path d="M0-6c-6-5-12-1-11 6s6 12 11 9c5 3 10-2 11-9s-5-11-11-6z" fill="#e23d36" '
    'stroke="#8c1d18" stroke-width="1.3"/>'
    '<path d="M1-8q2-7 9-5q-2 6-9 5" fill="#4e9a36"/>'
    + stroke("M0-5q0-4-2-7", DARK_WOOD, 1.8)
    + stroke("M-7 0q0-3 2-3.5", "#ffb9ad", 1.8)
)

PUDDLE = (
    '<path d="M-86 2c-8-22 16-34 38-34s26-14 54-12 26 14 50 16 42 18 32 36-26 12-38 22-32 14-56 10'
    f'-20-10-42-10-32-12-38-28z" fill="{MUD}" stroke="{DARK_MUD}" stroke-width="3"/>'
    + stroke("M-72-6q4-13 18-14M54 14q12 0 19-7", "#b58a62", 3)
    + stroke("M-96 24h2M94-22h1M72 36h3", MUD, 8)
)
TUFT = stroke("M-2 0q-1-6-6-9M1 0q0-8 1-13M4 0q2-5 6-7", DARK_GRASS, 2.4)
DAISY = (
    '<path d="M0-5v10M-4.4-2.5l8.8 5M-4.4 2.5l8.8-5" stroke="#fff" stroke-width="4.5"/>'
    f'<circle r="2.8" fill="{GOLD}"/>'
)
