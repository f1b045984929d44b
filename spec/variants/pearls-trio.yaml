# Three players, and so two held tiles to put back and two players who may keep.
game: pearls
name: pearls-trio
display: 1
keep: one
penalty: true
cards_in_play: {3: 2}
colors: [red]
tiles:
  - {pearls: []}
  - {pearls: [red], count: 2}
cards:
  - {pearls: [red], points: 1}
  - {pearls: [red, red], points: 1}
