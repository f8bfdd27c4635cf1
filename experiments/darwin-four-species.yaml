# Which of the course's four species does best on its 72×72 board?
game: darwin
runs: 5000
board:
  population: { food: 10, hopper: 10, rover: 10, trap: 10 }
