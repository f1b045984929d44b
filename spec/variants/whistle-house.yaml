# The house rules on the crowded ring: a head start from two boxes, and jumps of one space.
game: whistle
name: whistle-house
track: 7
feed_boxes: [0, 2]
piglets: 4
apples_per_box: 5
apples_to_win: 3
cards: [1, 2, 4]
head_start: [1, 0, 1, 2]
jump: next_space
