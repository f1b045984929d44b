variant: whistle
players: [Ann, Ben]
options:
  situation:
    positions: {Ann: 9, Ben: 20}
    apples: {Ann: 3, Ben: 2}
turns:
  - Ben: 6/4 2/2
  - Ann: 5/1
winner: Ann
