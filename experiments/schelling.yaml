# How segregated does a town become?
# Wanting only 30% of one's neighbours alike is known to give about 75%.
game: games/schelling.ts
runs: 100
board:
  population: { blues: 47.5%, reds: 47.5% }
  wrap: true
sweep:
  rules.wanted: [0.15, 0.3, 0.5]
