# Who wins each of our levels, and how long does it take?
game: ants
turns: 200
board:
  files: [levels/*.txt]
