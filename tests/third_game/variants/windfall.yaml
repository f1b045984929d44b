game: windfall
name: windfall
apples: 7
most: 2
