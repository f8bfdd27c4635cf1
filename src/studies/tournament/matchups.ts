import type { Pairing } from './scoreboard.js';

/** An entrant's pairings, each told from its side, the best first. */
export function matchupsOf(species: string, pairings: readonly Pairing[]): Pairing[] {
  return pairings
    .filter((pairing) => pairing.species === species || pairing.opponent === species)
    .map((pairing) => (pairing.species === species ? pairing : fromOtherSide(pairing)))
    .sort((a, b) => b.wins - b.losses - (a.wins - a.losses));
}

function fromOtherSide(pairing: Pairing): Pairing {
  const { species, opponent, wins, losses, score, win_run, loss_run } = pairing;
  return {
    ...pairing,
    species: opponent,
    opponent: species,
    wins: losses,
    losses: wins,
    score: { value: 1 - score.value, low: 1 - score.high, high: 1 - score.low },
    win_run: loss_run,
    loss_run: win_run,
  };
}
