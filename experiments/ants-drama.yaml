# Are the games closer, and more dramatic, when each side starts in its own half?
game: ants
runs: 10000
board:
  population: { ants: 30%, beetles: 5 }
  zones: { ants: left }
rules: { beetle_starve_after: 4 }
sweep:
  board.zones.beetles: [left, right]
measures:
  comeback: winner == "ants" and ants_low <= 3
  good_game: 40 <= turns_played <= 100 and lead_changes >= 2
  ants_win_in: if winner == "ants" then decided_turn else unknown
