game: whistle
name: whistle-quick
track: 24
feed_boxes: [0, 12]
piglets: 4
apples_per_box: 4
apples_to_win: 2
cards: [1, 2, 3, 4, 5, 6]
guess_revealed: true
max_cards_per_turn: null
