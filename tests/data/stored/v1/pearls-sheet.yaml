version: 1
variant:
  extends: pearls-turns
  name: Sunday
  colors: [blue, grün]
  display: 2
  cards_in_play: {2: 4}
  tiles:
    - {pearls: [], count: 2}
    - {pearls: [blue], count: 2}
    - {pearls: [grün, grün]}
    - {pearls: [white]}
  cards:
    - {pearls: [blue, blue, blue], points: 2, count: 2}
    - {pearls: [blue, grün], points: 1}
    - {pearls: [blue, grün], points: 3}
players: [Rosé, Ben 🐷]
meta: {day: 2024-05-12}
display: [blue+blue+blue, [blue, blue, blue]]
rounds:
  - troughs: {Rosé: [blue, white], Ben 🐷: [blue, grün+grün]}
  - troughs: {Rosé: [blue, blue, white], Ben 🐷: [[grün, grün]]}
    claim: {Rosé: blue+blue+blue}
    slot: 1
    dealt: grün+blue (3)
    keep: {Ben 🐷: grün+grün}
  - troughs: {Rosé: [white], Ben 🐷: [grün+grün]}
    claim: {Rosé: blue+grün (3)}
    keep: {Ben 🐷: grün+grün}
  - troughs: {Ben 🐷: [grün+grün, white]}
    claim: {Ben 🐷: blue+grün (3)}
    dealt: blue+grün (1)
  - troughs: {Rosé: [blue, grün+grün]}
    claim: {Rosé: blue+grün (1)}
winner: [Ben 🐷]
