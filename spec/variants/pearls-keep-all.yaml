# The gentle rules in miniature, with two slots and a tile of two pearls.
game: pearls
name: pearls-keep-all
display: 2
keep: all
penalty: false
cards_in_play: {2: 3}
colors: [blue, red]
tiles:
  - {pearls: []}
  - {pearls: [red]}
  - {pearls: [blue, red]}
cards:
  - {pearls: [blue], points: 1}
  - {pearls: [red, red], points: 1, count: 2}
