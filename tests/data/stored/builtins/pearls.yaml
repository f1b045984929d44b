game: pearls
name: pearls
display: 3
keep: one
penalty: true
joker: null
cards_in_play: {2: 12, 3: 15, 4: 18}
colors: [blue, green, purple, red, yellow]
tiles:
  - {pearls: [], count: 25}
  - {pearls: [blue], count: 2}
  - {pearls: [green], count: 2}
  - {pearls: [purple], count: 2}
  - {pearls: [red], count: 2}
  - {pearls: [yellow], count: 2}
  - {pearls: [blue, blue]}
  - {pearls: [blue, green]}
  - {pearls: [blue, purple]}
  - {pearls: [blue, red]}
  - {pearls: [blue, yellow]}
  - {pearls: [green, green]}
  - {pearls: [green, purple]}
  - {pearls: [green, red]}
  - {pearls: [green, yellow]}
  - {pearls: [purple, purple]}
  - {pearls: [purple, red]}
  - {pearls: [purple, yellow]}
  - {pearls: [red, red]}
  - {pearls: [red, yellow]}
  - {pearls: [yellow, yellow]}
cards:
  - {pearls: [blue, green, purple], points: 1}
  - {pearls: [green, purple, red], points: 1}
  - {pearls: [purple, red, yellow], points: 1}
  - {pearls: [blue, red, yellow], points: 1}
  - {pearls: [blue, green, yellow], points: 1}
  - {pearls: [blue, blue, purple], points: 1}
  - {pearls: [green, green, red], points: 1}
  - {pearls: [purple, purple, yellow], points: 1}
  - {pearls: [blue, red, red], points: 1}
  - {pearls: [green, yellow, yellow], points: 1}
  - {pearls: [blue, green, purple, red], points: 2}
  - {pearls: [green, purple, red, yellow], points: 2}
  - {pearls: [blue, purple, red, yellow], points: 2}
  - {pearls: [blue, green, red, yellow], points: 2}
  - {pearls: [blue, green, purple, yellow], points: 2}
  - {pearls: [blue, blue, green, green], points: 2}
  - {pearls: [green, green, purple, purple], points: 2}
  - {pearls: [purple, purple, red, red], points: 2}
  - {pearls: [red, red, yellow, yellow], points: 2}
  - {pearls: [blue, blue, yellow, yellow], points: 2}
  - {pearls: [blue, blue, green, purple, red], points: 3}
  - {pearls: [green, green, purple, red, yellow], points: 3}
  - {pearls: [blue, purple, purple, red, yellow], points: 3}
  - {pearls: [blue, green, red, red, yellow], points: 3}
  - {pearls: [blue, green, purple, yellow, yellow], points: 3}
  - {pearls: [blue, blue, blue, purple, purple], points: 3}
  - {pearls: [green, green, green, red, red], points: 3}
  - {pearls: [purple, purple, purple, yellow, yellow], points: 3}
  - {pearls: [blue, blue, red, red, red], points: 3}
  - {pearls: [green, green, yellow, yellow, yellow], points: 3}
