# Does skill matter, and how hard is each level for whom?
game: games/colony.ts
runs: 30
board:
  files: [colony-levels]
sweep:
  species.ants: [random, greedy, mcts:10, mcts:50]
