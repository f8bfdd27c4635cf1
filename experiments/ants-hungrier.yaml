# Does it help if beetles starve a turn sooner?
# formicary compare experiments/ants-course.yaml experiments/ants-hungrier.yaml
game: ants
runs: 20000
board:
  population: { ants: 30, beetles: 5 }
rules: { beetle_starve_after: 4 }
