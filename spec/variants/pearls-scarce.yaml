# Each card takes every pearl, so a situation is stalled as soon as the troughs share them.
game: pearls
name: pearls-scarce
display: 1
keep: one
penalty: true
cards_in_play: {2: 2, 3: 2}
colors: [red]
tiles:
  - {pearls: [red], count: 3}
cards:
  - {pearls: [red, red, red], points: 1, count: 3}
