# How keen can the foxes be, and how much does it help to play well?
game: game.ts
runs: 300
board:
  population: { foxes: 3 }
  terrain: { nut: 10 }
sweep:
  species.squirrel: [random, greedy]
  rules.chase: [0.1, 0.3, 0.5]
