# What does a smarter creature do to the balance?
# Each of the four pairings plays the same boards.
game: ants
runs: 2000
board:
  population: { ants: 30, beetles: 5 }
sweep:
  species.ants: [built-in, ai/wary.ts]
  species.beetles: [built-in, ai/prowler.ts]
