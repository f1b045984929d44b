variant: pearls-jokers
players: [Ann, Ben]
options:
  situation:
    round: 9
    troughs: {Ben: [green+purple]}
    stacks: {Ann: [null, null, null, null], Ben: [null, null, null, null]}
display: [blue+red+red, green+green+purple+purple, blue+green+yellow]
rounds:
  - troughs: {Ann: [red+red, blue], Ben: [green+purple]}
    claim: {Ann: blue+red+red}
    dealt: red+red+yellow+yellow
    keep: {Ben: green+purple}
  - troughs: {Ben: [green+purple, blue, yellow]}
    claim: {Ben: blue+green+yellow}
