# Which settings decide who wins?
# There are 7 million combinations, so this plays a sample of them.
game: ants
runs: 40
turns: 300
sample: 2000
board:
  population: { ants: 30, beetles: 5 }
sweep:
  rules.beetle_starve_after: { from: 2, to: 9 }
  rules.ant_breed_every: { from: 2, to: 9 }
  rules.beetle_breed_every: { from: 4, to: 18 }
  board.population.ants: { from: 11, to: 60 }
  board.population.beetles: { from: 2, to: 15 }
  together:
    board.rows: { from: 9, to: 18 }
    board.columns: { from: 9, to: 18 }
output: { runs: false, curve_every: 10 }
