"""Make a house rule, in YAML and in Python, and see what it changes."""

import attrs

import piggyrules as pr
from piggyrules import whistle

# A key that is left out keeps its standard value. pr.load_variant reads the same from a file.
one_card = pr.parse_variant("""
game: whistle
name: one card a turn
max_cards_per_turn: 1
""")

standard = pr.builtin_variant("whistle")
assert one_card == attrs.evolve(standard, name="one card a turn", max_cards_per_turn=1)

for variant in standard, one_card:
    state = pr.new_game(variant, players=2)
    state, _ = pr.apply(state, whistle.Lay(player=0, card=3))
    state, _ = pr.apply(state, whistle.Guess(player=1, number=2))
    print(f"{variant.name}: after a wrong guess, seat {pr.to_act(state)[0]} is to {state.phase}")

# Rules that cannot work are refused at once.
try:
    attrs.evolve(standard, apples_to_win=9)
except pr.VariantError as error:
    print(f"refused: {error}")
