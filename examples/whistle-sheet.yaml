# A race at the kitchen table. Each pair is the card that was laid, and the number that was guessed.
variant: {extends: whistle, head_start: [0, 0, 1]}  # Cleo is the youngest, and gets an apple.
players: [Ann, Ben, Cleo]
turns:
  - Ben: 1/6 5/3
  - Cleo: 2/5 6/4 3/3
  - Ann: 4/4
  - Ben: 2/1 6/6
  - Cleo: 1/6 4/5 5/2
  - Ann: 3/6 1/5
  - Ben: 3/2 5/5
winner: Cleo
