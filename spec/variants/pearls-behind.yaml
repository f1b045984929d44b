# The third player never catches up, and so must not win a tie even with the most cards.
game: pearls
name: pearls-behind
display: 1
keep: none
penalty: true
cards_in_play: {3: 2}
colors: [red]
tiles:
  - {pearls: []}
  - {pearls: [red]}
cards:
  - {pearls: [red], points: 0}
  - {pearls: [red], points: 1}
head_start: [2, 2]
tie_break: most_cards
