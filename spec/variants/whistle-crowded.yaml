# Four piglets on a small ring: long jump chains, and hops past both boxes.
game: whistle
name: whistle-crowded
track: 7
feed_boxes: [0, 2]
piglets: 4
apples_per_box: 3
apples_to_win: 2
cards: [1, 2, 4]
