# How does the board's width change the balance, with every rate known to ±1 point?
game: ants
precision: 0.01
board:
  population: { ants: 30, beetles: 5 }
sweep:
  board.columns: { from: 6, to: 20, step: 2 }
