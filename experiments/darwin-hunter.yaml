# Does our hunter, which patrols the walls clockwise, beat rovers and traps?
# To rank it against the others in pairs: formicary tournament food hopper rover trap experiments/species
game: darwin
runs: 2000
turns: 500
species: { hunter: species/hunter.txt }
letters: { hunter: x }
board:
  rows: 15
  columns: 15
  population: { hunter: 10, rover: 10, trap: 10 }
