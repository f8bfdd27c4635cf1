# Walls hide ants from beetles, and corner them too. Whom do they help, and does short sight change that?
game: games/ants.ts
runs: 500
turns: 200
board:
  population: { ants: 30, beetles: 5 }
sweep:
  board.terrain.wall: [0%, 5%, 10%, 20%]
  rules.sight: [2, 10]
