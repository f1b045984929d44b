# Nobody keeps a tile, jokers stand in, and a penalty is paid to either of two slots.
game: pearls
name: pearls-keep-none
display: 2
keep: none
penalty: true
joker: white
cards_in_play: {2: 3}
colors: [blue, red]
tiles:
  - {pearls: [red]}
  - {pearls: [white]}
  - {pearls: [white, white]}
cards:
  - {pearls: [blue, red], points: 1, count: 2}
  - {pearls: [blue, blue, blue], points: 2}
