# Which populations and hunger give each side half of the wins?
# formicary tune experiments/ants-search.yaml --target ants.win_share=0.5
game: ants
board: {}
sweep:
  board.population.ants: { from: 5, to: 60 }
  board.population.beetles: { from: 1, to: 10 }
  rules.beetle_starve_after: { from: 3, to: 7 }
