# Can twelve levels lead from easy to hard for the ants, each of a good length?
#   formicary levels ants-campaign.yaml --by ants.win_share --from 0.9 --to 0.1 --count 12 --where good_length
game: ants
board:
  population: { ants: 30, beetles: 5 }
rules: { beetle_starve_after: 4 }
measures:
  good_length: 40 <= turns_played <= 100
