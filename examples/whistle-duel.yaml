# A short race between two, which `piggyrules review` can judge move by move.
variant: whistle-quick
players: [Ann, Ben]
turns:
  - Ann: 5/1 3/2 1/1
  - Ben: 6/4 2/6
  - Ann: 4/1 6/6
  - Ben: 1/2 5/5
  - Ann: 2/3 6/1 4/2 3/5 5/1
  - Ben: 3/1 4/3 2/1
