# Is Army of Ants fair under the course's own rules?
game: ants
runs: 20000
board:
  population: { ants: 30, beetles: 5 }
