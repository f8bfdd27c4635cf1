# Is our tuned game still fair, and does it still end?
game: ants
precision: 0.01
board:
  population: { ants: 30, beetles: 5 }
rules: { beetle_starve_after: 4, beetle_breed_every: 10 }
expect:
  ants.win_share: { min: 0.45, max: 0.55 }
  ants.undecided_rate: { max: 0.02 }
