# Three boxes, none on space 0, and the strict rules of a turn.
game: whistle
name: whistle-uneven
track: 8
feed_boxes: [1, 2, 6]
piglets: 4
apples_per_box: 2
apples_to_win: 2
cards: [1, 3, 5]
guess_revealed: false
max_cards_per_turn: 2
