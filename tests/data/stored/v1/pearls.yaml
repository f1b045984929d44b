game: pearls
name: tiny
display: 2
keep: one
penalty: true
joker: null
cards_in_play: {2: 4}
colors: [blue, red]
tiles:
  - {pearls: [], count: 2}
  - {pearls: [blue], count: 2}
  - {pearls: [red], count: 2}
cards:
  - {pearls: [blue, blue, red], points: 2, count: 2}
  - {pearls: [blue, red, red], points: 1, count: 2}
