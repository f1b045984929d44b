# The standard rules in miniature. A forfeited card makes a pile of two, and one card stays undealt.
game: pearls
name: pearls-keep-one
display: 1
keep: one
penalty: true
cards_in_play: {2: 3}
colors: [blue, red]
tiles:
  - {pearls: []}
  - {pearls: [blue]}
  - {pearls: [red]}
cards:
  - {pearls: [red], points: 1, count: 2}
  - {pearls: [blue], points: 2}
  - {pearls: [blue, red], points: 3}
