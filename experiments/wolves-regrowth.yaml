# How slowly can the grass grow back before the wolves, who eat none of it, die out?
game: games/wolves.ts
runs: 500
turns: 200
board:
  population: { sheep: 60, wolves: 40 }
sweep:
  rules.regrowth: { from: 15, to: 40, step: 5 }
