# Which rule change evens out the game: hungrier beetles, or beetles that breed more slowly?
game: ants
runs: 10000
board:
  population: { ants: 30, beetles: 5 }
sweep:
  rules.beetle_starve_after: { from: 3, to: 7 }
  rules.beetle_breed_every: { from: 6, to: 14, step: 2 }
