# How dense must a forest be for a fire to cross it?
# The published threshold is 0.5927.
game: games/percolation.ts
runs: 1000
sweep:
  rules.density: { from: 0.54, to: 0.64, step: 0.02 }
