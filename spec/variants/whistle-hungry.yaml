# Many boxes with hardly enough apples: they run empty, and one hop can meet three of them.
game: whistle
name: whistle-hungry
track: 10
feed_boxes: [0, 1, 3, 6, 7]
piglets: 4
apples_per_box: 2
apples_to_win: 3
cards: [1, 2, 4]
