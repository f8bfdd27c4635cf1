# Is one kind of unit too strong?
game: games/tactics.ts
runs: 400
board:
  files: [maps/pass.txt]
sweep:
  together: { species.blue: [random, mcts:30], species.red: [random, mcts:30] }
