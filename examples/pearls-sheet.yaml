# A short game at the kitchen table, with six of the cards.
variant: {extends: pearls-jokers, cards_in_play: {3: 6}}
players: [Ann, Ben, Cleo]
display: [blue+red+red, green+green+purple+purple, blue+green+yellow]
rounds:
  - troughs: {Ann: [red+red, blue], Ben: [green+purple], Cleo: [yellow, white]}
    claim: {Ann: blue+red+red}
    dealt: red+red+yellow+yellow
    keep: {Ben: green+purple, Cleo: white}
  - troughs: {Ann: [red], Ben: [green+purple, green], Cleo: [white, blue+yellow]}
    claim: {Cleo: blue+green+yellow}  # The white pearl is a joker.
    dealt: blue+blue+purple
    keep: {Ben: green+purple}
  - troughs: {Ann: [blue, purple], Ben: [green+purple, purple]}
    claim: {Ann: blue+blue+purple}  # A blue pearl short, so she loses her card.
    keep: {Ann: blue, Ben: green+purple}
  - troughs: {Ann: [blue], Ben: [green+purple, green+green, purple+red], Cleo: [red+yellow]}
    claim: {Ben: green+green+purple+purple}
    dealt: green+yellow+yellow
    keep: {Ann: blue, Cleo: red+yellow}
  - troughs: {Ann: [blue, blue+green], Cleo: [red+yellow, yellow, red]}
    claim: {Cleo: red+red+yellow+yellow}
winner: Cleo
