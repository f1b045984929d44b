# The piglets without a player stay out, so only the players are in each other's way.
game: whistle
name: whistle-alone
track: 6
feed_boxes: [0]
piglets: 5
apples_per_box: 6
apples_to_win: 2
cards: [2, 3]
spare_piglets: false
