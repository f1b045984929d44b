version: 1
variant: {extends: whistle, name: Sunday, apples_to_win: 2, head_start: [0, 0, 1]}
players: [Rosé, Ben 🐷, No]
options: {starts: [12, 0, 0], spares: [7]}
meta: {day: 2024-05-12, tags: [kitchen, 007]}
turns:
  - ben 🐷: 2/6 5/1
  - No: 4/4
  - Rosé: 1/5 6/3 3/3
  - Ben 🐷: 1/2
  - No: 1/6 2/6
winner: No
