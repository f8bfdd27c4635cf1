# Does adding beetles help them against 30 ants?
game: ants
runs: 100000
turns: 100
board:
  population: { ants: 30 }
sweep:
  board.population.beetles: { from: 1, to: 10 }
