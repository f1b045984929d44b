# The house rules: players take turns, and a head start makes ties that the number of cards breaks.
game: pearls
name: pearls-house
display: 1
keep: one
penalty: true
cards_in_play: {2: 3}
colors: [red]
tiles:
  - {pearls: []}
  - {pearls: [red], count: 2}
cards:
  - {pearls: [red], points: 1, count: 2}
  - {pearls: [red, red], points: 1}
head_start: [0, 1]
tie_break: most_cards
take_turns: true
